package match_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/testenv"
)

func TestAQuestionHasBothAnswersAndNoBlock(t *testing.T) {
	const from, to = `random_password.webhook["2025"]`, `random_password.webhook["2026"]`
	in := analysistest.Input(t, testenv.Path(t, "testdata/moves/trap-yearly-rotation"))
	r := analysistest.Run(t, in)
	want := []report.Answer{{
		Pair: "/planward pair " + from + " " + to, Accept: "/planward accept destroy " + from + " REASON",
		PairFlag: "--pair '" + from + "=" + to + "'", UnpairFlag: "--unpair '" + from + "=" + to + "'",
	}}
	if len(r.Ambiguous) != 2 || len(r.Moves) != 1 || len(r.Blocks) != 1 {
		t.Fatalf("%d questions, %d moves and %d blocks; want 2, 1 and 1", len(r.Ambiguous), len(r.Moves), len(r.Blocks))
	}
	if diff := cmp.Diff(want, r.Ambiguous[1].Answers); diff != "" {
		t.Error(diff)
	}

	in.Pairs = []report.Rename{pairOf(t, from, to)}
	if r = analysistest.Run(t, in); len(r.Ambiguous) != 1 || len(r.Moves) != 2 {
		t.Errorf("after yes: %d questions and %d moves, want 1 and 2", len(r.Ambiguous), len(r.Moves))
	}
	in.Pairs, in.Unpairs = nil, in.Pairs
	if r = analysistest.Run(t, in); len(r.Ambiguous) != 1 || len(r.Moves) != 1 {
		t.Errorf("after no: %d questions and %d moves, want 1 and 1", len(r.Ambiguous), len(r.Moves))
	}
}
