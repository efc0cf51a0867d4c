package gate

import (
	"slices"
	"time"

	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
)

const (
	// StartGrace is how long a workflow that should start may take to do so.
	StartGrace = 5 * time.Minute
	// ShortGrace is the wait where no workflow is seen to be due. One may
	// start all the same, such as from a file that only the base branch has.
	ShortGrace = 20 * time.Second
	// untimedGrace takes the place of both where there is no timer. A run is
	// created along with planward's own, so by then it exists or never will.
	untimedGrace = 10 * time.Second
	// listingGrace is how long GitHub may take to list the jobs that needed one
	// which has just ended.
	listingGrace = 5 * time.Second
)

// A wait is a reason not to conclude yet. It lapses at until.
type wait struct {
	until time.Time
	// concerns says of which roots it may bring a plan.
	concerns func(root string) bool
	// job is what is running, if anything is seen to.
	job *planJob
	// onlyIfLacking limits it to states that have no plan.
	onlyIfLacking bool
}

func anyRoot(string) bool { return true }

// waits lists all reasons to wait that have not lapsed.
func (a *tallyBuilder) waits() []wait {
	var all []wait
	for _, j := range a.jobs.all {
		if j.Outcome == Running && !a.finished(j) {
			concerns := func(root string) bool { return a.jobs.concerns(j, root) }
			all = append(all, wait{until: a.deadlineOf(j.run), concerns: concerns, job: j})
		}
	}
	for _, run := range a.runs {
		if run.Outcome == Running && !run.External {
			all = append(all, a.waitsForUnlistedJobs(run)...)
		}
	}
	all = append(all, a.waitsForUnstartedCI()...)
	return slices.DeleteFunc(all, func(w wait) bool { return !a.Now.Before(w.until) })
}

// finished reports whether a job has nothing left to upload, though it still runs.
func (a *tallyBuilder) finished(j *planJob) bool {
	return j.delivered && (j.wholeRun || j.states != nil && a.haveAll(j.states))
}

// endsUnnoticed reports whether no review will start when a run ends. That is
// so with no server, if the workflow that runs "planward ci" does not follow it.
func (s Situation) endsUnnoticed(run *Run) bool { return s.NoTimer && !s.Workflows.follows(run) }

func (a *tallyBuilder) deadlineOf(run *Run) time.Time {
	if a.endsUnnoticed(run) {
		return a.grace(a.Seen, untimedGrace)
	}
	return later(a.Seen, run.Started).Add(a.Settings.Deadline())
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// grace returns the end of a short wait, for something that may never happen
// and so may never send an event.
func (a *tallyBuilder) grace(from time.Time, d time.Duration) time.Time {
	if a.NoTimer {
		d = min(d, untimedGrace)
	}
	return from.Add(min(d, a.Settings.Deadline()))
}

// waitsForUnlistedJobs returns the waits for a run's jobs that GitHub does not list yet.
// It lists a job only when those that it needs have ended.
func (a *tallyBuilder) waitsForUnlistedJobs(run *Run) []wait {
	planner := a.Workflows.planner(run)
	if a.Direct && planner == nil {
		return nil
	}
	jobs, deadline := a.jobs.byRun[run], a.deadlineOf(run)
	// Until some job has shown up for a root, the run may yet bring one.
	ofPlanner := func(decl *layout.Job) bool { return decl.Workflow == planner }
	all := []wait{{until: deadline, onlyIfLacking: true, concerns: func(root string) bool {
		listed := slices.ContainsFunc(jobs, func(j *planJob) bool { return a.jobs.concerns(j, root) })
		return !listed && (planner == nil || slices.ContainsFunc(a.Workflows.JobsOf(root), ofPlanner))
	}}}
	if planner != nil && a.Workflows.isReadWhole(planner) {
		for _, decl := range a.pendingJobs(planner, jobs) {
			all = append(all, wait{until: deadline, concerns: decl.MayPlan, onlyIfLacking: len(decl.Needs) == 0})
		}
	} else if !slices.ContainsFunc(run.Jobs, func(j Job) bool { return j.Outcome == Running }) {
		// No job runs, and yet the run has not ended. Any job may be about to start.
		all = append(all,
			wait{until: deadline, concerns: anyRoot, onlyIfLacking: true},
			wait{until: a.grace(a.lastActivity(run), listingGrace), concerns: anyRoot})
	}
	return all
}

// pendingJobs returns the plan jobs of a workflow that may still join the listed ones.
func (a *tallyBuilder) pendingJobs(planner *pipeline.Workflow, listed []*planJob) []*layout.Job {
	seen, expanded := map[*layout.Job]bool{}, map[string]bool{}
	for _, j := range listed {
		for _, decl := range j.declared {
			seen[decl], expanded[decl.ID] = true, true
		}
	}
	return slices.DeleteFunc(slices.Clone(a.Workflows.Jobs), func(decl *layout.Job) bool {
		// GitHub lists a matrix all at once, so an optional job that its matrix lacks will not come.
		return decl.Workflow != planner || seen[decl] || decl.Optional && expanded[decl.ID] ||
			decl.Open && len(decl.Needs) == 0 || a.hasAllPlansOf(decl)
	})
}

// hasAllPlansOf reports whether all that a job could upload is there already.
func (a *tallyBuilder) hasAllPlansOf(decl *layout.Job) bool {
	return !decl.Open && a.haveAll(decl.States)
}

// lastActivity returns when one of a run's jobs last ended or uploaded.
func (a *tallyBuilder) lastActivity(run *Run) (last time.Time) {
	for _, j := range run.Jobs {
		last = later(last, j.Ended)
	}
	for _, u := range a.Uploads {
		if u.Run == run {
			last = later(last, u.Created)
		}
	}
	if last.After(a.Now.Add(listingGrace)) { // the clocks disagree
		return time.Time{}
	}
	return last
}

// waitsForUnstartedCI returns the waits for CI that has not shown itself.
func (a *tallyBuilder) waitsForUnstartedCI() []wait {
	external := slices.ContainsFunc(a.runs, func(r *Run) bool { return r.External })
	trusted := len(a.Settings.CIApps) > 0 && !external && (len(a.runs) == 0 || len(a.Workflows.planners) == 0)
	if !a.MergeGroup && !a.Last && (a.Direct || trusted) { // nothing tells when another CI will report
		return []wait{{until: a.Seen.Add(a.Settings.Deadline()), concerns: anyRoot, onlyIfLacking: true}}
	}
	due := a.Workflows.due(a.Runs, a.Trigger, a.Files)
	var all []wait
	if len(due) > 0 {
		until := a.grace(a.Seen, StartGrace)
		all = append(all, wait{until: until, concerns: anyRoot, onlyIfLacking: true})
		all = append(all, wait{until: until, concerns: func(root string) bool { return a.plansUnknown(due, root) }})
	}
	if len(a.runs) == 0 && (!a.MergeGroup || a.Workflows.mayPlan(a.Trigger, a.Files)) {
		all = append(all, wait{until: a.grace(a.Seen, ShortGrace), concerns: anyRoot, onlyIfLacking: true})
	}
	return all
}

// plansUnknown reports whether one of the workflows may plan a state of a root that nobody can name.
func (a *tallyBuilder) plansUnknown(workflows []*pipeline.Workflow, root string) bool {
	return slices.ContainsFunc(a.Workflows.JobsOf(root), func(decl *layout.Job) bool {
		return decl.Open && slices.Contains(workflows, decl.Workflow)
	})
}

// awaits reports whether a wait may bring the plan of a state that has none.
func (a *tallyBuilder) awaits(w wait, state report.StateID) bool {
	return w.concerns(state.Root) && (w.job == nil || w.job.states == nil || slices.Contains(w.job.states, state))
}
