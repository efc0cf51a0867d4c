package disclose

import (
	"slices"
	"strings"
)

// substrings are texts to look for in other text. They are sorted and none starts with another, so the only one that
// can start some text is the last that does not sort after it.
type substrings []string

// maxSubstring is how much of a text is looked for, so that a search costs no more in repetitive text than in any
// other.
const maxSubstring = 256

func newSubstrings(texts []string) substrings {
	slices.Sort(texts)
	var n substrings
	for _, text := range texts {
		if len(n) == 0 || !strings.HasPrefix(text, n[len(n)-1]) {
			n = append(n, text[:min(len(text), maxSubstring)])
		}
	}
	return n
}

// at returns the length of the substring that s starts with, or 0.
func (n substrings) at(s string) int {
	i, exact := slices.BinarySearch(n, s)
	switch {
	case exact:
		return len(s)
	case i > 0 && strings.HasPrefix(s, n[i-1]):
		return len(n[i-1])
	}
	return 0
}

func (n substrings) within(s string) bool {
	for ; len(n) > 0 && len(s) >= minEmbedded; s = s[1:] {
		if n.at(s) > 0 {
			return true
		}
	}
	return false
}

// split returns the parts of s around the substrings in it.
func (n substrings) split(s string) []string {
	var parts []string
	start := 0
	for i := 0; i < len(s); i++ {
		if length := n.at(s[i:]); length > 0 {
			parts, start = append(parts, s[start:i]), i+length
			i = start - 1
		}
	}
	return append(parts, s[start:])
}
