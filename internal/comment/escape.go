package comment

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/planward/planward/internal/report"
)

// Limits in bytes on one quotation and one message, so that no single input
// can crowd out the rest.
const (
	maxSpan = 1000
	maxText = 4000
)

// printable spells out every character that a terminal would obey or that
// hides or reorders text. The escapes are HCL's, so a key stays the same key.
func printable(s string) string {
	if !strings.ContainsFunc(s, unprintable) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		switch {
		case !unprintable(r):
			b.WriteRune(r)
		case r == '\n':
			b.WriteString(`\n`)
		case r > 0xffff:
			fmt.Fprintf(&b, `\U%08x`, r)
		default:
			fmt.Fprintf(&b, `\u%04x`, r)
		}
	}
	return b.String()
}

func unprintable(r rune) bool { return r == utf8.RuneError || !unicode.IsGraphic(r) }

// Printable is text that is safe on a terminal: it keeps line breaks and tabs,
// and spells out all other control characters.
func Printable(text string) string {
	var b strings.Builder
	for {
		i := strings.IndexAny(text, "\n\t")
		if i < 0 {
			return b.String() + printable(text)
		}
		part := text[:i]
		if text[i] == '\n' {
			part = strings.TrimSuffix(part, "\r")
		}
		b.WriteString(printable(part))
		b.WriteByte(text[i])
		text = text[i+1:]
	}
}

// clip shortens s to at most limit bytes, between characters.
func clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	end := limit - len("…")
	for end > 0 && !utf8.RuneStart(s[end]) {
		end--
	}
	return s[:end] + "…"
}

// plain prints t on one line for a place that knows no markup.
func plain(t report.Text) string { return printable(t.String()) }

// markdown prints t on one line, with its quotations as code spans.
func markdown(t report.Text) string {
	var b strings.Builder
	for i := 0; i < len(t); i++ {
		if b.Len() > maxText {
			return b.String() + " …"
		}
		// Two code spans side by side would run their backticks together.
		span := t[i]
		for ; i+1 < len(t) && t[i+1].Code == span.Code; i++ {
			span.Text += t[i+1].Text
		}
		if span.Code {
			b.WriteString(code(clip(span.Text, maxSpan)))
		} else {
			b.WriteString(prose(clip(span.Text, maxText)))
		}
	}
	return b.String()
}

// say is [report.Say] printed as Markdown.
func say(format string, args ...any) string { return markdown(report.Say(format, args...)) }

// prose escapes our own wording, which may hold an error's text.
func prose(s string) string {
	s = printable(s)
	var b strings.Builder
	for i := range len(s) {
		switch c := s[i]; {
		case c == '_' && i > 0 && i+1 < len(s) && isWordByte(s[i-1]) && isWordByte(s[i+1]):
		case strings.IndexByte("\\`*_[]<>&~$", c) >= 0, i == 0 && strings.IndexByte("#+-=", c) >= 0:
			b.WriteByte('\\')
		case i > 0 && s[i-1] == '@' && isWordByte(c):
			b.WriteString("&#8203;") // a zero-width space, so that nobody is notified
		}
		b.WriteByte(s[i])
	}
	return b.String()
}

func isWordByte(c byte) bool { return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z' }

// code returns s as a code span that nothing in s can end.
func code(s string) string {
	s = printable(s)
	ticks := strings.Repeat("`", longestTicks(s)+1)
	if len(ticks) > 1 || strings.HasPrefix(s, " ") || s == "" {
		s = " " + s + " "
	}
	return ticks + s + ticks
}

// fence returns s as a code block that nothing in s can end.
func fence(language, s string) string { return exactFence(language, Printable(s)) }

func exactFence(language, s string) string {
	ticks := fenceFor(s)
	if s != "" && !strings.HasSuffix(s, "\n") {
		s += "\n"
	}
	return ticks + language + "\n" + s + ticks + "\n\n"
}

func fenceFor(s string) string { return strings.Repeat("`", max(3, longestTicks(s)+1)) }

func longestTicks(s string) int {
	longest, run := 0, 0
	for i := range len(s) {
		if run++; s[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	return longest
}

// row prints a table row. A bar ends a cell even within a code span.
func row(cells ...string) string {
	for i, cell := range cells {
		cells[i] = strings.ReplaceAll(cell, "|", `\|`)
	}
	return "| " + strings.Join(cells, " | ") + " |\n"
}

func tableHead(titles ...string) string {
	return row(titles...) + strings.Repeat("|---", len(titles)) + "|\n"
}

// fold starts a collapsed part. Its summary is HTML, so it takes our words only.
func fold(summary report.Prose) string {
	return "<details><summary>" + string(summary) + "</summary>\n\n"
}

const unfold = "</details>\n\n"

// mermaidLabel writes all but plain characters as Mermaid's entity codes.
func mermaidLabel(s string) string {
	var b strings.Builder
	for _, r := range clip(printable(s), 120) {
		if r < utf8.RuneSelf && (isWordByte(byte(r)) || strings.ContainsRune(" .,_-/", r)) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}
