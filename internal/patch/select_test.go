package patch

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/testenv"
)

func TestSelectTakesEachFixWholeOrNotAtAll(t *testing.T) {
	testenv.Check(t, func(t *rapid.T) {
		r := &report.Report{}
		for range rapid.IntRange(1, 6).Draw(t, "fixes") {
			fix := &report.Fix{}
			for _, file := range []string{"a.tf", "b.tf"} {
				fix.Edits = append(fix.Edits, report.Edit{
					File: file, Line: rapid.IntRange(1, 8).Draw(t, "line"), Remove: rapid.IntRange(0, 3).Draw(t,
						"remove"),
					Text: strings.Repeat("x", len(r.Findings)+1) + "\n",
				})
			}
			r.Findings = append(r.Findings, report.Finding{Rule: "r", Fix: fix})
		}
		edits, deferred := Select(r, "r")
		if want := 2 * (len(r.Findings) - len(deferred)); len(edits) != want || want == 0 {
			t.Fatalf("%d edits, with %d of %d fixes deferred", len(edits), len(deferred), len(r.Findings))
		}
		text := strings.Repeat("line\n", 10)
		files := testenv.MapFS(map[string]string{"a.tf": text, "b.tf": text})
		if _, err := Files(files, edits); err != nil {
			t.Fatal(err)
		}
		for _, f := range deferred {
			if _, err := Files(files, append(edits, f.Fix.Edits...)); err == nil {
				t.Fatalf("%v was deferred, yet fits beside %v", f.Fix.Edits, edits)
			}
		}
	})
}

func TestOnlyAutomaticFixesAreWrittenUnasked(t *testing.T) {
	fix := func(line int, automatic bool) *report.Fix {
		return &report.Fix{Automatic: automatic, Edits: []report.Edit{{File: "a.tf", Line: line, Remove: 1}}}
	}
	r := &report.Report{Findings: []report.Finding{
		{Rule: "index-shift", Fix: fix(1, true)},
		{Rule: "index-shift", Fix: fix(2, true), Preexisting: true},
		{Rule: "lock-unused", Fix: fix(3, false)},
	}}
	AddAutomatic(r)
	asked, _ := Select(r, "lock-unused")
	all, _ := Select(r, AllRules)
	if len(r.Edits) != 1 || len(asked) != 2 || len(all) != 3 {
		t.Errorf("%d edits unasked, %d with one rule and %d with all; want 1, 2 and 3", len(r.Edits), len(asked),
			len(all))
	}
}
