package plan

import (
	"iter"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/planward/planward/internal/terraform/digest"
)

// minMention keeps strings such as "1" and "/" from being found everywhere.
const minMention = 3

// Mentions returns the names that the strings in v embed: the canonical text
// of each top-level string attribute, before the change, of any object that
// is not a no-op. A name counts where no letter or digit runs on at either
// end. It also counts when trimmed of white space, escaped for JSON, hashed,
// or inside base64. A string does not mention itself. Each name is given once,
// in an order that depends on v alone.
//
// It is how analysis looks inside a policy or a script, and it answers for a
// sealed string as it would have for the clear one.
func (p *Plan) Mentions(v Value) []string {
	var found []string
	v.contains(func(part Value) bool {
		switch {
		case part.kind != String:
		case p.Packed():
			found = append(found, p.mentions[part.Canon()]...)
		default:
			found = p.names.get(func() *nameIndex {
				return newNameIndex(p.changedStrings)
			}).appendMentions(found, part.Canon())
		}
		return false
	})
	if len(found) < 2 {
		return found
	}
	seen := make(map[string]bool, len(found))
	return slices.DeleteFunc(found, func(name string) bool {
		repeated := seen[name]
		seen[name] = true
		return repeated
	})
}

// A nameIndex finds a set of strings in other text.
type nameIndex struct {
	spellings []string // sorted
	// shorter gives, for each spelling, the index of the longest other that it starts with, or -1.
	shorter []int
	// respelled gives the names that a spelling stands for, unless that is
	// only itself.
	respelled map[string][]string
	digests   *digest.Index
}

func (x *nameIndex) appendMentions(found []string, s string) []string {
	first := len(found)
	found = x.appendSpelled(found, s)
	for _, source := range x.digests.Sources(s) {
		found = append(found, CanonString(source))
	}
	if len(s)%4 == 0 { // as base64encode pads it
		if decoded, ok := digest.FromBase64(s); ok && utf8.Valid(decoded) {
			found = x.appendSpelled(found, CanonString(stringOf(decoded)))
		}
	}
	others := slices.DeleteFunc(found[first:], func(name string) bool { return name == s })
	return found[:first+len(others)]
}

// appendSpelled makes one search at each start of a word, so its cost hardly depends on the number of names or on how
// often the text repeats itself.
func (x *nameIndex) appendSpelled(found []string, s string) []string {
	seen := map[int]bool{}
	for start := 0; start+minMention <= len(s); start++ {
		if !isBoundary(s, start) {
			continue
		}
		first := len(found)
		// The spellings that a seen one starts with were dealt with along with it.
		for i := x.longestAt(s[start:]); i >= 0 && !seen[i]; i = x.shorter[i] {
			if !isBoundary(s, start+len(x.spellings[i])) {
				continue
			}
			seen[i] = true
			if names, ok := x.respelled[x.spellings[i]]; ok {
				found = append(found, names...)
			} else {
				found = append(found, x.spellings[i])
			}
		}
		slices.Reverse(found[first:])
	}
	return found
}

// longestAt returns the index of the longest spelling that s starts with, or -1. It is the last one that does not
// sort after s, or else one that this starts with.
func (x *nameIndex) longestAt(s string) int {
	i, exact := slices.BinarySearch(x.spellings, s)
	if !exact {
		i--
	}
	for i >= 0 && !strings.HasPrefix(s, x.spellings[i]) {
		i = x.shorter[i]
	}
	return i
}

// HasWord reports whether s holds word with no letter or digit running on at either end.
func HasWord(s, word string) bool {
	for from := 0; from < len(s); from++ {
		i := strings.Index(s[from:], word)
		if i < 0 {
			break
		}
		if from += i; isBoundary(s, from) && isBoundary(s, from+len(word)) {
			return true
		}
	}
	return false
}

func isBoundary(s string, i int) bool {
	return i == 0 || i == len(s) || !isWordByte(s[i-1]) || !isWordByte(s[i])
}

func isWordByte(c byte) bool { return isLetter(c) || isDigit(c) || c >= 0x80 }

// maxMention is longer than any id, key or certificate. It keeps two long
// scripts that start alike from being compared word by word.
const maxMention = 8 << 10

func isFindable(name string) bool { return len(name) >= minMention && len(name) <= maxMention }

// changedStrings yields the top-level strings of the objects that change.
func (p *Plan) changedStrings(yield func(string) bool) {
	for _, c := range p.Changes {
		if c.Action == NoOp {
			continue
		}
		for _, f := range c.Before().fields() {
			if f.Value.kind == String && len(f.Value.Text()) >= minMention && !yield(f.Value.Text()) {
				return
			}
		}
	}
}

func newNameIndex(texts iter.Seq[string]) *nameIndex {
	x := &nameIndex{respelled: map[string][]string{}, digests: digest.NewIndex(texts)}
	names := map[string]bool{}
	for text := range texts {
		name := CanonString(text)
		if !isFindable(name) || names[name] {
			continue
		}
		names[name] = true
		x.spellings = append(x.spellings, name)
		for _, spelling := range otherSpellings(name) {
			x.respelled[spelling] = append(x.respelled[spelling], name)
		}
	}
	for spelling, others := range x.respelled {
		if names[spelling] {
			others = append(others, spelling)
		} else {
			x.spellings = append(x.spellings, spelling)
		}
		slices.Sort(others)
		x.respelled[spelling] = others
	}
	slices.Sort(x.spellings)
	x.shorter = make([]int, len(x.spellings))
	for i, spelling := range x.spellings {
		x.shorter[i] = i - 1
		for x.shorter[i] >= 0 && !strings.HasPrefix(spelling, x.spellings[x.shorter[i]]) {
			x.shorter[i] = x.shorter[x.shorter[i]]
		}
	}
	return x
}

// otherSpellings returns how a name looks after trimspace, and then within a
// JSON document, whether that is canonical or only part of other text.
func otherSpellings(name string) []string {
	trimmed := strings.TrimSpace(name)
	if len(trimmed) < minMention || trimmed == name && !strings.ContainsAny(name, "\"\\\n\r\t<>&") {
		return nil
	}
	quoted := appendQuoted(nil, trimmed)
	spellings := slices.Compact([]string{trimmed, string(quoted[1 : len(quoted)-1]), EscapeJSON(trimmed)})
	return slices.DeleteFunc(spellings, func(s string) bool { return s == name })
}
