package rules_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/analysistest"
	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/testenv"
)

// The case's plan is of head/, made against the state of tip/. What the base
// branch added is called "gained", and what the pull request removes "dropped".
func TestPlanBehindBaseOwnsOnlyWhatTheBaseBranchGained(t *testing.T) {
	in := analysistest.Input(t, "testdata/behind")
	if found := analysistest.Findings(analysistest.Run(t, in), "plan-behind-base"); len(found) > 0 {
		t.Errorf("a branch that is up to date gets %s", found[0].Message)
	}

	in.PullRequest = rules.PullRequest{BaseBranch: "main", Tip: config.NewRepo(os.DirFS("testdata/behind/tip"))}
	r := analysistest.Run(t, in)
	found := analysistest.Findings(r, "plan-behind-base")
	if len(found) != 1 || !strings.Contains(found[0].Message.String(), "and 4 more, which `main` gained") || len(r.Blocks) > 0 {
		t.Fatalf("got %+v and %d blocks, want one finding on seven objects and no block", found, len(r.Blocks))
	}
	var destroyed []string
	for _, f := range analysistest.Findings(r, "destroy") {
		destroyed = append(destroyed, f.Address)
	}
	slices.Sort(destroyed)
	want := []string{
		"module.dropped.terraform_data.gained", "module.dropped.terraform_data.kept",
		"terraform_data.dropped", `terraform_data.keyed["dropped"]`,
	}
	if diff := cmp.Diff(want, destroyed); diff != "" {
		t.Error(diff)
	}
}

func TestPlanBehindBaseOffersNoBlock(t *testing.T) {
	// Seen from this side, the base branch renamed app_config to config.
	in := analysistest.RuleCase(t, "missed-move")
	in.PullRequest, in.Base = rules.PullRequest{BaseBranch: "main", Tip: in.Base}, in.Head
	r := analysistest.Run(t, in)
	if len(analysistest.Findings(r, "plan-behind-base")) != 1 || len(analysistest.Findings(r, "missed-move"))+len(r.Blocks)+len(r.Moves)+len(r.Edits) > 0 {
		t.Errorf("got findings %+v and blocks %+v", r.Findings, r.Blocks)
	}
}

func TestPlanExposesSecrets(t *testing.T) {
	top := report.StateID{Root: "."}
	uploaded := func(name string) analysis.Input {
		in := analysistest.RuleCase(t, name)
		in.PullRequest.Artifacts = map[report.StateID]string{top: "tfplan"}
		return in
	}
	packed, unseen := uploaded("replace-sensitive"), uploaded("replace-sensitive")
	unseen.PullRequest.Artifacts = nil
	raw := testenv.ReadFile(t, testenv.Path(t, "testdata", "rules", "replace-sensitive", "plan.json"))
	data, err := artifact.Pack(t.Context(), "plan.json", raw, artifact.PackOptions{})
	if err != nil {
		t.Fatal(err)
	}
	entries, err := artifact.ReadBytes("tfplan", data, artifact.Limits{})
	if err != nil {
		t.Fatal(err)
	}
	packed.States[0].Plan = entries[0].Plan

	for name, test := range map[string]struct {
		in   analysis.Input
		want int
	}{
		"raw":             {uploaded("replace-sensitive"), 1},
		"packed":          {packed, 0},
		"with no secret":  {uploaded("replace-clean-update"), 0},
		"not an artifact": {unseen, 0},
	} {
		if got := analysistest.Findings(analysistest.Run(t, test.in), "plan-exposes-secrets"); len(got) != test.want {
			t.Errorf("%s: got %+v, want %d", name, got, test.want)
		}
	}
}

func TestPlanMissingTellsItsCausesApart(t *testing.T) {
	in := analysistest.RuleCase(t, "replace-clean-update")
	if found := analysistest.Findings(analysistest.Run(t, in), rules.PlanMissing); len(found) > 0 {
		t.Errorf("with nothing missing: %s", found[0].Message)
	}
	state := report.StateID{Root: "envs/${{ secrets.X }}", Workspace: "blue"}
	for why, want := range map[rules.Absence]string{
		rules.NoWorkflow: "no workflow", rules.NotStarted: "has started", rules.Conflicting: "conflicts", rules.Unapproved: "approval",
		rules.NoCredentials: "credentials", rules.JobFailed: "failed", rules.JobSkipped: "skipped", rules.JobCancelled: "cancelled",
		rules.NotUploaded: "uploaded none", rules.Overdue: "not finished", rules.Expired: "expired", rules.Unreadable: "unreadable",
		rules.Ambiguous: "counts for no state", rules.OtherCommit: "another commit",
	} {
		in.PullRequest.Missing = []rules.MissingPlan{{StateID: state, Why: why, Link: "https://ci.example/1"}}
		found := analysistest.Findings(analysistest.Run(t, in), rules.PlanMissing)
		if len(found) != 1 || !strings.Contains(found[0].Message.String(), want) || found[0].StateID != state || found[0].Link == "" || len(found[0].Advice) == 0 {
			t.Fatalf("%s gives %+v", why, found)
		}
		for _, s := range found[0].Snippets {
			if strings.Contains(s.Code, "${{ secrets") {
				t.Errorf("the step holds a live expression: %s", s.Code)
			}
		}
	}
}
