package match_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"testing/fstest"

	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

var knownType = regexp.MustCompile(`\b(aws|azurerm|google|kubernetes|github)_`)

// disguise gives every cloud's types names that the catalogue does not have.
func disguise(data []byte) []byte { return knownType.ReplaceAll(data, []byte("${1}_x_")) }

func disguisedTree(t *testing.T, dir string, tool plan.Tool) *config.Tree {
	t.Helper()
	files := fstest.MapFS{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = &fstest.MapFile{Data: disguise(testenv.ReadFile(t, filepath.Join(dir, name)))}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return config.NewRepo(files).Tree(".", tool)
}

func TestUnknownTypesPairWithoutTheCatalogue(t *testing.T) {
	var found, all int
	for _, dir := range testenv.Cases(t, "moves") {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			p, err := plan.Read(disguise(testenv.ReadFile(t, filepath.Join(dir, "plan.json.gz"))))
			if err != nil {
				t.Fatal(err)
			}
			s := &state.State{Plan: p, Head: disguisedTree(t, filepath.Join(dir, "head"), p.Tool), Base: disguisedTree(t, filepath.Join(dir, "base"), p.Tool)}
			s.Eval = eval.New(s.Head, p, "")
			renamed := t.TempDir()
			if err := os.WriteFile(filepath.Join(renamed, "truth.json"), disguise(testenv.ReadFile(t, filepath.Join(dir, "truth.json"))), 0o600); err != nil {
				t.Fatal(err)
			}
			truth, result := analysistest.ReadTruth(t, renamed), match.Missed(t.Context(), s, match.Verdicts{})
			missed := score(t, truth, result)
			for _, r := range missed {
				t.Logf("missed %s to %s: %s", r.From, r.To, why(result, r))
			}
			found, all = found+len(truth.Moves)-len(missed), all+len(truth.Moves)
		})
	}
	if t.Logf("found %d of %d", found, all); found < all*9/10 {
		t.Errorf("found %d of %d moves, want nine in ten", found, all)
	}
}
