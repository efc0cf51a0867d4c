package addr

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

type keyKind uint8

const (
	noKey keyKind = iota
	intKey
	stringKey
	anyIndex
	anyName
)

// A Key selects one instance of a block that has count or for_each.
// The zero Key belongs to a block with neither.
type Key struct {
	kind  keyKind
	index int
	name  string
}

// AnyIndex and AnyName are the symbolic keys. Each stands for all the instances
// of a count or a for_each whose keys the source does not show. They print as
// [count.index] and [each.key], which no plan and no moved block can hold.
var AnyIndex, AnyName = Key{kind: anyIndex}, Key{kind: anyName}

// Symbolic reports whether k is [AnyIndex] or [AnyName].
func (k Key) Symbolic() bool { return k.kind >= anyIndex }

// Any returns the symbolic key that stands for k and its siblings. For the zero
// Key it is the zero Key.
func (k Key) Any() Key {
	switch k.kind {
	case intKey:
		return AnyIndex
	case stringKey:
		return AnyName
	}
	return k
}

// IntKey returns the key of an instance made by count.
func IntKey(index int) Key { return Key{kind: intKey, index: index} }

// StringKey returns the key of an instance made by for_each.
func StringKey(name string) Key { return Key{kind: stringKey, name: name} }

// IsZero reports whether k is the absence of a key.
func (k Key) IsZero() bool { return k.kind == noKey }

// Index returns the count index, if k is one.
func (k Key) Index() (int, bool) { return k.index, k.kind == intKey }

// Name returns the for_each key, if k is one.
func (k Key) Name() (string, bool) { return k.name, k.kind == stringKey }

// String prints k with its brackets, and the zero Key as nothing.
func (k Key) String() string { return string(k.appendTo(make([]byte, 0, usualLength))) }

func (k Key) appendTo(b []byte) []byte {
	switch k.kind {
	case intKey:
		return append(strconv.AppendInt(append(b, '['), int64(k.index), 10), ']')
	case stringKey:
		return append(appendQuoted(append(b, '['), k.name), ']')
	case anyIndex:
		return append(b, "[count.index]"...)
	case anyName:
		return append(b, "[each.key]"...)
	}
	return b
}

// Compare orders no key first, then indexes by number, then names.
func (k Key) Compare(o Key) int {
	return cmp.Or(cmp.Compare(k.kind, o.kind), cmp.Compare(k.index, o.index), strings.Compare(k.name, o.name))
}

// Quote returns s as an HCL string literal in which no template is live.
func Quote(s string) string { return string(appendQuoted(make([]byte, 0, usualLength), s)) }

func appendQuoted(b []byte, s string) []byte {
	b = append(b, '"')
	for i, r := range s {
		switch {
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case r == '\n':
			b = append(b, `\n`...)
		case r == '\r':
			b = append(b, `\r`...)
		case r == '\t':
			b = append(b, `\t`...)
		case (r == '$' || r == '%') && strings.HasPrefix(s[i+1:], "{"):
			b = append(b, byte(r), byte(r))
		case unicode.IsPrint(r):
			b = utf8.AppendRune(b, r)
		case r < 0x10000:
			b = fmt.Appendf(b, `\u%04x`, r)
		default:
			b = fmt.Appendf(b, `\U%08x`, r)
		}
	}
	return append(b, '"')
}
