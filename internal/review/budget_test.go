package review_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/github/githubtest/conform"
	"github.com/planward/planward/internal/server/servertest"
	"github.com/planward/planward/internal/testenv"
)

// The calls are those of a rename without its block, whose only event comes after its plan.
func TestTheCallsOfAFirstReview(t *testing.T) {
	t.Parallel()
	for name, workflow := range map[string]string{"with a workflow file": workflow, "without": githubtest.Deleted} {
		t.Run(name, func(t *testing.T) {
			s := rename(t, ".")
			w := newScene(t, s.base, files{workflowFile: workflow})
			w.open(s.head).RunCI(s.raw("tfplan")) // fetches the token, the base and the blobs
			w.settle()
			w.elapse(time.Minute)
			w.gh.Hold(true)
			pull := w.open(s.head, files{"n": "2"})
			pull.RunCI(s.raw("tfplan"))
			events := w.gh.Held()
			var got []string
			for _, call := range w.callsDuring(func() { w.gh.Deliver(events[len(events)-1]) }) {
				got = append(got, strings.Replace(call.Operation, "/repos/{owner}/{repo}/", "", 1))
			}
			want := []string{
				"GET pulls/{pull_number}",
				"GET compare/{basehead}",
				"GET git/trees/{tree_sha}",
				"GET actions/runs",
				"GET actions/runs/{run_id}/artifacts",
				"GET actions/artifacts/{artifact_id}/{archive_format}",
				"GET storage",
				"GET pulls/{pull_number}", // is the head still the same?
				"POST check-runs",
				"POST issues/{issue_number}/comments",
				"GET pulls/{pull_number}",
				"POST pulls/{pull_number}/reviews",
			}
			if workflow == githubtest.Deleted { // then only the run's jobs tell whether a plan is missing
				want = slices.Insert(want, 7, "GET actions/runs/{run_id}/jobs")
			}
			testenv.Equal(t, got, want)
			w.sticky(pull, "moved {")
		})
	}
}

func TestANewDatabaseFindsWhatWasPublished(t *testing.T) {
	t.Parallel()
	s, w := rename(t, "."), &scene{T: t, gh: conform.New(t, githubtest.Options{})}
	lost, err := servertest.Start(t.Context(), w.gh)
	testenv.Must(t, err)
	w.server = lost
	w.start(s.base)
	w.elapse(time.Minute)
	pull := w.open(s.head)
	waiting := w.expect(pull.Head(), inProgress)
	testenv.Must(t, lost.Close())

	w.elapse(time.Minute)
	w.serve()
	pull.RunCI(s.raw("tfplan"))
	testenv.Equal(t, w.expect(pull.Head(), "failure").ID, waiting.ID)
	w.sticky(pull, "moved {")
}

func TestUnrelatedJobsCostAlmostNothing(t *testing.T) {
	t.Parallel()
	const declared = "on: [pull_request, push]\njobs:\n  shard:\n    strategy: {matrix: {n: " +
		"'${{ fromJSON(vars.N) }}'}}\n" +
		"    steps: [{run: make}]\n"
	for name, test := range map[string]struct {
		workflow, job string
		oneRun, early bool // all jobs are of one run; they end before the plan's
	}{
		"a run for each":           {declared, "shard (%d)", false, false},
		"one run":                  {declared, "shard (%d)", true, false},
		"while the plan is made":   {declared, "shard (%d)", false, true},
		"names that nothing gives": {declared, "job %d", true, false},
		"a workflow that is gone":  {githubtest.Deleted, "unit tests %d", true, false},
	} {
		t.Run(name, func(t *testing.T) {
			s := update(t, "app")
			w := newScene(t, s.base, files{".github/workflows/ci.yml": test.workflow})
			pull := w.open(s.head)
			plan := pull.StartRun(jobs("plan"))
			if !test.early {
				plan.Finish("plan", "success", s.raw("tfplan"))
			}
			var names []string
			for i := range 20 {
				names = append(names, fmt.Sprintf(test.job, i))
			}
			onMain := func(spec githubtest.RunSpec) *githubtest.Run {
				return w.repo.StartRun(githubtest.DefaultBranch, spec)
			}
			calls := w.callsDuring(func() {
				for _, start := range []func(githubtest.RunSpec) *githubtest.Run{pull.StartRun, onMain} {
					for batch := range slices.Chunk(names, map[bool]int{true: len(names), false: 1}[test.oneRun]) {
						run := start(githubtest.RunSpec{Workflow: "ci.yml", Jobs: batch})
						for _, job := range batch {
							w.settle() // so that no two events share a review
							run.Finish(job, "success")
						}
					}
				}
			})
			counted := slices.DeleteFunc(slices.Clone(calls), func(c githubtest.Call) bool { return !c.Counted() })
			if t.Logf("forty jobs cost %d calls, %d of them counted", len(calls), len(counted)); len(counted) > 20 {
				t.Errorf("want at most 20 counted calls: %v", counted)
			}
			if test.early {
				plan.Finish("plan", "success", s.raw("tfplan"))
			}
			w.expect(pull.Head(), "success")
		})
	}
}

func TestJobsOfABranchWithNoPullRequestCostNothing(t *testing.T) {
	w := newScene(t)
	w.repo.Push("release", files{"n": "1"})
	calls := w.callsDuring(func() { w.repo.StartRun("release", jobs("unit tests")).Finish("unit tests", "success") })
	if slices.ContainsFunc(calls, func(c githubtest.Call) bool { return c.Installation != 0 }) {
		t.Errorf("made the calls %v", calls)
	}
}

func TestAForksBranchMayHaveTheDefaultBranchsName(t *testing.T) {
	s := rename(t, "app")
	w := newScene(t, s.base)
	w.gh.Hold(true)
	pull := w.repo.OpenPull(githubtest.PullSpec{Author: "stranger", Fork: true, Branch: githubtest.DefaultBranch,
		Files: s.head})
	w.gh.Hold(false)
	pull.RunCI(s.raw("tfplan"))
	w.expect(pull.Head(), "failure", "missed-move", "!plan-missing")
}
