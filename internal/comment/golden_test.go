package comment

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/testenv"
)

// TestGolden goes from real plans to what a reviewer reads. A file KIND.NAME.md
// or KIND.NAME.txt in testdata is the comment or the terminal text for the case
// of that name: to add one, make the file and run this test with -update.
func TestGolden(t *testing.T) {
	files, err := filepath.Glob("testdata/*.*.*")
	if err != nil || len(files) == 0 {
		t.Fatalf("no golden files: %v", err)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			parts := strings.Split(filepath.Base(file), ".")
			r := analysistest.Run(t, analysistest.Input(t, testenv.Path(t, "testdata", parts[0], parts[1])))
			if parts[2] == "md" {
				testenv.Golden(t, file, Markdown(r, pull))
			} else {
				testenv.Golden(t, file, terminal(t, r, Context{Args: []string{"plan.json"}}, Terminal{Verbose: true}))
			}
		})
	}
}

var reviewed = map[string]*report.Report{}

// caseReports reviews every case, once for all tests.
func caseReports(t *testing.T) map[string]*report.Report {
	t.Helper()
	for _, dir := range append(testenv.Cases(t, "rules"), testenv.Cases(t, "moves")...) {
		if reviewed[dir] == nil {
			reviewed[dir] = analysistest.Run(t, analysistest.Input(t, dir))
		}
	}
	return reviewed
}

// TestEveryCase holds what must be true of any comment and any suggestion.
func TestEveryCase(t *testing.T) {
	suggested := 0
	for dir, r := range caseReports(t) {
		body := Markdown(r, pull)
		written := strings.Join(render(body).fences["hcl"], "")
		for _, b := range r.Blocks {
			if n := strings.Count(written, strings.TrimSpace(b.HCL)); n == 0 ||
				n > 1 && len(r.States) == 1 && len(r.Blocks) == 1 {
				t.Errorf("%s shows this block %d times:\n%s", dir, n, b.HCL)
			}
		}
		if len(r.Blocks) > 0 != strings.Contains(body, verifyWords) {
			t.Errorf("%s has %d blocks, and says:\n%s", dir, len(r.Blocks), body)
		}

		head := os.DirFS(filepath.Join(dir, "head"))
		for _, inline := range Suggestions(r, pull, head, caseDiff(t, dir)) {
			before := string(testenv.ReadFile(t, filepath.Join(dir, "head", inline.Path)))
			if after := applySuggestion(t, before, inline); after == before || !parses(inline.Path, []byte(after)) {
				t.Errorf("%s: the suggestion leaves %s as:\n%s", dir, inline.Path, after)
			}
			suggested++
		}
	}
	if suggested == 0 {
		t.Error("no case has a suggestion")
	}
}

// caseDiff returns the hunks of each file that a case adds or edits.
func caseDiff(t *testing.T, dir string) map[string]string {
	t.Helper()
	patches := map[string]string{}
	_ = fs.WalkDir(os.DirFS(filepath.Join(dir, "head")), ".", func(name string, _ fs.DirEntry, _ error) error { // a case may have no head
		after, err := os.ReadFile(filepath.Join(dir, "head", name))
		if before, _ := os.ReadFile(filepath.Join(dir, "base", name)); err == nil && string(before) != string(after) {
			patches[name] = hunks(string(before), string(after))
		}
		return nil
	})
	return patches
}
