package words

import (
	"iter"
	"slices"
	"strings"
)

// Split is [Of], but also parts a word from a number that ends it. A version such as v2 stays one word.
func Split(name string) []string { return slices.Collect(split(name)) }

func split(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for part := range strings.FieldsFuncSeq(strings.ToLower(name), separates) {
			stem := strings.TrimRight(part, digits)
			if stem == "" || stem == "v" || stem == "q" {
				stem = part
			}
			if !yield(stem) || stem != part && !yield(part[len(stem):]) {
				return
			}
		}
	}
}

const digits = "0123456789"

// isVersion reports whether people change a word to get a new object in an old one's place.
func isVersion(word string) bool {
	switch stem := strings.TrimRight(word, digits); stem {
	case "":
		return len(word) >= len("2026") && (strings.HasPrefix(word, "19") || strings.HasPrefix(word, "20"))
	case "v", "q":
		return stem != word
	case "blue", "green", "old", "new", "next", "current", "previous", "rotated", "replacement", "fresh", "secondary",
		"reissued", "renewed", "regenerated", "after", "incident", "breach", "leak", "reset", "rekeyed",
		"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec":
		return true
	}
	return false
}

// isCounter reports whether a word is a number or one letter. Those also tell siblings apart, as in subnet_1.
func isCounter(word string) bool { return len(word) == 1 || strings.Trim(word, digits) == "" }

// MovesOn finds whether the words of a name or an address go on to another generation: from ci_2025 to ci_2026, from
// blue to green, from key_a to key_b, or from webhook to webhook_v2. It returns the word that says so, or "".
func MovesOn(was, is []string) string {
	lost, gained := Without(was, is), Without(is, was)
	for _, spent := range []string{"leaked", "compromised", "expired", "revoked"} {
		if slices.Contains(lost, spent) {
			return spent
		}
	}
	if !slices.ContainsFunc(lost, isVersion) && !slices.ContainsFunc(lost, isCounter) {
		// These name the object that there is, to make room for the next.
		gained = Without(gained, []string{"1", "a", "v1", "blue", "old", "current", "previous"})
	}
	if i := slices.IndexFunc(gained, isVersion); i >= 0 {
		return gained[i]
	}
	if len(gained) != 1 || len(slices.DeleteFunc(slices.Concat(lost, gained), isCounter)) > 0 {
		return ""
	}
	return gained[0]
}

// Outgoing reports whether a name is that of a key which is only kept until its successor has taken over.
func Outgoing(name string) bool {
	return slices.ContainsFunc(Of(name), func(word string) bool {
		return slices.Contains([]string{"previous", "prev", "old", "former", "outgoing", "retiring", "retired"}, word)
	})
}

// Extends reports whether a title only gains words, and none that makes it another generation.
func Extends(from, to string) bool {
	was, is := Split(from), Split(to)
	return len(was) > 0 && len(Without(was, is)) == 0 && MovesOn(was, is) == ""
}

// Lost returns the words of a name that say something, and of which another name has neither a longer nor a shorter
// form. Numbers say nothing, nor do the labels that anything may have, nor the words of the resource's type.
func Lost(name, other, resourceType string) []string {
	var own []string
	for word := range split(name) {
		if !isCounter(word) && !slices.Contains([]string{"this", "main", "default", "module"}, word) {
			own = append(own, word)
		}
	}
	if len(own) == 0 {
		return nil
	}
	for kept := range split(other + " " + resourceType) {
		own = slices.DeleteFunc(own, func(word string) bool {
			n := min(len(kept), len(word))
			return kept == word || n >= len("app") && kept[:n] == word[:n]
		})
	}
	return own
}

// Without returns the words of a list that are not among others.
func Without(list, others []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(word string) bool { return slices.Contains(others, word) })
}
