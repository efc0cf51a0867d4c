package pipeline

import (
	"fmt"
	"hash/fnv"
	"regexp"
	"strings"
)

// An unknown value is spelled as a digest of its source between two
// private-use characters. It passes through strings and shell words intact,
// and the same expression gives the same spelling in two jobs.
const unknownOpen, unknownClose = "\ue000", "\ue001"

var unknownPart = regexp.MustCompile(unknownOpen + "[0-9a-f]*" + unknownClose + "?|" + unknownClose)

func unknown(source string) string {
	h := fnv.New32a()
	h.Write([]byte(source))
	return fmt.Sprintf("%s%x%s", unknownOpen, h.Sum32(), unknownClose)
}

// Unknown is text of which nothing is known.
const Unknown = unknownOpen + unknownClose

// Known reports whether all of a string from this package could be evaluated.
func Known(s string) bool { return !strings.ContainsAny(s, unknownOpen+unknownClose) }

// Pattern spells each unknown part of s as "*".
func Pattern(s string) string { return Fill(s, "*") }

// Fits reports whether name is one of the values that s may have.
func Fits(s, name string) bool {
	parts := unknownPart.Split(s, -1)
	if len(parts) == 1 {
		return s == name
	}
	rest, ok := strings.CutPrefix(name, parts[0])
	for _, part := range parts[1 : len(parts)-1] {
		if ok {
			_, rest, ok = strings.Cut(rest, part)
		}
	}
	return ok && strings.HasSuffix(rest, parts[len(parts)-1])
}

// Fill spells each unknown part of s as with.
func Fill(s, with string) string { return unknownPart.ReplaceAllLiteralString(s, with) }

// Bind returns s as it is in one run of a matrix that only a real run computes.
func Bind(s string, matrix map[string]string) string {
	for key, value := range matrix {
		s = strings.ReplaceAll(s, unknown("matrix."+key), value)
	}
	return s
}

// knownPrefix is the part of s before anything unknown.
func knownPrefix(s string) string {
	prefix, _, _ := strings.Cut(s, unknownOpen)
	return prefix
}
