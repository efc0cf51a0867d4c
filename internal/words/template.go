package words

import (
	"strings"
	"unicode"
)

// Listed reports whether a template holds the value after text[i] as one member of a list, where nothing but its
// position would say whose it is: beside a comma, next to another value, or on a line without a word.
func Listed(text []string, i int) bool {
	before := text[i][strings.LastIndexByte(text[i], '\n')+1:]
	after, _, _ := strings.Cut(text[i+1], "\n")
	lead, trail := strings.TrimRight(before, ` "'`), strings.TrimLeft(after, ` "'`)
	afterSymbol := strings.HasSuffix(lead, "}") && strings.Contains(lead, "${")
	switch start := strings.Join(text[:i+1], ""); {
	case strings.Count(start, "${") > strings.Count(start, "}"):
		return false // it is an operand of a symbol, whose digest covers the keys and words around it
	case strings.HasSuffix(lead, ","), strings.HasSuffix(lead, ";"), afterSymbol:
		return true
	case strings.ContainsFunc(before, unicode.IsLetter) && !strings.HasSuffix(lead, "["):
		return false
	}
	all := strings.TrimSpace(strings.Join(text, "x"))
	return strings.HasPrefix(trail, ",") || strings.HasPrefix(trail, ";") || strings.HasPrefix(trail, "${") ||
		strings.Contains(all, "\n") || strings.Contains(all, "x x")
}

// IsSetting reports whether a line of a file assigns a value at the top level, as in an environment file. A line that
// says whose the others are is no mere setting. Nor is one that says where they go, as DB_HOST does for DB_PASSWORD.
func IsSetting(line, file string) bool {
	name, value, assigns := strings.Cut(strings.TrimPrefix(line, "export "), "=")
	if !assigns || strings.ContainsAny(name, " \t") {
		return false
	}
	if NamesEndpoint(name) {
		service, _, prefixed := strings.Cut(name, "_")
		return prefixed && strings.Count(file, service+"_") == 1
	}
	return Tunes(name, value)
}
