package analysis_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/patch"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/testenv"
)

func TestRuleCases(t *testing.T) {
	for _, dir := range testenv.Cases(t, "rules") {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			t.Parallel()
			expect := analysistest.ReadExpect(t, dir)
			r := analysistest.Run(t, analysistest.Input(t, dir))
			allowed := slices.Clone(expect.May)
			for _, want := range expect.Must {
				allowed = append(allowed, want.Rule)
				if i := slices.IndexFunc(r.Findings, want.Matches); i < 0 {
					t.Errorf("missing %+v", want)
				} else if want.Fixed != "" {
					checkFix(t, dir, want.Fixed, r.Findings[i].Fix)
				}
			}
			for _, f := range r.Findings {
				t.Logf("%s %s %s at %s:%d (preexisting %t): %s", f.Severity, f.Rule, f.Address, f.File, f.Line,
					f.Preexisting, f.Message)
				if slices.Contains(expect.MustNot, f.Rule) ||
					f.Blocks(report.Medium) && !slices.Contains(allowed, f.Rule) {
					t.Errorf("false alarm %s", f.Rule)
				}
			}
			printed, err := json.Marshal(r)
			if err != nil {
				t.Fatal(err)
			}
			for _, secret := range expect.Secrets {
				if strings.Contains(string(printed), secret) {
					t.Errorf("the report holds the secret %s", secret)
				}
			}
		})
	}
}

// checkFix applies a fix to a case's head, and holds each file that it changes
// against the one in the folder of that name.
func checkFix(t *testing.T, dir, folder string, fix *report.Fix) {
	t.Helper()
	if fix == nil {
		t.Fatal("the finding has no fix")
	}
	files, err := patch.Files(os.DirFS(filepath.Join(dir, "head")), fix.Edits)
	if err != nil || len(files) == 0 {
		t.Fatalf("the fix changes no file (%v)", err)
	}
	for _, file := range files {
		testenv.Golden(t, filepath.Join(dir, folder, file.Path), string(file.After))
	}
}
