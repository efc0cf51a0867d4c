package review_test

import (
	"crypto/rand"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/server"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/testenv"
)

func aPlanThatFitsTwoRootsCountsForNeither(w *scene) {
	prod, staging := update(w, "envs/prod"), update(w, "envs/staging")
	w.start(prod.base, staging.base)
	pull := w.open(prod.head, staging.head)
	pull.RunCI(prod.raw("tfplan"))
	w.expect(pull.Head(), "failure", "fits `envs/prod` and `envs/staging` alike", "planward pack --root")

	for name, artifacts := range inOrder(map[string][]githubtest.Artifact{
		"by name": {prod.raw("tfplan-envs-prod"), staging.raw("tfplan_staging")},
		"by folder": {githubtest.Zip("tfplan",
			files{"envs/prod/tfplan.json": prod.plan, "envs/staging/tfplan.json": staging.plan})},
		"packed": {prod.packed(w, "planward-1", plan.Origin{Root: "envs/prod"}),
			staging.packed(w, "planward-2", plan.Origin{Root: "envs/staging"})},
	}) {
		pull.Push(files{"case": name})
		pull.RunCI(artifacts...)
		w.expect(pull.Head(), "success")
	}
}

func aPlanCountsForItsOwnRootWhateverItsName(w *scene) {
	app, net := update(w, "app"), mended(w, "net")
	w.start(app.base, net.base)
	pull := w.open(app.head, net.head)
	pull.RunCI(app.raw("tfplan-app"), app.raw("tfplan-net"))
	w.expect(pull.Head(), "failure", "no plan for `net`")
}

func eachRootMayHaveAWorkflowOfItsOwn(w *scene) {
	app, net := update(w, "app"), mended(w, "net")
	w.start(app.base, net.base, files{".github/workflows/net.yml": workflow,
		".github/workflows/lint.yml": "on: push\njobs: {lint: {steps: [{run: make}]}}\n"})
	pull := w.open(app.head, net.head)
	pull.StartRun(githubtest.RunSpec{Workflow: "lint.yml"})
	pull.RunCI(app.raw("tfplan"))
	w.expect(pull.Head(), inProgress, "waiting for 1 of 2")
	run := pull.StartRun(githubtest.RunSpec{Workflow: "net.yml"})
	run.Finish("plan", "failure")
	w.expect(pull.Head(), "failure", "no plan for `net`") // without waiting for lint
	run.Rerun()
	run.Finish("plan", "success", net.raw("tfplan"))
	w.expect(pull.Head(), "success")
}

func aPlanIsFoundInAWorkflowThatSeemsToUploadNone(w *scene) {
	s := update(w, "app")
	w.start(s.base,
		files{".github/workflows/shared.yml": "on: pull_request\njobs: {x: {steps: [{uses: acme/ci@v1}]}}\n"})
	pull := w.open(s.head)
	pull.StartRun(githubtest.RunSpec{Workflow: "shared.yml"}).Finish("plan", "success", s.raw("tfplan"))
	pull.RunCI()
	w.expect(pull.Head(), "success")
}

func listedWorkspacesEachNeedAPlan(w *scene) {
	s := update(w, "app")
	w.start(s.base, configured("states:\n  - root: app\n    workspaces: [blue, green]\n"))
	pull := w.open(s.head)
	run := pull.StartRun(jobs("plan (blue)", "plan (green)"))
	run.Finish("plan (green)", "success", s.raw("tfplan-green"))
	w.expect(pull.Head(), inProgress, "waiting for 1 of 2", "app@blue")
	run.Finish("plan (blue)", "success",
		s.packed(w, "planward", plan.Origin{Root: "app", Workspace: "blue", Commit: run.MergeSHA}))
	w.expect(pull.Head(), "success")
}

func unlistedVariantsAreAllReviewed(w *scene) {
	s, calm := rename(w, "app"), mended(w, "app")
	w.start(s.base)
	pull := w.open(s.head)
	run := pull.StartRun(jobs("plan (blue)", "plan (green)"))
	run.Finish("plan (blue)", "success", calm.packed(w, "planward-1", plan.Origin{Root: "app", Workspace: "blue"}))
	w.expect(pull.Head(), inProgress)
	run.Finish("plan (green)", "success", s.packed(w, "planward-2", plan.Origin{Root: "app", Workspace: "green"}))
	w.expect(pull.Head(), "failure", "app@green")

	pull.Push(files{"n": "1"})
	pull.RunCI(s.raw("tfplan-prod"), calm.raw("tfplan-staging"))
	w.expect(pull.Head(), "failure", "app@prod")
}

func whatArrivesUnexpectedIsReviewedToo(w *scene) {
	s := rename(w, "net")
	w.start(s.head)
	pull := w.open(files{"README.md": "More\n"})
	w.expect(pull.Head(), "success")
	pull.RunCI(s.raw("tfplan"))
	w.expect(pull.Head(), "failure", "missed-move")

	pull.Push(files{"n": "1"})
	pull.RunCI(githubtest.Zip("tfplan", files{"plan.json": `{"format_version": "1.2", "resource_ch`}))
	w.expect(pull.Head(), "failure", "was not reviewed")
}

func aBinaryPlanIsAFaultOnlyWhereItStandsAlone(w *scene) {
	s := update(w, ".")
	binary := githubtest.Zip("tfplan-binary", files{"tfplan": string(githubtest.Zip("",
		files{"tfplan": "\x08\x03", "tfstate": "{}", "tfconfig/modules.json": "[]"}).Data)})
	w.start(s.base)
	pull := w.open(s.head)
	pull.RunCI(binary)
	w.expect(pull.Head(), "failure", "binary", "show -json")
	pull.Push(files{"n": "1"})
	pull.RunCI(binary, s.raw("tfplan-json"))
	w.expect(pull.Head(), "success")
}

func aBranchBehindItsBaseIsToldToUpdate(w *scene) {
	s := destroy(w, ".")
	w.start(s.head)
	pull := w.open(files{"notes.tf": "# Nothing yet.\n"})
	w.repo.Push(githubtest.DefaultBranch, s.base)
	pull.RunCI(s.raw("tfplan"))
	w.expect(pull.Head(), "failure", "plan-behind-base", "Update the branch")
}

func aPlanOfTheTestMergeIsReviewedWithTheHeadsSource(w *scene) {
	// The plan has a resource that only the base branch declares.
	s := load(w, "rules/destroy-clean-create-only", "app")
	landed, added, _ := strings.Cut(s.head["app/main.tf"], "\n\n")
	w.start(s.head, files{"app/main.tf": ""}, update(w, "other").base)
	pull := w.open(files{"app/main.tf": added})
	w.repo.Push(githubtest.DefaultBranch, files{"app/landed.tf": landed + "\n"})
	pull.RunCI(s.raw("tfplan-app"))
	w.expect(pull.Head(), "success", "create 1", "!plan alone")
}

func secretsAreNamedAndNeverSent(w *scene) {
	s := load(w, "rules/replace-sensitive", ".")
	w.start(s.base)
	pull := w.open(s.head)
	pull.RunCI(s.raw("tfplan"))
	w.sticky(pull, "plan-exposes-secrets")
	pull.Push(files{"n": "1"})
	pull.RunCI(s.packed(w, "planward", plan.Origin{}))
	w.sticky(pull, "!plan-exposes-secrets")
	for _, call := range w.gh.Calls() {
		w.holds(call.Operation, string(call.Body), "!CANARY")
	}
}

func TestAnUnmarkedTokenReachesNoOutput(t *testing.T) {
	const token = "tok_q8Zr4kW9xLm2Vb7N"
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { log.Close() })
	logged := func(c *server.Config) {
		c.Logger = slog.New(slog.NewJSONHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	}
	stories := map[string]story{"a": rename(t, "a"), "b": destroy(t, "b"),
		"c": load(t, "rules/move-still-replaces", "c")}
	w := newServerScene(t, githubtest.Options{}, logged, stories["a"].base, stories["b"].base, stories["c"].base)
	pull := w.open(stories["a"].head, stories["b"].head, stories["c"].head)
	var artifacts []githubtest.Artifact
	for root, s := range stories {
		if s.plan = regexp.MustCompile(`"content":\s*"`).ReplaceAllString(s.plan,
			"${0}"+token); !strings.Contains(s.plan, token) {
			t.Fatalf("the plan of %s has no content to hold a token", root)
		}
		artifacts = append(artifacts, s.raw("tfplan-"+root))
		if root == "a" { // an error must not quote its surroundings either
			end := strings.Index(s.plan, token) + len(token)
			artifacts = append(artifacts, githubtest.Zip("tfplan-cut", files{"plan.json": s.plan[:end] + `"]`}))
		}
	}
	pull.RunCI(artifacts...)
	w.expect(pull.Head(), "failure", "missed-move", "destroy", "move-still-replaces", "unreadable")
	w.obeyed(pull, maintainer, "/planward accept destroy local_file.config it is unused\n/planward apply")

	outputs := map[string]string{"the log": string(testenv.ReadFile(t, log.Name()))}
	for i, call := range w.gh.Calls() {
		outputs[fmt.Sprint(call.Operation, i)] = string(call.Body)
	}
	databases, _ := filepath.Glob(filepath.Join(w.server.Dir, "*.db*"))
	for _, name := range databases {
		outputs[name] = string(testenv.ReadFile(t, name))
	}
	if len(databases) == 0 || outputs["the log"] == "" {
		t.Fatal("there is no database or no log to search")
	}
	for where, text := range outputs {
		if strings.Contains(text, token) {
			t.Errorf("the token is in %s", where)
		}
	}
}

func TestLinkedSourcesAreFollowed(t *testing.T) {
	s := rename(t, "app")
	link := files{"app/versions.tf": githubtest.Symlink("../shared/versions.txt"),
		"shared/versions.txt": s.base["app/versions.tf"]}
	w := newServerScene(t, githubtest.Options{Enterprise: true, PageSize: 1, TreeLimit: 3}, func(*server.Config) {},
		s.base, link)
	pull := w.open(files{"shared/versions.txt": link["shared/versions.txt"] + "# More.\n"})
	w.expect(pull.Head(), inProgress, "`app`")
	pull.Push(files{"app/main.tf": s.head["app/main.tf"]})
	pull.RunCI(s.raw("tfplan"))
	w.expect(pull.Head(), "failure", "moved {", "!could not")
}

func TestLargePlansShareABudgetAndLeaveNoFile(t *testing.T) {
	s := update(t, ".")
	dir := t.TempDir()
	w := newServerScene(t, githubtest.Options{}, func(c *server.Config) {
		c.Review.MemoryBudget, c.Review.TempDir = 1<<10, dir
	}, s.base)
	noise := make([]byte, 1<<20)
	rand.Read(noise)
	large := githubtest.Artifact{Name: "tfplan.json",
		Data: fmt.Appendf(nil, `{"noise": "%x", %s`, noise, strings.TrimPrefix(s.plan, "{"))}
	var pulls []*githubtest.Pull
	for i := range 3 {
		pulls = append(pulls, w.open(s.head, files{"n": fmt.Sprint(i)}))
		pulls[i].RunCI(large)
	}
	for _, pull := range pulls {
		w.expect(pull.Head(), "success")
	}
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("left %v, %v", left, err)
	}
}

func labelsFollowThePlans(w *scene) {
	calm, lossy := update(w, "app"), destroy(w, "old")
	w.start(calm.base, lossy.base, configured("labels: {changes: tf/changes, destroys: tf destroys}\n"))
	pull := w.open(calm.head)
	pull.Label("bug")
	labelled := func(want ...string) {
		w.Helper()
		w.settle()
		testenv.Equal(w, pull.Labels(), want)
	}
	pull.RunCI(calm.raw("tfplan"))
	labelled("bug", "tf/changes")
	pull.Push(lossy.head)
	run := pull.StartRun(jobs("plan (app)", "plan (old)"))
	run.Finish("plan (app)", "success", calm.raw("tfplan-app"))
	labelled("bug")
	run.Finish("plan (old)", "success", lossy.raw("tfplan-old"))
	labelled("bug", "tf destroys")
}

func sourceAloneIsReviewedAtOnce(w *scene) {
	s := rename(w, "app")
	w.start(s.base)
	pull := w.repo.OpenPull(githubtest.PullSpec{Author: "stranger", Fork: true, Files: s.head})
	run := pull.StartRun(jobs("plan"))
	w.expect(pull.Head(), inProgress)
	w.sticky(pull, "missed-move", "moved {")
	run.Finish("plan", "failure")
	w.expect(pull.Head(), "failure", "missed-move", "plan-missing")
}
