package review_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/review/gate"
)

var queueWorkflow = files{workflowFile: strings.Replace(workflow, "pull_request", "pull_request, merge_group", 1)}

func aMergeGroupWithoutPlansTakesItsPullRequestsVerdicts(w *scene) {
	app, net := update(w, "app"), rename(w, "net")
	w.start(app.base, net.base)
	good, bad := w.open(app.head), w.open(net.head)
	good.RunCI(app.raw("tfplan"))
	bad.RunCI(net.raw("tfplan"))
	w.settle()
	calls := w.callsDuring(func() {
		w.expect(w.repo.Enqueue(good).SHA, "success", "no plans of its own", "#1")
		w.expect(w.repo.Enqueue(bad, good).SHA, "failure", "no plans of its own", "not passed on `#2`")
	})
	for _, operation := range writes(calls) {
		if !strings.Contains(operation, "check-runs") && !strings.Contains(operation, "statuses") {
			w.Errorf("a merge group caused %s", operation)
		}
	}
}

func TestAMergeGroupDoesNotWaitLongForAPullRequest(t *testing.T) {
	s := update(t, ".")
	w := newScene(t, s.base)
	w.gh.Hold(true)
	pull := w.open(s.head)
	w.gh.Hold(false)
	group := w.repo.Enqueue(pull)
	w.expect(group.SHA, inProgress, "#1")
	w.expect(pull.Head(), inProgress) // its own event was lost
	w.elapse(gate.ShortGrace)
	w.await("the deadline", func() bool { return w.repo.Check(group.SHA).Conclusion != "" })
	w.expect(group.SHA, "failure", "none yet on `#1`")
}

func aMergeGroupWithPlansIsJudgedByThem(w *scene) {
	s := rename(w, "net")
	w.start(s.base, queueWorkflow)
	pull := w.open(s.head)
	pull.RunCI(s.raw("tfplan"))
	w.obeyed(pull, maintainer, "/planward accept missed-move local_file.config it is only a file")

	group := w.repo.Enqueue(pull)
	w.expect(group.SHA, inProgress)
	run := group.StartRun(jobs("plan"))
	run.Finish("plan", "success", s.raw("tfplan"))
	w.expect(group.SHA, "success", "own plans", "it is only a file")

	run.Rerun()
	run.Finish("plan", "success", githubtest.Zip("tfplan", files{"plan.json": "{"}))
	w.expect(group.SHA, "failure", "unreadable")
}

func TestAMergeGroupWaitsForAWorkflowThatMayPlanUnseen(t *testing.T) {
	s := update(t, ".")
	w := newScene(t, s.base,
		files{workflowFile: "on: [pull_request, merge_group]\njobs: {x: {steps: [{uses: acme/ci@v1}]}}\n"})
	pull := w.open(s.head)
	pull.RunCI(s.raw("tfplan"))
	w.expect(pull.Head(), "success")
	group := w.repo.Enqueue(pull)
	w.expect(group.SHA, inProgress)
	run := group.StartRun(jobs("plan"))
	run.Finish("plan", "success")
	w.expect(group.SHA, "success", "no plans of its own")

	// A later plan is reviewed even if its event does not name the queue's branch.
	w.gh.Hold(true)
	run.Rerun()
	run.Finish("plan", "success", githubtest.Zip("tfplan", files{"plan.json": "{"}))
	for _, event := range w.gh.Held() {
		event.Body = bytes.ReplaceAll(event.Body, []byte("gh-readonly-queue/"), nil)
		w.gh.Deliver(event)
	}
	w.expect(group.SHA, "failure", "unreadable")
}

func aDocumentationChangeBehindADestroyPasses(w *scene) {
	s := destroy(w, "app")
	w.start(s.base, queueWorkflow, configured(strict))
	first, second := w.open(s.head), w.open(files{"README.md": "More\n"})
	first.RunCI(s.raw("tfplan"))
	planned := func(group *githubtest.MergeGroup) string {
		group.StartRun(jobs("plan")).Finish("plan", "success", s.raw("tfplan"))
		return group.SHA
	}
	w.expect(planned(w.repo.Enqueue(first, second)), "failure", "destroy", "!plan-behind-base")

	w.obeyed(first, maintainer, w.pasted(first, "the file is unused"))
	w.expect(planned(w.repo.Enqueue(first, second)), "success", "the file is unused")
	w.expect(planned(w.repo.EnqueueRebased(first, second)), "success", "the file is unused")
}

func anEntryNeedsOnlyItsOwnPlans(w *scene) {
	net, app := rename(w, "net"), update(w, "app")
	w.start(net.base, app.base, queueWorkflow)
	first, second := w.open(net.head), w.open(app.head)
	first.RunCI(net.raw("tfplan"))
	w.obeyed(first, maintainer, w.pasted(first, "only a file"))
	group := w.repo.Enqueue(first, second)
	group.StartRun(jobs("plan")).Finish("plan", "success", app.raw("tfplan"))
	w.expect(group.SHA, "success", "own plans")
}

func aMergeGroupWhosePlanFailsIsBlocked(w *scene) {
	s := update(w, "app")
	w.start(s.base, queueWorkflow)
	pull := w.open(s.head)
	pull.RunCI(s.raw("tfplan"))
	w.expect(pull.Head(), "success")
	group := w.repo.Enqueue(pull)
	group.StartRun(jobs("plan")).Finish("plan", "failure")
	w.expect(group.SHA, "failure", "`plan` failed")
}

func TestAnEntryAheadMayMergeWhileTheNextIsPlanned(t *testing.T) {
	s := destroy(t, "app")
	w := newScene(t, s.base, queueWorkflow, configured(strict))
	first, second := w.open(s.head), w.open(files{"README.md": "More\n"})
	first.RunCI(s.raw("tfplan"))
	w.obeyed(first, maintainer, w.pasted(first, "the file is unused"))
	group := w.repo.EnqueueRebased(first, second)
	run := group.StartRun(jobs("plan"))
	w.settle()
	first.LeaveQueue()
	run.Finish("plan", "success", s.raw("tfplan"))
	w.expect(group.SHA, "success", "the file is unused")
}
