package plan

import (
	"slices"
	"strings"
)

// minMention keeps strings such as "1" and "/" from being found everywhere.
const minMention = 3

// Mentions returns the names that the strings in v embed: the canonical text
// of each top-level string attribute, before the change, of any object that
// is not a no-op. A name counts where no letter or digit runs on at either
// end, and a string does not mention itself. Each name is given once, in the
// order of its first appearance.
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
			found = p.appendMentions(found, part.Canon())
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

// appendMentions extends each start of a word for as long as some name begins
// that way, so its cost hardly depends on the number of names.
func (p *Plan) appendMentions(found []string, s string) []string {
	all := p.names.get(p.collectNames)
	for start := 0; start+minMention <= len(s); start++ {
		if !isBoundary(s, start) {
			continue
		}
		names := all
		for end := start + minMention; end <= len(s); end++ {
			if !isBoundary(s, end) {
				continue
			}
			part := s[start:end]
			i, exact := slices.BinarySearch(names, part)
			if names = names[i:]; len(names) == 0 || !strings.HasPrefix(names[0], part) {
				break
			}
			if exact && len(part) < len(s) {
				found = append(found, names[0])
			}
		}
	}
	return found
}

func isBoundary(s string, i int) bool {
	return i == 0 || i == len(s) || !isWordByte(s[i-1]) || !isWordByte(s[i])
}

func isWordByte(c byte) bool { return isLetter(c) || isDigit(c) || c >= 0x80 }

// maxMention is longer than any id or ARN. It keeps two long scripts that
// start alike from being compared word by word.
const maxMention = 2048

func (p *Plan) collectNames() []string {
	unique := map[string]struct{}{}
	for _, c := range p.Changes {
		if c.Action == NoOp {
			continue
		}
		for _, f := range c.Before().fields() {
			if f.Value.kind != String {
				continue
			}
			if name := f.Value.Canon(); len(name) >= minMention && len(name) <= maxMention {
				unique[name] = struct{}{}
			}
		}
	}
	names := make([]string, 0, len(unique))
	for name := range unique {
		names = append(names, name)
	}
	slices.Sort(names)
	return names
}
