package gate

import (
	"slices"
	"strings"
	"time"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/report"
)

// A Situation is all that decides whether a commit's plans are there.
type Situation struct {
	layout.Change
	Trigger
	Delivery
	CI
	Workflows Workflows
	// Expected are the states whose inputs have changed. Their roots are the affected ones.
	Expected []layout.Expectation
	// Version tells one content of a file at the head commit from another.
	Version func(file string) string
	// Seen is when planward first saw the commit.
	Seen, Now time.Time
}

// A Tally sets the plans that have come against those that should.
type Tally struct {
	Expected int
	Plans    []StatePlan
	// Waiting lists the states whose plans may yet come, until Deadline.
	Waiting  []report.StateID
	Deadline time.Time
	// Busy reports whether a job is seen to be making one of those. If not, a
	// run or a job is about to start or to end.
	Busy    bool
	Missing []rules.MissingPlan
	// Attempted reports whether CI saved anything as a plan, or a job that is
	// meant for planning an affected root has failed.
	Attempted bool
}

// Complete reports whether every expected plan is there.
func (t Tally) Complete() bool { return len(t.Waiting)+len(t.Missing) == 0 }

// A tallyBuilder holds what is known while a [Tally] is made.
type tallyBuilder struct {
	Situation
	runs       []*Run // without the unrelated ones
	jobs       *jobIndex
	plans      []StatePlan
	unassigned []unassigned
	// planned holds each state that has a plan, and plannedRoots their roots.
	planned      map[report.StateID]bool
	plannedRoots map[string]bool
	// changed holds the changed inputs of each affected root, and roots those roots in order.
	changed  map[string][]string
	roots    []string
	reported map[*Upload]bool // the unassigned uploads that a missing plan names

	tally Tally
}

// Tally finds out which plans are there, awaited or missing:
//
//  1. It assigns each upload to its state, and to the job that made it.
//  2. Each expected state without a plan is awaited if a job may still bring
//     one, and is missing otherwise.
//  3. So is the plan of each job that may plan an affected root and has not
//     uploaded. This finds the workspaces that no file lists.
//  4. An upload that counts for no state is reported as a missing plan too,
//     since it may hide a loss.
func (s Situation) Tally() Tally {
	a := &tallyBuilder{
		Situation: s, runs: slices.DeleteFunc(slices.Clone(s.Runs), s.isUnrelated),
		planned: map[report.StateID]bool{}, plannedRoots: map[string]bool{},
		changed: map[string][]string{}, reported: map[*Upload]bool{},
	}
	a.Expected = slices.DeleteFunc(slices.Clone(s.Expected), s.plannedElsewhere)
	for _, e := range a.Expected {
		if a.changed[e.Root] == nil {
			a.roots = append(a.roots, e.Root)
		}
		a.changed[e.Root] = append(a.changed[e.Root], e.Files...)
	}
	a.jobs = s.indexJobs(a.runs)
	a.assignPlans()
	a.jobs.markDelivered(s.Uploads)
	for _, c := range a.plans {
		workspace, _, _ := strings.Cut(c.Workspace, layout.VariantMark)
		a.planned[c.Found], a.plannedRoots[c.Root] = true, true
		a.planned[c.StateID], a.planned[report.StateID{Root: c.Root, Workspace: workspace}] = true, true
	}
	a.tally = Tally{Expected: len(a.Expected), Plans: a.plans}
	a.tally.Attempted = len(s.Uploads) > 0 || slices.ContainsFunc(a.jobs.all, a.attempted)

	waits := a.waits()
	a.accountForStates(waits)
	a.accountForJobs(waits)
	a.accountForUnassigned()
	return a.tally
}

// isUnrelated reports whether a run can be left out. With no server that
// includes a run that is not seen to plan and that the review workflow does not follow.
func (s Situation) isUnrelated(run *Run) bool {
	return s.Workflows.IsUnrelated(run) || s.endsUnnoticed(run) && s.Workflows.planner(run) == nil
}

// plannedElsewhere reports whether a state is planned on pull requests only, and this is a merge group.
func (s Situation) plannedElsewhere(e layout.Expectation) bool {
	state := s.Workflows.State(e.StateID)
	return s.MergeGroup && state != nil && len(state.Jobs) > 0 &&
		!slices.ContainsFunc(state.Jobs, func(j *layout.Job) bool { return s.starts(j.Workflow, s.Files) })
}

func (a *tallyBuilder) attempted(j *planJob) bool {
	excused := j.Outcome == Skipped || j.Outcome == Succeeded && j.role != mustUpload
	return (j.declared != nil || namesPlanning(j.Name)) && !excused &&
		slices.ContainsFunc(a.roots, func(root string) bool { return a.jobs.concerns(j, root) })
}

// has reports whether a state has its plan. Where no workspace is known, any
// plan of the root counts; its jobs then tell whether more must come.
func (a *tallyBuilder) has(state report.StateID) bool {
	return a.planned[state] ||
		state.Workspace == "" && a.plannedRoots[state.Root] && len(a.Workflows.StatesOf(state.Root)) < 2
}

// haveAll reports whether all of the states that are of an affected root have their plans.
func (a *tallyBuilder) haveAll(states []report.StateID) bool {
	return !slices.ContainsFunc(states, a.lacks)
}

func (a *tallyBuilder) lacks(state report.StateID) bool {
	return a.changed[state.Root] != nil && !a.has(state)
}

func (a *tallyBuilder) waitFor(w wait) {
	a.tally.Deadline = later(a.tally.Deadline, w.until)
	a.tally.Busy = a.tally.Busy || w.job != nil && !w.job.delivered
}

func (a *tallyBuilder) accountForStates(waits []wait) {
	for _, e := range a.Expected {
		if a.has(e.StateID) {
			continue
		}
		awaited := false
		if !a.hasUnreadablePlan(e.StateID) {
			for _, w := range waits {
				if a.awaits(w, e.StateID) {
					a.waitFor(w)
					awaited = true
				}
			}
		}
		if awaited {
			a.tally.Waiting = append(a.tally.Waiting, e.StateID)
			continue
		}
		m := a.whyMissing(e.StateID, a.jobs.of(e.StateID, nil))
		if st, ok := a.unassignedFor(e.StateID); ok {
			m, a.reported[st.Upload] = a.whyUnusable(st, e.StateID), true
		}
		m.Inputs = a.digest(e.Files)
		a.tally.Missing = append(a.tally.Missing, m)
	}
}

// accountForJobs waits for the jobs that may bring more plans of the affected
// roots, and names those that have ended without one.
func (a *tallyBuilder) accountForJobs(waits []wait) {
	waiting, missing := map[string]bool{}, map[string]bool{}
	for _, state := range a.tally.Waiting {
		waiting[state.Root] = true
	}
	for _, m := range a.tally.Missing {
		missing[m.Root] = true
	}
	awaited := map[*planJob]bool{}
	for _, w := range waits {
		awaited[w.job] = true
		// A root that lacks a plan for good fails whatever else comes.
		i := slices.IndexFunc(a.roots, func(root string) bool { return !missing[root] && w.concerns(root) })
		if w.onlyIfLacking || i < 0 {
			continue
		}
		a.waitFor(w)
		if !slices.ContainsFunc(a.roots[i:], func(root string) bool { return waiting[root] && w.concerns(root) }) {
			waiting[a.roots[i]] = true
			a.tally.Waiting = append(a.tally.Waiting, a.stateOf(w.job, a.roots[i]))
			a.tally.Expected++
		}
	}
	named := map[report.StateID]bool{}
	for _, j := range a.jobs.all {
		roots := slices.DeleteFunc(slices.Clone(a.roots), func(root string) bool { return !a.jobs.concerns(j, root) })
		unsettled := slices.ContainsFunc(roots, func(root string) bool { return waiting[root] || missing[root] })
		if len(roots) == 0 || awaited[j] || unsettled || !a.failedToUpload(j) {
			continue
		}
		var state report.StateID
		var files []string
		for _, root := range roots {
			files = append(files, a.changed[root]...)
		}
		if len(roots) == 1 || j.states != nil {
			state = a.stateOf(j, roots[0])
		}
		if m := a.whyMissing(state, []*planJob{j}); !named[state] || state.Root == "" {
			named[state], m.Inputs = true, a.digest(files)
			a.tally.Missing = append(a.tally.Missing, m)
		}
	}
}

// stateOf names the plan that is wanted from a job, which may be nil.
func (a *tallyBuilder) stateOf(j *planJob, root string) report.StateID {
	if j == nil {
		return report.StateID{Root: root}
	}
	if i := slices.IndexFunc(j.states, a.lacks); i >= 0 {
		return j.states[i]
	}
	return report.StateID{Root: root, Workspace: variantName(j.own, root)}
}

// failedToUpload reports whether a job that is not awaited has failed to bring a plan.
func (a *tallyBuilder) failedToUpload(j *planJob) bool {
	switch {
	case j.role == mayUpload && (j.Outcome == Succeeded || j.Outcome == Skipped):
		return false
	case j.states != nil:
		return !a.haveAll(j.states)
	}
	// A commit may have several runs of one workflow, such as for a push and for
	// its pull request. A plan from any of them will do.
	return !slices.ContainsFunc(a.jobs.all, func(other *planJob) bool {
		return other.delivered && other.run.File == j.run.File && (other.Name == j.Name || j.wholeRun || other.wholeRun)
	})
}

func (a *tallyBuilder) accountForUnassigned() {
	for _, st := range a.unassigned {
		if !a.reported[st.Upload] && len(a.tally.Waiting) == 0 && !a.hidesNothing(st) {
			m := a.whyUnusable(st, report.StateID{})
			m.Inputs = a.digest(a.Files)
			a.tally.Missing = append(a.tally.Missing, m)
		}
	}
}
