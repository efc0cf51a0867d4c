package moves

import "strings"

// ShellWord quotes s unless a shell would take it as it is.
func ShellWord(s string) string {
	if s != "" && strings.Trim(s, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./-") == "" {
		return s
	}
	return ShellQuote(s)
}

// ShellQuote returns s as one word of a POSIX shell, in which nothing expands.
func ShellQuote(s string) string {
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}
