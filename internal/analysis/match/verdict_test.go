package match_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/testenv"
)

func pairOf(t *testing.T, from, to string) report.Rename {
	t.Helper()
	var r report.Rename
	for text, at := range map[string]*addr.Instance{from: &r.From, to: &r.To} {
		if err := at.UnmarshalText([]byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	return r
}

func find(t *testing.T, result match.Result, from string) match.Pair {
	t.Helper()
	i := slices.IndexFunc(result.Pairs, func(p match.Pair) bool { return p.Old.Addr.String() == from })
	if i < 0 {
		t.Fatalf("%s has no pair", from)
	}
	return result.Pairs[i]
}

func TestAStatedPairSettlesItsGroup(t *testing.T) {
	s := load(t, testenv.Path(t, "testdata/moves/trap-true-twins"), withSource)
	groups := match.Missed(t.Context(), s, match.Verdicts{}).Ambiguous
	if len(groups) != 2 || len(groups[0].Old) != 2 || len(groups[0].Settle) == 0 {
		t.Fatalf("groups = %+v, want two of two, each saying what settles it", groups)
	}
	stated := pairOf(t, "aws_eip.pool[0]", `aws_eip.reserved["partner"]`)
	result := match.Missed(t.Context(), s, match.Verdicts{Pairs: []report.Rename{stated}})
	if !find(t, result, "aws_eip.pool[0]").Stated || len(result.Ambiguous) != 2 || len(result.Ambiguous[0].Old) != 1 {
		t.Errorf("result = %+v, want the other address asked about alone, and not paired by elimination", told(result))
	}
}

func TestDependentsFollowAStatedPair(t *testing.T) {
	dir := testenv.Path(t, "testdata/moves/trap-nameless-keys")
	stated := pairOf(t, "aws_iam_role.payroll", "aws_iam_role.telemetry")
	result := match.Missed(t.Context(), load(t, dir, withSource), match.Verdicts{Pairs: []report.Rename{stated}})
	role := find(t, result, "aws_iam_role.payroll")
	if !slices.Equal(slices.Concat(role.Replaces, role.MayReplace), []string{"name"}) {
		t.Errorf("the role is replaced by %v, want its name", role.Replaces)
	}
	find(t, result, "aws_iam_role_policy_attachment.payroll")
}

func TestUnpairingAParentUnpairsWhatLeansOnIt(t *testing.T) {
	dir := testenv.Path(t, "testdata/moves/into-module-buckets")
	truth := analysistest.ReadTruth(t, dir).Moves
	bucket := truth[slices.IndexFunc(truth, func(r report.Rename) bool { return r.From.Type == "aws_s3_bucket" })]
	result := match.Missed(t.Context(), load(t, dir, withSource), match.Verdicts{Unpairs: []report.Rename{bucket}})
	for _, p := range result.Pairs {
		if p.New.Addr.Module == bucket.To.Module {
			t.Errorf("%s is still paired", p.New.Addr)
		}
	}
	if len(result.Pairs) != len(truth)/2 {
		t.Errorf("%d pairs are left, want the other bucket's %d", len(result.Pairs), len(truth)/2)
	}
}

func TestAPairSaysWhatStillChanges(t *testing.T) {
	s := load(t, testenv.Path(t, "testdata/moves/rename-with-edits"), withSource)
	result := match.Missed(t.Context(), s, match.Verdicts{})
	p := find(t, result, "aws_security_group.sg")
	if !slices.Equal(p.Changes, []string{"description", "tags.CostCentre", "tags.Service"}) ||
		!slices.Equal(p.Replaces, []string{"description"}) {
		t.Errorf("changes %v, replaces %v", p.Changes, p.Replaces)
	}
	if !strings.Contains(p.Evidence[0].String(), "`name` = `ledger-db`") {
		t.Errorf("evidence = %s", p.Evidence)
	}
}

func TestARejectionSaysWhy(t *testing.T) {
	s := load(t, testenv.Path(t, "testdata/moves/trap-nameless-keys"), withSource)
	result := match.Missed(t.Context(), s, match.Verdicts{})
	got := why(result, pairOf(t, "aws_iam_role.payroll", "aws_iam_role.telemetry"))
	if want := "Its `name` is `telemetry-ingest`, not `payroll-exporter`."; got != want {
		t.Errorf("reason = %s, want %s", got, want)
	}
}
