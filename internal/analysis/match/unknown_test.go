package match_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

var knownType = regexp.MustCompile(`\b(aws|azurerm|google|kubernetes|github)_`)

// disguise gives every cloud's types names that the catalogue does not have.
func disguise(data []byte) []byte { return knownType.ReplaceAll(data, []byte("${1}_x_")) }

func disguisedTree(t *testing.T, dir string, tool plan.Tool) *config.Tree {
	t.Helper()
	return config.NewRepo(readTree(t, dir, disguise)).Tree(".", tool)
}

// An object of a type that nobody has classed may hold anything, so more of these moves are asked about than paired
// by their configuration alone.
func TestUnknownTypesPairWithoutTheCatalogue(t *testing.T) {
	var found, all int
	for _, dir := range testenv.Cases(t, "moves") {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			p, err := plan.Read(disguise(testenv.ReadFile(t, filepath.Join(dir, "plan.json.gz"))))
			if err != nil {
				t.Fatal(err)
			}
			head := disguisedTree(t, filepath.Join(dir, "head"), p.Tool)
			base := disguisedTree(t, filepath.Join(dir, "base"), p.Tool)
			s := state.New(report.StateID{}, p, head, base)
			renamed := t.TempDir()
			answers := disguise(testenv.ReadFile(t, filepath.Join(dir, "truth.json")))
			if err := os.WriteFile(filepath.Join(renamed, "truth.json"), answers, 0o600); err != nil {
				t.Fatal(err)
			}
			truth, result := analysistest.ReadTruth(t, renamed), match.Missed(t.Context(), s, match.Verdicts{})
			missed := score(t, filepath.Base(dir), truth, result)
			for _, r := range missed {
				t.Logf("missed %s: %s", r.From, why(result, r))
			}
			found, all = found+len(truth.Moves)-len(missed), all+len(truth.Moves)
		})
	}
	if t.Logf("found %d of %d", found, all); found < all*8/10 {
		t.Errorf("found %d of %d moves, want eight in ten", found, all)
	}
	checkFigure(t, "plan and source, with the clouds' types renamed to ones that the catalogue lacks", found, all)
}
