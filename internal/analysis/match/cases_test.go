package match_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/testenv"
)

func load(t testing.TB, dir string, sources bool) *state.State {
	t.Helper()
	in := analysistest.Input(t, dir)
	s := &state.State{Plan: in.States[0].Plan}
	if sources {
		s.Head, s.Base = in.Head.Tree(".", s.Plan.Tool), in.Base.Tree(".", s.Plan.Tool)
	}
	s.Eval = eval.New(s.Head, s.Plan, "")
	return s
}

func rename(p match.Pair) report.Rename { return report.Rename{From: p.Old.Addr, To: p.New.Addr} }

// score fails the test on a wrong pair, and returns the true moves not found.
func score(t testing.TB, truth analysistest.Truth, result match.Result) (missed []report.Rename) {
	t.Helper()
	missed = slices.Clone(truth.Moves)
	for _, p := range result.Pairs {
		if i := slices.Index(missed, rename(p)); i >= 0 {
			missed = slices.Delete(missed, i, i+1)
		} else if !slices.Contains(truth.Undecidable, rename(p)) {
			t.Errorf("wrong pair %s to %s: %s", p.Old.Addr, p.New.Addr, p.Evidence)
		}
	}
	return missed
}

func why(result match.Result, old report.Rename) string {
	for _, r := range result.Rejected {
		if r.Old.Addr == old.From {
			return r.Reason.String()
		}
	}
	return "ambiguous"
}

func TestMovesAreFoundWithSources(t *testing.T) {
	for _, dir := range testenv.Cases(t, "moves") {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			result := match.Missed(t.Context(), load(t, dir, true), match.Verdicts{})
			truth := analysistest.ReadTruth(t, dir)
			missed := score(t, truth, result)
			for _, r := range missed {
				if !slices.Contains(truth.Forgone, r.From) {
					t.Errorf("missed %s to %s: %s", r.From, r.To, why(result, r))
				}
			}
			if len(missed) < len(truth.Forgone) {
				t.Error("a move that is listed as forgone was found")
			}
			for _, p := range result.Pairs {
				if len(p.Evidence) == 0 {
					t.Errorf("no evidence for %s", p.Old.Addr)
				}
			}
		})
	}
}

func TestThePlanAloneFindsLessButNothingWrong(t *testing.T) {
	var recall, cases float64
	for _, dir := range testenv.Cases(t, "moves") {
		t.Run(filepath.Base(dir), func(t *testing.T) {
			truth := analysistest.ReadTruth(t, dir)
			result := match.Missed(t.Context(), load(t, dir, false), match.Verdicts{})
			missed := score(t, truth, result)
			for _, r := range missed {
				t.Logf("missed %s to %s: %s", r.From, r.To, why(result, r))
			}
			if len(truth.Moves) > 0 {
				recall, cases = recall+1-float64(len(missed))/float64(len(truth.Moves)), cases+1
			}
		})
	}
	if t.Logf("mean recall %.3f", recall/cases); recall/cases < 0.75 {
		t.Errorf("mean recall is %.3f, want at least 0.75", recall/cases)
	}
}
