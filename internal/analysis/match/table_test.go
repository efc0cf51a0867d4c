package match_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

// decisions lists the pairs and the questions of a result, without their wording.
func decisions(r match.Result) (all []string) {
	for _, p := range r.Pairs {
		all = append(all, p.Old.Addr.String()+" is "+p.New.Addr.String())
	}
	for _, g := range r.Ambiguous {
		for _, at := range plan.Addresses(slices.Concat(g.Old, g.New)) {
			all = append(all, at.String()+"?")
		}
	}
	return all
}

// A row that no case needs is either dead or untested.
func TestEveryRowDecidesSomeCase(t *testing.T) {
	type trial struct {
		dir string
		mode
	}
	var trials []trial
	for _, m := range []mode{withSource, planOnly, sourceOnly} {
		for _, dir := range testenv.Cases(t, "moves") {
			trials = append(trials, trial{dir, m})
		}
	}
	whole := map[trial][]string{}
	for _, row := range match.RowNames() {
		i := slices.IndexFunc(trials, func(c trial) bool {
			s := load(t, c.dir, c.mode)
			if s == nil {
				return false
			}
			if _, ok := whole[c]; !ok {
				whole[c] = decisions(match.Missed(t.Context(), s, match.Verdicts{}))
			}
			return !slices.Equal(whole[c], decisions(match.MissedWithout(t.Context(), s, row)))
		})
		if i < 0 {
			t.Errorf("no case changes without the row %q: add one to testdata/moves, or delete the row", row)
			continue
		}
		t.Logf("%s: %s, from the %s", row, filepath.Base(trials[i].dir), trials[i].name)
	}
}

func TestTheManualHoldsTheTable(t *testing.T) {
	manual := string(testenv.ReadFile(t, testenv.Path(t, "docs", "pairing.md")))
	for _, row := range match.RowNames() {
		_, rest, ok := strings.Cut(manual, "\n| "+row+" |")
		if !ok {
			t.Fatalf("docs/pairing.md lacks the row %q, or has it out of order", row)
		}
		manual = rest
	}
}
