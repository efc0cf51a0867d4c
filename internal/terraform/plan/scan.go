package plan

import (
	"encoding/binary"
	"encoding/json"
	"iter"
	"math/bits"
	"strings"
	"unicode/utf8"
	"unsafe"
)

// MaxDepth is how deeply a plan's JSON may nest. Real plans stay under 100.
const MaxDepth = 1000

// A scanner checks and walks JSON text without copying it.
//
// The same walk over jsontext makes the review of a large, mostly unchanged
// plan a fifth slower, which is why this is not a library's. The first fault
// sticks and moves the scanner to the end, so loops finish by themselves and
// callers look at err once.
type scanner struct {
	src   string
	pos   int
	depth int
	err   *Error
}

func (s *scanner) fail(problem Problem) {
	if s.err == nil {
		if problem == Malformed && isBlank(s.src[min(s.pos, len(s.src)):]) {
			problem = Truncated
		}
		s.err = &Error{Problem: problem, Offset: min(s.pos, len(s.src))}
	}
	s.pos = len(s.src)
}

// peek skips white space and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	if s.pos = skipSpace(s.src, s.pos); s.pos < len(s.src) {
		return s.src[s.pos]
	}
	return 0
}

func skipSpace(src string, i int) int {
	const spaces uint64 = 1<<' ' | 1<<'\n' | 1<<'\r' | 1<<'\t'
	for i < len(src) && src[i] <= ' ' && spaces>>src[i]&1 != 0 {
		i++
	}
	return i
}

// open enters an object or array and reports whether it has a first element.
// A null has none. Any other value is not what a plan has in this place.
func (s *scanner) open(opener byte) bool {
	if c := s.peek(); c != opener {
		start := s.pos
		if s.skip(); c != 'n' {
			s.pos = start
			s.fail(Misshapen)
		}
		return false
	}
	if s.depth >= MaxDepth {
		s.fail(TooDeep)
		return false
	}
	s.pos++
	if s.peek() == opener+2 { // '{'+2 is '}', and '['+2 is ']'
		s.pos++
		return false
	}
	s.depth++
	return true
}

// more reports whether another element follows, and else leaves the container.
func (s *scanner) more(closer byte) bool {
	switch s.peek() {
	case ',':
		s.pos++
		return true
	case closer:
		s.pos++
		s.depth--
	default:
		s.fail(Malformed)
	}
	return false
}

// members yields each name of an object. The body must consume its value.
func (s *scanner) members() iter.Seq[string] {
	return func(yield func(string) bool) {
		for ok := s.open('{'); ok && yield(s.name()); ok = s.more('}') {
		}
	}
}

// elements yields each index of an array. The body must consume its value.
func (s *scanner) elements() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, ok := 0, s.open('['); ok && yield(i); i, ok = i+1, s.more(']') {
		}
	}
}

func (s *scanner) name() string {
	if s.peek() != '"' {
		s.fail(Malformed)
		return ""
	}
	if src, end := s.src, plainEnd(s.src, s.pos+1); strings.HasPrefix(src[end:], `":`) {
		name := src[s.pos+1 : end]
		s.pos = end + len(`":`)
		return name
	}
	name := s.text()
	if s.peek(); !s.accept(':', ':') {
		s.fail(Malformed)
	}
	return name
}

// skip checks one value and passes over it.
//
// Most of a plan goes through here, so it is one loop that keeps its position
// in a register and calls out only for what is rare.
func (s *scanner) skip() {
	closers := make([]byte, 0, 32)
	src, i := s.src, s.pos
	wantName := false
	for {
		if i = skipSpace(src, i); i >= len(src) || wantName && src[i] != '"' {
			break
		}
		switch c := src[i]; {
		case c == '"':
			if end := plainEnd(src, i+1); end < len(src) && src[end] == '"' {
				i = end + 1
			} else {
				s.pos = i
				s.skipString()
				i = s.pos
			}
			if wantName {
				if i = skipSpace(src, i); i >= len(src) || src[i] != ':' {
					s.pos = i
					s.fail(Malformed)
					return
				}
				i, wantName = i+1, false
				continue
			}
		case c == '{' || c == '[':
			if s.depth+len(closers) >= MaxDepth {
				s.pos = i
				s.fail(TooDeep)
				return
			}
			if i = skipSpace(src, i+1); i >= len(src) || src[i] != c+2 {
				closers, wantName = append(closers, c+2), c == '{'
				continue
			}
			i++
		case i+5 <= len(src) && (src[i:i+4] == "null" || src[i:i+4] == "true"):
			i += 4
		case i+5 <= len(src) && src[i:i+5] == "false":
			i += 5
		default:
			s.pos = i
			s.skipLiteral()
			i = s.pos
		}
		for len(closers) > 0 {
			if i = skipSpace(src, i); i >= len(src) || src[i] != closers[len(closers)-1] {
				break
			}
			i, closers = i+1, closers[:len(closers)-1]
		}
		if len(closers) == 0 {
			s.pos = i
			return
		}
		if i >= len(src) || src[i] != ',' {
			break
		}
		i, wantName = i+1, closers[len(closers)-1] == '}'
	}
	s.pos = i
	s.fail(Malformed)
}

func (s *scanner) skipLiteral() {
	switch s.src[s.pos] {
	case 't':
		s.word("true")
	case 'f':
		s.word("false")
	case 'n':
		s.word("null")
	default:
		s.skipNumber()
	}
}

// raw checks one value and returns its text.
func (s *scanner) raw() string {
	s.peek()
	start := s.pos
	s.skip()
	return s.src[start:s.pos]
}

func (s *scanner) word(word string) {
	rest := s.src[s.pos:]
	switch {
	case strings.HasPrefix(rest, word):
		s.pos += len(word)
	case len(rest) < len(word)+len("\r\n") && strings.HasPrefix(word, strings.TrimSpace(rest)):
		s.fail(Truncated)
	default:
		s.fail(Malformed)
	}
}

func (s *scanner) accept(a, b byte) bool {
	ok := s.pos < len(s.src) && (s.src[s.pos] == a || s.src[s.pos] == b)
	if ok {
		s.pos++
	}
	return ok
}

func (s *scanner) digits() {
	start := s.pos
	for s.pos < len(s.src) && isDigit(s.src[s.pos]) {
		s.pos++
	}
	if s.pos == start {
		s.fail(Malformed)
	}
}

func (s *scanner) skipNumber() {
	s.accept('-', '-')
	if !s.accept('0', '0') {
		s.digits()
	}
	if s.accept('.', '.') {
		s.digits()
	}
	if s.accept('e', 'E') {
		s.accept('+', '-')
		s.digits()
	}
}

// plainEnd returns the index of the first quote, backslash or control byte
// from i on, or the length of src. It looks at eight bytes at a time.
func plainEnd(src string, i int) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(src); i += 8 {
		w := binary.LittleEndian.Uint64([]byte(src[i : i+8]))
		if stop := (((w ^ ones*'"') - ones) | ((w ^ ones*'\\') - ones) | (w - ones*' ')) &^ w & highs; stop != 0 {
			return i + bits.TrailingZeros64(stop)/8
		}
	}
	for i < len(src) && src[i] >= ' ' && src[i] != '"' && src[i] != '\\' {
		i++
	}
	return i
}

// skipString passes over the string that starts at pos, and reports whether
// it has escapes.
func (s *scanner) skipString() (escaped bool) {
	for s.pos++; ; escaped = true {
		s.pos = plainEnd(s.src, s.pos)
		switch {
		case s.accept('"', '"'):
			return escaped
		case !s.accept('\\', '\\'):
			s.fail(Malformed)
			return false
		case !s.accept('"', 'n'):
			s.skipEscape()
		}
	}
}

func (s *scanner) skipEscape() {
	allowed, count := `"\/bfnrt`, 1
	if s.accept('u', 'u') {
		allowed, count = "0123456789abcdefABCDEF", 4
	}
	for range count {
		if s.pos >= len(s.src) || strings.IndexByte(allowed, s.src[s.pos]) < 0 {
			s.fail(Malformed)
			return
		}
		s.pos++
	}
}

// text reads a string, or null as "". Without escapes it aliases the input.
func (s *scanner) text() string {
	if s.peek() != '"' {
		s.expect("null")
		return ""
	}
	start := s.pos
	escaped := s.skipString()
	switch {
	case s.err != nil:
		return ""
	case escaped:
		return unescape(s.src[start:s.pos])
	}
	return s.src[start+1 : s.pos-1]
}

// flag reads a boolean, or null as false.
func (s *scanner) flag() bool { return s.expect("true", "false", "null") == "true" }

func (s *scanner) expect(words ...string) string {
	start, raw := s.pos, s.raw()
	for _, word := range words {
		if raw == word {
			return word
		}
	}
	s.pos = start
	s.fail(Misshapen)
	return ""
}

// unescape decodes a string literal that the scanner has checked.
func unescape(literal string) string {
	if strings.Contains(literal, `\u`) || !utf8.ValidString(literal) {
		var text string
		_ = json.Unmarshal(bytesOf(literal), &text) // checked, so it cannot fail
		return text
	}
	var b strings.Builder
	b.Grow(len(literal) - 2)
	for rest := literal[1 : len(literal)-1]; ; rest = rest[1:] {
		plain, after, found := strings.Cut(rest, `\`)
		b.WriteString(plain)
		if rest = after; !found {
			return b.String()
		}
		b.WriteByte("\"\\/\b\f\n\r\t"[strings.IndexByte(`"\/bfnrt`, rest[0])])
	}
}

func isBlank(s string) bool { return strings.TrimLeft(s, " \t\r\n") == "" }
func isDigit(c byte) bool   { return c >= '0' && c <= '9' }
func isLetter(c byte) bool  { return c|0x20 >= 'a' && c|0x20 <= 'z' }

// bytesOf and stringOf convert without a copy. Nothing writes to either side.
func bytesOf(s string) []byte  { return unsafe.Slice(unsafe.StringData(s), len(s)) }
func stringOf(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }
