package report

import (
	"strconv"

	"mvdan.cc/sh/v3/syntax"
)

// ShellWord returns s as one word of a command line, in which nothing expands.
func ShellWord(s string) string {
	quoted, err := syntax.Quote(s, syntax.LangBash)
	if err != nil { // only a zero byte, which no argument can hold
		return strconv.Quote(s)
	}
	return quoted
}
