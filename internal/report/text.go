package report

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
)

// Text is a message that keeps our own prose apart from what a plan or a
// repository supplied, so that each output can make the latter inert.
type Text []Span

// A Span is a run of prose, or of quoted text that may hold anything.
type Span struct {
	Text string
	Code bool
}

// Prose is an argument of [Say] that is our own wording, not a quotation.
type Prose string

// usualSpans is the room on the stack in which a Text is built. What is kept is a copy of just its size.
const usualSpans = 16

// Say builds a Text. Each %s or %d of format takes one argument: a Text,
// [Prose] or an int joins the prose, and anything else becomes a code span.
// So does whatever format itself puts between backticks.
func Say(format string, args ...any) Text {
	t := make(Text, 0, usualSpans)
	code := false
	for {
		i := strings.IndexAny(format, "`%")
		if i < 0 {
			return append(Text{}, t.add(format, code)...)
		}
		t, format = t.add(format[:i], code), format[i:]
		switch {
		case format[0] == '`':
			code, format = !code, format[1:]
		case len(args) > 0 && (strings.HasPrefix(format, "%s") || strings.HasPrefix(format, "%d")):
			t, format, args = t.addArg(args[0], code), format[2:], args[1:]
		default:
			t, format = t.add("%", code), format[1:]
		}
	}
}

func (t Text) addArg(arg any, code bool) Text {
	switch arg := arg.(type) {
	case Text:
		for _, s := range arg {
			t = t.add(s.Text, code || s.Code)
		}
		return t
	case Prose:
		return t.add(string(arg), code)
	case int:
		return t.add(strconv.Itoa(arg), code)
	case string:
		return t.add(arg, true)
	case addr.Instance:
		return t.add(arg.String(), true)
	}
	return t.add(fmt.Sprint(arg), true)
}

// add joins adjacent code spans, which Markdown cannot set side by side.
func (t Text) add(s string, code bool) Text {
	if s == "" {
		return t
	}
	if n := len(t); n > 0 && code && t[n-1].Code {
		t[n-1].Text += s
		return t
	}
	return append(t, Span{s, code})
}

// List says "a, b and c", or "a, b and 7 more" past the limit.
func List[T any](items []T, limit int) Text {
	t := make(Text, 0, usualSpans)
	for i, item := range items {
		switch {
		case i == limit:
			return append(append(Text(nil), t...), Say(" and %d more", len(items)-limit)...)
		case i == 0:
		case i == len(items)-1:
			t = t.add(" and ", false)
		default:
			t = t.add(", ", false)
		}
		t = t.addArg(item, false)
	}
	return append(Text(nil), t...)
}

// Count says "1 object" or "3 objects".
func Count(n int, noun string) Prose {
	if n != 1 {
		noun += "s"
	}
	return Prose(strconv.Itoa(n) + " " + noun)
}

// String prints t as plain text, with backticks around its code spans.
func (t Text) String() string { return string(t.appendTo(make([]byte, 0, 512))) }

func (t Text) appendTo(b []byte) []byte {
	for _, s := range t {
		if s.Code {
			b = append(append(append(b, '`'), s.Text...), '`')
		} else {
			b = append(b, s.Text...)
		}
	}
	return b
}

// MarshalText prints t as [Text.String] does.
func (t Text) MarshalText() ([]byte, error) { return t.appendTo(nil), nil }

// AppendText is [Text.MarshalText] into an encoder's own buffer.
func (t Text) AppendText(b []byte) ([]byte, error) { return t.appendTo(b), nil }

// UnmarshalJSON reads a printed Text back as one span of prose.
func (t *Text) UnmarshalJSON(data []byte) error {
	*t = Text{{}}
	return json.Unmarshal(data, &(*t)[0].Text)
}
