package review_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/planward/planward/internal/github/githubtest"
)

var trials = flag.Uint64("trials", 16, "how many seeds TestNoPassWithoutEveryPlan plays")

// A trial is one pull request whose CI and events are played at random.
type trial struct {
	*scene
	random *rand.Rand
	pull   *githubtest.Pull
	// legs are the matrix's jobs, and affected the roots that the pull request changes.
	legs     []leg
	affected map[string]bool
	stories  map[string]story

	// delivered says, by commit and job, whether the job has uploaded a plan.
	// complete is set for a commit that has had all its plans at some moment.
	delivered map[string]map[string]bool
	complete  map[string]bool
	disturbed bool     // a re-run or an expiry may have spoilt a plan that was delivered
	steps     []func() // what CI has yet to do, for any commit
	events    []githubtest.Event
}

type leg struct{ root, env string }

func (l leg) job() string { return "plan (" + l.root + ", " + l.env + ")" }

// The ways in which a workflow can tell of its matrix, from the clearest to none.
var matrixStyles = []string{
	"strategy: {matrix: {include: [LEGS]}}\n    env: {TF_WORKSPACE: '${{ matrix.env }}'}\n    steps:\n      - PLAN\n" +
		"      - UPLOAD",
	"strategy: {matrix: {include: [LEGS]}}\n    steps:\n      - run: ./plan.sh\n      - UPLOAD",
	"strategy: {matrix: '${{ fromJSON(vars.LEGS) }}'}\n    steps:\n      - PLAN\n      - UPLOAD",
	githubtest.Deleted,
}

func (tr *trial) workflow(style string) string {
	if style == githubtest.Deleted {
		return style
	}
	var legs []string
	for _, l := range tr.legs {
		legs = append(legs, "{root: "+l.root+", env: "+l.env+"}")
	}
	return "on: pull_request\njobs:\n  lint: {steps: [{run: make}]}\n  plan:\n    " + strings.NewReplacer(
		"[LEGS]", "["+strings.Join(legs, ", ")+"]",
		"PLAN", "{run: terraform plan -out=tfplan, working-directory: '${{ matrix.root }}'}",
		"UPLOAD", "{uses: actions/upload-artifact@v4, with: {name: 'tfplan-${{ matrix.root }}-${{ matrix.env }}', "+
			"path: plan.json}}",
	).Replace(style) + "\n"
}

func (tr *trial) hasAll(commit string) bool {
	return !slices.ContainsFunc(tr.legs, func(l leg) bool {
		return tr.affected[l.root] && !tr.delivered[commit][l.job()]
	})
}

func (tr *trial) startCI() {
	names := []string{"lint"}
	for _, l := range tr.legs {
		names = append(names, l.job())
	}
	run := tr.pull.StartRun(jobs(names...))
	tr.delivered[run.HeadSHA] = map[string]bool{}
	tr.steps = append(tr.steps, func() { run.Finish("lint", []string{"success", "failure"}[tr.random.IntN(2)]) })
	for _, l := range tr.legs {
		tr.steps = append(tr.steps, func() { tr.finish(run, l) })
	}
}

func (tr *trial) finish(run *githubtest.Run, l leg) {
	if tr.random.IntN(4) > 0 {
		tr.delivered[run.HeadSHA][l.job()] = true
		tr.complete[run.HeadSHA] = tr.complete[run.HeadSHA] || tr.hasAll(run.HeadSHA)
		run.Finish(l.job(), "success", tr.stories[l.root].raw("tfplan-"+l.root+"-"+l.env))
	} else {
		run.Finish(l.job(), []string{"failure", "cancelled", "skipped", "success", "timed_out"}[tr.random.IntN(5)])
	}
	switch tr.random.IntN(10) {
	case 0:
		tr.disturbed = true
		tr.steps = append(tr.steps, func() {
			tr.elapse(2 * time.Second)
			run.Rerun(l.job())
			tr.steps = append(tr.steps, func() { tr.finish(run, l) })
		})
	case 1:
		tr.disturbed = true
		tr.steps = append(tr.steps, run.ExpireArtifacts)
	}
}

// passes reports whether planward has ever let a commit pass.
func (w *scene) passes(commit string) bool {
	return slices.ContainsFunc(w.repo.Checks(commit), func(c githubtest.Check) bool {
		return c.Conclusion == "success"
	}) ||
		slices.ContainsFunc(w.repo.Statuses(commit), func(s githubtest.Status) bool { return s.State == "success" })
}

func (tr *trial) play() {
	tr.startCI()
	for pushes := tr.random.IntN(2); ; {
		for commit := range tr.delivered {
			if tr.passes(commit) && !tr.complete[commit] {
				tr.Fatalf("the check passed with the plans %v of %v, for the roots %v", tr.delivered[commit], tr.legs,
					tr.affected)
			}
		}
		if tr.events = append(tr.events, tr.gh.Held()...); pushes+len(tr.steps)+len(tr.events) == 0 {
			if tr.settle(); len(tr.gh.Held()) == 0 { // the rest are planward's own
				return
			}
		}
		switch choice := tr.random.IntN(12); {
		case choice == 0 && pushes > 0:
			pushes--
			tr.pull.Push(files{"push": fmt.Sprint(pushes)})
			tr.startCI()
		case choice < 3 && len(tr.steps) > 0:
			i := tr.random.IntN(len(tr.steps))
			step := tr.steps[i]
			tr.steps = slices.Delete(tr.steps, i, i+1)
			step()
		case choice == 3:
			tr.settle()
		case len(tr.events) > 0:
			i := tr.random.IntN(len(tr.events))
			if tr.gh.Deliver(tr.events[i]); choice > 4 {
				tr.events = slices.Delete(tr.events, i, i+1)
			}
		}
	}
}

// Over random matrices, outcomes, re-runs, expiries and pushes, with events in
// any order and repeated, the check never passes on a commit unless every plan
// job of an affected root has delivered a plan of it. It ends concluded, with one comment.
func TestNoPassWithoutEveryPlan(t *testing.T) {
	t.Parallel()
	stories := map[string]story{"app": update(t, "app"), "net": mended(t, "net")}
	for seed := range *trials {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			w := &scene{T: t, gh: githubtest.New(githubtest.Options{NoRateLimits: true})}
			t.Cleanup(w.gh.Close)
			if seed%3 > 0 {
				w.serve()
			}
			tr := &trial{
				scene: w, random: rand.New(rand.NewPCG(seed, 0)), stories: stories, affected: map[string]bool{},
				delivered: map[string]map[string]bool{}, complete: map[string]bool{},
			}
			base, change := files{}, files{}
			for i, root := range []string{"app", "net"} {
				for _, env := range []string{"dev", "test", "prod"}[:1+tr.random.IntN(3-i)] {
					tr.legs = append(tr.legs, leg{root, env})
				}
				if tr.affected[root] = i == 0 || tr.random.IntN(2) == 0; tr.affected[root] {
					base, change = join(base, stories[root].base), join(change, stories[root].head)
				} else {
					base = join(base, stories[root].head)
				}
			}
			w.start(base, files{workflowFile: tr.workflow(matrixStyles[seed%uint64(len(matrixStyles))])})
			w.gh.Hold(true)
			tr.pull = w.open(change)
			tr.play()

			w.elapse(time.Minute)
			w.settle()
			head := tr.pull.Head()
			switch {
			case !tr.hasAll(head):
				w.expect(head, "failure", "plan-missing")
			case tr.disturbed:
				if w.check(head).Conclusion == inProgress {
					t.Fatal("the check has not concluded")
				}
			default:
				w.expect(head, "success")
			}
			w.sticky(tr.pull, head[:7], "!stale")
		})
	}
}
