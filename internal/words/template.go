package words

import (
	"regexp"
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

// Setting splits a line of a file that gives a key a value, as in an environment file or in YAML.
func Setting(line string) (key, value string, ok bool) {
	parts := setting.FindStringSubmatch(line)
	if parts == nil {
		return "", "", false
	}
	return parts[1], parts[2] + parts[3], true
}

var setting = regexp.MustCompile(`^\s*(?:export )?"?([\w.-]+)"?(?:\s*(?:=|: )\s*(\S.*)| +(\d+);?)$`)

// GovernsFile reports whether a key says whose the other settings of a file are, or where they go. BROKER_URL does so
// only if the file has other settings of the broker.
func GovernsFile(key, file string) bool {
	if service, _, prefixed := strings.Cut(key, "_"); prefixed && NamesEndpoint(key) {
		return strings.Count(file, service+"_") > 1
	}
	return NamesHolder(key)
}

// ValueIn returns the value that the literal pieces of a template first give to a key, or "".
func ValueIn(pieces []string, key string) string {
	for line := range strings.SplitSeq(strings.Join(pieces, "\n"), "\n") {
		if !strings.Contains(line, key) {
			continue
		}
		if found, value, _ := Setting(line); found == key {
			return value
		}
	}
	return ""
}
