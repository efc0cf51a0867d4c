package comment

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/aymanbagabas/go-udiff"

	"github.com/planward/planward/internal/report"
)

const block = "moved {\n  from = a.old\n  to   = a.new\n}\n"

// hunks returns a change as GitHub lists it, with no file header.
func hunks(before, after string) string {
	return strings.TrimPrefix(udiff.Unified("a", "b", before, after), "--- a\n+++ b\n")
}

// applySuggestion does what GitHub's button does.
func applySuggestion(t *testing.T, file string, c Inline) string {
	t.Helper()
	suggestions := render(c.Body).fences["suggestion"]
	if len(suggestions) != 1 || c.StartLine >= c.Line || Fingerprint(c.Body) != c.Fingerprint {
		t.Fatalf("malformed comment %+v", c)
	}
	lines, first := strings.SplitAfter(file, "\n"), c.Line
	if c.StartLine > 0 {
		first = c.StartLine
	}
	return strings.Join(lines[:first-1], "") + suggestions[0] + strings.Join(lines[c.Line:], "")
}

func suggest(r *report.Report, before, after string) []Inline {
	return Suggestions(r, pull, fstest.MapFS{"main.tf": {Data: []byte(after)}}, map[string]string{
		"main.tf": hunks(before, after),
	})
}

func TestSuggestedBlockLandsAtTopLevel(t *testing.T) {
	const (
		header = "resource \"a\" \"new\" {\n"
		long   = header + "  a = 1\n  b = 2\n  c = 3\n  d = 4\n  e = 5\n}\n"
		other  = "locals {\n  a = 1\n  b = 2\n  c = 3\n}\n"
	)
	for name, c := range map[string]struct {
		file string
		line int
		want string // empty for no suggestion
	}{
		"its place is in the diff": {header + "}\n", 3, header + "}\n\n" + block},
		"no final newline":         {header + "}", 3, header + "}\n\n" + strings.TrimSpace(block) + "\n"},
		"only the header is":       {long, 8, block + "\n" + long},
		"a comment stays on top":   {other + "\n# Ours.\n" + long, 15, other + "\n" + block + "\n# Ours.\n" + long},
		"a byte order mark stays":  {"\ufeff" + long, 8, "\ufeff" + block + "\n" + long},
		"no gap is in the diff": {
			"locals {\n  a = 1\n  b = 2\n  c = 3\n  d = \"new\"\n  e = 5\n  f = 6\n  g = 7\n  h = 8\n}\n", 11, "",
		},
		"the file does not parse":    {header, 2, ""},
		"a comment ends on its line": {"/*\n\n\n\n*/ " + long, 12, ""},
	} {
		t.Run(name, func(t *testing.T) {
			r := &report.Report{Edits: []report.Edit{{File: "main.tf", Line: c.line, Text: "\n" + block}}}
			got := ""
			for _, inline := range suggest(r, strings.Replace(c.file, "new", "old", 1), c.file) {
				got = applySuggestion(t, c.file, inline)
				wantAll(t, inline.Body, "verify the pairing")
			}
			if got != c.want {
				t.Errorf("got:\n%s\nwant:\n%s", got, c.want)
			}
		})
	}
}

func TestFixIsSuggestedWholeOrNotAtAll(t *testing.T) {
	const file = "a = 1\nb = 2\nc = 3\nd = 4\n"
	r := &report.Report{Findings: []report.Finding{destroyed(top, "a.b")}}
	r.Findings[0].Fix = &report.Fix{
		Edits: []report.Edit{
			{File: "main.tf", Line: 1, Remove: 1, Text: "a = 3\n"}, {File: "main.tf", Line: 3, Remove: 1},
		},
	}
	if got := suggest(r, "", file); len(got) != 1 || applySuggestion(t, file, got[0]) != "a = 3\nb = 2\nd = 4\n" {
		t.Errorf("in a new file: %+v", got)
	}
	if got := suggest(r, strings.Replace(file, "b = 2", "b = 0", 1), file); len(got) != 0 {
		t.Errorf("across a deleted line: %+v", got)
	}
	r.Findings[0].Preexisting = true
	if got := suggest(r, "", file); len(got) != 0 {
		t.Errorf("for a preexisting finding: %+v", got)
	}
}

func TestFingerprintOutlivesShiftedLines(t *testing.T) {
	at := func(line int, text string) string {
		got := suggest(&report.Report{Edits: []report.Edit{{File: "main.tf", Line: line, Text: text}}}, "", "\n\n\n")
		if len(got) != 1 {
			t.Fatalf("got %+v", got)
		}
		return got[0].Fingerprint
	}
	if at(1, block) != at(4, "\n"+block) || at(1, block) == at(1, strings.Replace(block, "new", "newer", 1)) {
		t.Error("a fingerprint must follow the block, not its line")
	}
}

func TestSuggestionsAreFewAndApart(t *testing.T) {
	r := new(report.Report)
	for line := 1; line < 100; line++ {
		r.Edits = append(r.Edits, report.Edit{File: "main.tf", Line: line, Text: block})
	}
	got, taken := suggest(r, "", strings.Repeat("\n", 100)), map[int]bool{}
	for _, inline := range got {
		taken[inline.Line] = true
	}
	if len(got) != MaxInline || len(taken) != len(got) {
		t.Errorf("%d suggestions on %d lines", len(got), len(taken))
	}
}

func FuzzParseDiff(f *testing.F) {
	f.Add("@@ -1,2 +1,2 @@ a\n-a\n+b\n c\n\\ No newline at end of file")
	f.Fuzz(func(t *testing.T, patch string) {
		if lines := parseHunks(patch); lines.takes(0, 0) || len(lines) > strings.Count(patch, "\n") {
			t.Fatalf("invented lines: %v", lines)
		}
	})
}
