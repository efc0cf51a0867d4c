// Package words reads names that people chose: it finds a root or a workspace in one, or the sign of a rotation.
//
// An artifact's name cannot hold a slash, so envs/prod is spelled in many
// ways. Case and punctuation are therefore ignored, at the price that names
// which differ only in those look the same.
package words

import (
	"slices"
	"strings"
	"unicode"
)

// Of splits a name, in lower case, at everything but letters and digits.
func Of(name string) []string { return strings.FieldsFunc(strings.ToLower(name), separates) }

func separates(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// Contain reports whether the words of run stand side by side in all.
// An empty run stands nowhere.
func Contain(all, run []string) bool {
	for i := 0; len(run) > 0 && i+len(run) <= len(all); i++ {
		if slices.Equal(all[i:i+len(run)], run) {
			return true
		}
	}
	return false
}
