package gate

import (
	"slices"

	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/words"
)

// A planJob is a job that may upload a plan.
type planJob struct {
	Job
	run  *Run
	role role
	// declared are the jobs of the workflow file that it may be; nil if that does not say.
	declared []*layout.Job
	// states are all that it uploads, if the file leaves no doubt.
	states []report.StateID
	// own are the words that set its name apart from the run's other plan jobs.
	own []string
	// wholeRun is set if it stands for a run whose jobs are not listed.
	wholeRun bool
	// delivered is set if one of its run's uploads is taken to be its own.
	delivered bool
}

// A jobIndex holds the plan jobs of a commit's runs.
type jobIndex struct {
	all      []*planJob
	byRun    map[*Run][]*planJob
	states   stateIndex
	matchers map[string]func(report.StateID) match
}

func (s Situation) indexJobs(runs []*Run) *jobIndex {
	x := &jobIndex{byRun: map[*Run][]*planJob{}, states: s.index(), matchers: map[string]func(report.StateID) match{}}
	for _, run := range runs {
		jobs := s.planJobs(run)
		names := make([]string, len(jobs))
		for i, job := range jobs {
			names[i] = job.Name
		}
		for i, own := range distinctWords(names) {
			jobs[i].own = own
		}
		x.all, x.byRun[run] = append(x.all, jobs...), jobs
	}
	return x
}

func (s Situation) planJobs(run *Run) []*planJob {
	// Where another CI plans, a run counts only if its workflow is seen to plan too.
	if run.Direct || s.Direct && !run.External && s.Workflows.planner(run) == nil {
		return nil
	}
	if len(run.Jobs) == 0 && !run.External {
		if s.Workflows.planner(run) == nil && roleByName(run.Name) == unrelated {
			return nil
		}
		return []*planJob{{Job: run.Job, run: run, role: mayUpload, wholeRun: true}}
	}
	listed := run.Jobs
	if run.External {
		listed = []Job{run.Job}
	}
	var jobs []*planJob
	for _, job := range listed {
		role, declared := s.Workflows.roleOf(run, job.Name)
		if role == unrelated {
			continue
		}
		j := &planJob{Job: job, run: run, role: role, declared: declared}
		if len(declared) == 1 && !declared[0].Open {
			j.states = declared[0].States
		}
		jobs = append(jobs, j)
	}
	return jobs
}

// distinctWords returns the words of each name that not all of the names share.
func distinctWords(names []string) [][]string {
	all, count := make([][]string, len(names)), map[string]int{}
	for i, name := range names {
		all[i] = words.Of(name)
		for _, w := range slices.Compact(slices.Sorted(slices.Values(all[i]))) {
			count[w]++
		}
	}
	for i := range all {
		all[i] = slices.Compact(slices.DeleteFunc(all[i], func(w string) bool { return count[w] == len(names) }))
	}
	return all
}

func (x *jobIndex) match(name string, state report.StateID) match {
	if x.matchers[name] == nil {
		x.matchers[name] = x.states.matcher(name)
	}
	return x.matchers[name](state)
}

// relation says whether a job plans a state: by its workflow file, or else by its name.
func (x *jobIndex) relation(j *planJob, state report.StateID) match {
	switch {
	case slices.Contains(j.states, state):
		return namesIt
	case j.states != nil, !j.mayPlan(state.Root):
		return namesAnother
	}
	return x.byName(j, state)
}

// byName goes by a job's name, or if that names no root, by its workflow's: some teams keep one for each root.
func (x *jobIndex) byName(j *planJob, state report.StateID) match {
	if m := x.match(j.Name, state); m != namesNone || j.declared != nil && !j.declared[0].Open {
		return m
	}
	return x.match(j.run.Name, state)
}

func (j *planJob) mayPlan(root string) bool {
	return j.declared == nil ||
		slices.ContainsFunc(j.declared, func(decl *layout.Job) bool { return decl.MayPlan(root) })
}

// concerns reports whether a job may upload a plan of a root, in any workspace.
func (x *jobIndex) concerns(j *planJob, root string) bool {
	anyState := report.StateID{Root: root, Workspace: anyWorkspace}
	return j.mayPlan(root) && (j.states != nil || x.byName(j, anyState) != namesAnother)
}

// of returns the jobs that point at a state, or else those that point at no
// other. Among them, jobs that speak of planning go before the rest. With a
// run, only its jobs count.
func (x *jobIndex) of(state report.StateID, run *Run) []*planJob {
	var best []*planJob
	bestRank := 0
	for _, job := range x.all {
		if run != nil && job.run != run {
			continue
		}
		rank := 2 * int(x.relation(job, state))
		if rank > 0 && namesPlanning(job.Name) {
			rank++
		}
		if rank > bestRank {
			best, bestRank = nil, rank
		}
		if rank == bestRank && rank > 0 {
			best = append(best, job)
		}
	}
	return best
}
