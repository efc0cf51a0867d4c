package review_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/server"
	"github.com/planward/planward/internal/terraform/plan"
)

func nothingExpectedPassesWithNoComment(w *scene) {
	w.start(update(w, "app").base, configured("ignore: [sandbox]\n"), update(w, "sandbox").base)
	pull := w.open(files{"app/README.md": "Notes\n"}, update(w, "sandbox").head)
	w.expect(pull.Head(), "success")
	if comments := pull.Comments(); len(comments) > 0 {
		w.Errorf("commented: %s", comments[0].Body)
	}
}

func TestTheVerdictComesWithTheLastExpectedPlan(t *testing.T) {
	app, net := update(t, "envs/app"), rename(t, "envs/net")
	w := newScene(t, app.base, net.base, destroy(t, "envs/idle").base)
	pull := w.open(app.head, net.head)
	w.expect(pull.Head(), inProgress, "waiting for 2 of 2")

	run := pull.StartRun(jobs("plan (envs/app)", "plan (envs/net)", "docs"))
	run.Finish("plan (envs/net)", "success", net.raw("tfplan-net"))
	if check := w.expect(pull.Head(), inProgress, "waiting for 1 of 2",
		"local_file.app_config"); len(check.Annotations) > 0 {
		t.Error("annotations, which cannot be removed, came before the verdict")
	}
	run.Finish("plan (envs/app)", "success", app.raw("tfplan-app"))
	if check := w.expect(pull.Head(), "failure", "moved {"); len(check.Annotations) == 0 ||
		len(w.repo.Checks(pull.Head())) != 1 {
		t.Errorf("got %d annotations on %d check runs", len(check.Annotations), len(w.repo.Checks(pull.Head())))
	}
	if again := writes(w.callsDuring(func() { run.Finish("docs", "success") })); again != nil {
		t.Errorf("an event that changes nothing wrote %q", again)
	}
}

func aMissingPlanFailsWithItsCause(w *scene) {
	s := update(w, "app")
	ends := func(conclusion string, artifacts ...githubtest.Artifact) func(*githubtest.Run) {
		return func(run *githubtest.Run) { run.Finish("plan (app)", conclusion, artifacts...) }
	}
	saved := func(text string) githubtest.Artifact { return githubtest.Zip("tfplan", files{"plan.json": text}) }
	whole := s.raw("tfplan")
	w.start(s.base)
	for name, test := range inOrder(map[string]struct {
		end  func(*githubtest.Run)
		want []string
	}{
		"failed":    {ends("failure"), []string{"`plan (app)` failed", "/job/"}},
		"timed out": {ends("timed_out"), []string{"failed"}},
		"skipped":   {ends("skipped"), []string{"was skipped"}},
		"cancelled": {ends("cancelled"), []string{"was cancelled"}},
		"misnamed":  {ends("success", s.raw("output")), []string{"uploaded none", "`tfplan*`"}},
		"truncated": {ends("success", saved(s.plan[:200])), []string{"unreadable", "tfplan/plan.json"}},
		"empty":     {ends("success", saved("")), []string{"unreadable", "empty"}},
		"half a zip": {ends("success", githubtest.Artifact{Name: "tfplan", Data: whole.Data[:len(whole.Data)/2]}),
			[]string{"damaged"}},
		"other commit": {ends("success", s.packed(w, "planward",
			plan.Origin{Root: "app", Commit: strings.Repeat("a", 40)})), []string{"another commit"}},
		"path as a SHA": {ends("success", s.packed(w, "planward", plan.Origin{Root: "app", Commit: "../../x"})),
			[]string{"another commit"}},
		"expired": {func(run *githubtest.Run) {
			w.settle()
			run.Upload(whole)
			run.ExpireArtifacts()
			run.Finish("plan (app)", "success")
		}, []string{"expired"}},
	}) {
		w.Log(name)
		pull := w.open(s.head, files{"case": name})
		run := pull.StartRun(jobs("lint", "plan (app)"))
		run.Finish("lint", "failure")
		test.end(run)
		w.expect(pull.Head(), "failure", append(test.want, "plan-missing", "no plan for `app`", "!`lint`")...)
		w.sticky(pull, test.want...)
	}
}

func anUnreadablePlanFailsWhileOtherJobsRun(w *scene) {
	s := update(w, "app")
	w.start(s.base)
	pull := w.open(s.head)
	run := pull.StartRun(jobs("plan", "docs"))
	run.Finish("plan", "success", githubtest.Zip("tfplan", files{"plan.json": s.plan[:200]}))
	w.expect(pull.Head(), "failure", "unreadable")
	run.Finish("docs", "success")
	w.elapse(time.Minute)
	run.Rerun()
	w.expect(pull.Head(), inProgress)
}

func aDeadlineEndsEveryWait(w *scene) {
	s := update(w, ".")
	w.start(s.base, configured("plan_deadline: 1s\n"))
	never, slow := w.open(s.head, files{"n": "1"}), w.open(s.head, files{"n": "2"})
	bare := w.open(s.head, files{workflowFile: githubtest.Deleted})
	run := slow.StartRun(jobs("plan"))
	for pull, want := range map[*githubtest.Pull]string{never: "has started", slow: "has not finished",
		bare: "no workflow uploads plans"} {
		w.await("the deadline", func() bool { return strings.Contains(w.check(pull.Head()).Summary, want) })
		w.expect(pull.Head(), "failure")
	}
	w.sticky(bare, "uses: ", "plan: tfplan")
	run.Finish("plan", "success", s.raw("tfplan"))
	w.expect(slow.Head(), "success")
}

func aFindingThatExplainsAMissingPlanOwnsIt(w *scene) {
	s := rename(w, ".")
	w.start(s.base)
	pull := w.open(files{".terraform.lock.hcl": "provider \"registry.terraform.io/hashicorp/local\" {\n<<<<<<< HEAD\n"})
	pull.StartRun(jobs("plan")).Finish("plan", "failure")
	w.expect(pull.Head(), "failure", "lock-invalid", "!plan-missing")
	w.obeyed(pull, maintainer, "/planward accept lock-invalid . known")
	w.expect(pull.Head(), "failure", "plan-missing")
}

func oneJobRunAgain(w *scene) {
	app, net := update(w, "app"), mended(w, "net")
	w.start(app.base, net.base)
	pull := w.open(app.head, net.head)
	run := pull.StartRun(jobs("plan (app)", "plan (net)"))
	run.Finish("plan (app)", "success", app.raw("tfplan-app"))
	run.Finish("plan (net)", "failure")
	first := w.expect(pull.Head(), "failure", "no plan for `net`", "!no plan for `app`")

	w.elapse(time.Minute)
	run.Rerun("plan (net)")
	w.expect(pull.Head(), inProgress, "waiting for 1 of 2")
	run.Finish("plan (net)", "success", net.raw("tfplan-net"))
	if second := w.expect(pull.Head(), "success"); second.ID == first.ID {
		w.Error("a completed check run was reused")
	}

	// GitHub keeps the artifact of the attempt that succeeded.
	w.elapse(time.Minute)
	run.Rerun("plan (app)")
	run.Finish("plan (app)", "failure")
	w.expect(pull.Head(), "failure", "no plan for `app`", "!no plan for `net`")
	w.sticky(pull)
}

func theNewestAttemptWins(w *scene) {
	s := rename(w, "app")
	// The change has its moved block, but the first attempt planned a checkout that lacked it.
	healed := mended(w, "app")
	stale := healed
	stale.plan = s.plan
	state, origin := report.StateID{Root: "app"}, plan.Origin{Root: "app"}
	w.start(s.base)
	for name, attempts := range inOrder(map[string][2]githubtest.Artifact{
		"one name": {stale.raw("tfplan"), healed.raw("tfplan")},
		"the action's": {stale.packed(w, artifact.Name(state, 1), origin),
			healed.packed(w, artifact.Name(state, 2), origin)},
		"raw, numbered":   {stale.raw("tfplan-1"), healed.raw("tfplan-2")},
		"raw, unreadable": {githubtest.Zip("tfplan-1", files{"plan.json": "{"}), healed.raw("tfplan-2")},
		"raw, in words":   {stale.raw("tfplan-attempt1"), healed.raw("tfplan-attempt2")},
		"a name by hand":  {stale.packed(w, "planward-1", origin), healed.packed(w, "planward-2", origin)},
	}) {
		pull := w.open(healed.head, files{"case": name})
		run := pull.RunCI(attempts[0])
		w.expect(pull.Head(), "failure")
		w.elapse(time.Minute)
		run.Rerun()
		run.Finish("plan", "success", attempts[1])
		w.expect(pull.Head(), "success")
	}

	// These names differ in the same way, but the first job did not run again.
	pull := w.open(s.head)
	run := pull.StartRun(jobs("plan (us-east-1)", "plan (us-east-2)"))
	run.Finish("plan (us-east-1)", "success", s.raw("tfplan-us-east-1"))
	run.Finish("plan (us-east-2)", "failure")
	w.elapse(time.Minute)
	run.Rerun("plan (us-east-2)")
	run.Finish("plan (us-east-2)", "success", healed.raw("tfplan-us-east-2"))
	w.expect(pull.Head(), "failure", "missed-move")
}

func aForkNeedsAMaintainer(w *scene) {
	s := update(w, "app")
	w.start(s.base)
	fork := func(name string) *githubtest.Pull {
		return w.repo.OpenPull(githubtest.PullSpec{Author: "stranger", Fork: true,
			Files: join(s.head, files{"case": name})})
	}
	pull := fork("no credentials")
	pull.StartRun(jobs("plan")).Finish("plan", "failure")
	w.expect(pull.Head(), "action_required", "maintainer", "credentials", "/planward accept plan-missing app")
	w.refused(pull, "stranger", "/planward accept plan-missing app trust me", "write access")
	w.obeyed(pull, maintainer, "/planward accept plan-missing app planned it on my machine")
	w.expect(pull.Head(), "success")

	pull.Push(files{"README.md": "More\n"})
	pull.StartRun(jobs("plan")).Finish("plan", "failure")
	w.expect(pull.Head(), "success")
	pull.Push(files{"app/more.tf": "resource \"terraform_data\" \"more\" {}\n"})
	pull.StartRun(jobs("plan")).Finish("plan", "failure")
	w.expect(pull.Head(), "action_required")

	held := fork("held")
	run := held.StartRun(githubtest.RunSpec{NeedsApproval: true})
	w.expect(held.Head(), "action_required", "approve")
	run.Approve()
	run.Finish("plan", "success", s.raw("tfplan"))
	w.expect(held.Head(), "success")
}

func TestPlanwardsOwnFailureConcludesTheCheck(t *testing.T) {
	s := update(t, ".")
	w := newServerScene(t, githubtest.Options{}, func(c *server.Config) { c.Review.MaxPlanBytes = 64 << 10 }, s.base)
	pull := w.open(s.head)
	w.repo.Installation.SetPermission("actions", "")
	pull.RunCI(s.raw("tfplan"))
	pull.Push(files{"n": "1"})
	w.expect(pull.Head(), "failure", "actions=read", "/planward review")
	w.repo.Installation.SetPermission("actions", "read")
	w.gh.ExpireTokens()
	pull.RunCI(s.raw("tfplan"))
	w.expect(pull.Head(), "success")

	for _, status := range []int{404, 422} {
		w.gh.Inject(githubtest.Fault{Path: "/git/trees/", Status: status, Message: "No"})
		pull.Push(files{"n": fmt.Sprint(status)})
		w.expect(pull.Head(), "failure", "get tree", "re-run")
		w.gh.Heal()
	}
	pull.RerunCheck(maintainer)
	w.expect(pull.Head(), inProgress)

	pull.RunCI(githubtest.Zip("tfplan", files{"plan.json": s.plan + strings.Repeat(" ", 1<<20)}))
	w.expect(pull.Head(), "failure", "limit")
}

func TestAReviewOutOfTimeNamesTheLimit(t *testing.T) {
	s := update(t, ".")
	w := newServerScene(t, githubtest.Options{}, func(c *server.Config) { c.Review.Timeout = time.Nanosecond }, s.base)
	w.expect(w.open(s.head).Head(), "failure", "longer than the limit of `1ns`")
}

func advisoryModeReportsAndPasses(w *scene) {
	s := rename(w, ".")
	w.start(s.base, configured("mode: advisory\n"))
	pull := w.open(s.head)
	pull.RunCI(s.raw("tfplan"))
	w.expect(pull.Head(), "success", "Advisory", "moved {")
	w.sticky(pull, "moved {")
	pull.Push(files{"n": "1"})
	pull.StartRun(jobs("plan")).Finish("plan", "failure")
	w.expect(pull.Head(), "success", "plan-missing")
}

func anotherCIsCheckRunCarriesAPlan(w *scene) {
	s := rename(w, "net")
	w.start(s.base, configured("ci_apps: [atlantis]\n"), files{workflowFile: githubtest.Deleted})
	pull := w.open(s.head)
	text, err := artifact.Text(s.pack(w, plan.Origin{Root: "net", Commit: pull.Head()}))
	if err != nil {
		w.Fatal(err)
	}
	post := func(app githubtest.App) {
		w.repo.PostCheck(githubtest.Check{App: app, Name: "plan", HeadSHA: pull.Head(), Conclusion: "success",
			Title: "t", Summary: "s", Text: text})
	}
	post(githubtest.App{ID: 8, Slug: "stranger"})
	w.expect(pull.Head(), inProgress)
	post(githubtest.App{ID: 9, Slug: "atlantis"})
	w.expect(pull.Head(), "failure", "moved {")
}

func aPullRequestCannotExcuseItself(w *scene) {
	s := rename(w, ".")
	w.start(s.base)
	pull := w.open(s.head, configured("mode: advisory\nrules: {missed-move: off}\nignore: ['**']\n"))
	pull.RunCI(s.raw("tfplan"))
	w.expect(pull.Head(), "failure", "missed-move")

	w.expect(w.open(configured("mode: enforce\nfail_no: low\n")).Head(), "failure", "planward.yml:2", "fail_on")
}

func settingsComeFromTheBaseBranchsTip(w *scene) {
	w.start()
	early := w.open(files{"n": "1"})
	w.repo.Push(githubtest.DefaultBranch, configured("mdoe: advisory\n"))
	early.Push(files{"n": "2"})
	w.expect(early.Head(), "failure", "base branch's settings are invalid")
	w.expect(w.open(configured("mode: advisory\n")).Head(), "success", "mends")
}
