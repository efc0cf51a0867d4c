package inputs

import (
	"regexp"
	"strings"
)

var (
	// message matches a command that prints and the text that it starts with, or a comment at the end of a line.
	message = regexp.MustCompile(`\b(?:echo|printf?|puts|die|warn|warning|log|info|error|exit|Print\w*|\w*Error)` +
		`[ (]+(?:-\w+ +|f)?(?:"[^"\n]*"|'[^'\n]*')|\becho +\w[\w .,:!?-]*|[ \t](?:#|//) [^"'\n]*\n?$`)
	// usesOutput matches a command within a message, and a message that goes to a pipe or a file.
	usesOutput = regexp.MustCompile("`" + `|[$<]\(|\{[^} ]*\(|[^|]\|(?:[^|]|$)|> *[^&> ]`)
	// proseWord matches what means one thing in a sentence and another on a command line. Printed alone, ".." is a
	// path.
	proseWord = regexp.MustCompile(` \.\.(?:[\s"']|$)|["']\.\. |\b(?:find|tar|zip|rsync) `)
)

// withoutProse drops ".." and words such as "find" from a script's messages, where they neither climb nor search. The
// paths in a message still count, since a shell function returns a path by printing it.
func withoutProse(script string) string {
	var kept strings.Builder
	for line := range strings.Lines(script) {
		if proseWord.MatchString(line) && !usesOutput.MatchString(line) {
			line = message.ReplaceAllStringFunc(line, func(m string) string {
				return proseWord.ReplaceAllLiteralString(m, " ")
			})
		}
		kept.WriteString(line)
	}
	return kept.String()
}
