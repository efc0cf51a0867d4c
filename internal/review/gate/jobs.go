package gate

import (
	"cmp"
	"slices"
	"strings"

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
	wholeRun := report.StateID{Root: root, Workspace: anyWorkspace}
	return j.mayPlan(root) && (j.states != nil || x.byName(j, wholeRun) != namesAnother)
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

// outdates reports whether a job has been started again since an upload, and
// has not succeeded. GitHub keeps the earlier attempt's artifact.
func (j *planJob) outdates(u *Upload) bool {
	started := j.Started
	if started.IsZero() {
		started = j.run.Started
	}
	return j.run.Repeated && j.Outcome != Succeeded && !u.Created.After(started)
}

// isOutdated reports whether every job that may have made an upload outdates it.
func (x *jobIndex) isOutdated(u *Upload, state report.StateID) bool {
	if !u.Run.Repeated {
		return false
	}
	jobs := x.of(state, u.Run)
	if uploaders := x.uploaders(u, jobs); len(uploaders) > 0 {
		jobs = uploaders
	}
	return len(jobs) > 0 && !slices.ContainsFunc(jobs, func(j *planJob) bool { return !j.outdates(u) })
}

// replaced reports whether a later attempt has made an upload again for the
// same state, under a name that differs only in its numbers. The names cannot
// settle that, since us-east-1 and us-east-2 differ so too: every job that may
// have made the old one must also have run since, and succeeded.
func (x *jobIndex) replaced(old *Upload, by StatePlan) bool {
	if old.Run != by.Run || !old.Run.Repeated || len(old.Run.Jobs) == 0 || !by.Created.After(old.Created) ||
		!slices.Equal(unnumbered(old.Name), unnumbered(by.Name)) {
		return false
	}
	jobs := x.of(by.StateID, old.Run)
	return len(jobs) > 0 && !slices.ContainsFunc(jobs, func(job *planJob) bool {
		return job.Outcome != Succeeded || !job.Started.After(old.Created)
	})
}

func unnumbered(name string) []string {
	return slices.DeleteFunc(words.Of(name), func(w string) bool { return strings.Trim(w, "0123456789") == "" })
}

// uploaders returns those of the jobs that most likely made an upload, which
// GitHub does not say: the ones whose own words its name and state repeat most.
func (x *jobIndex) uploaders(u *Upload, jobs []*planJob) []*planJob {
	said := words.Of(u.Name + " " + u.Found.String())
	var best []*planJob
	bestScore := 0
	for _, j := range jobs {
		if j.run != u.Run || u.Found.Root != "" && !x.concerns(j, u.Found.Root) {
			continue
		}
		score := 0
		for _, w := range j.own {
			if slices.Contains(said, w) && !isPlanWord(w) {
				score++
			}
		}
		if slices.Contains(j.states, u.Found) {
			score += len(said)
		}
		if score > bestScore {
			best, bestScore = nil, score
		}
		if score == bestScore {
			best = append(best, j)
		}
	}
	return best
}

// markDelivered marks the jobs that have uploaded their plan, which GitHub does
// not say. First, an upload that fits only one job marks that job. Then each
// other artifact marks the likeliest of its jobs that is not marked yet.
func (x *jobIndex) markDelivered(uploads []*Upload) {
	type artifact struct {
		run  *Run
		name string
	}
	var unclear [][]*planJob
	counted := map[artifact]bool{}
	for _, u := range uploads {
		uploaders := x.uploaders(u, x.byRun[u.Run])
		certain := len(uploaders) == 1
		switch uploaders = slices.DeleteFunc(uploaders, func(j *planJob) bool { return j.outdates(u) }); {
		case u.Binary || len(uploaders) == 0:
		case certain:
			uploaders[0].delivered = true
		case !counted[artifact{u.Run, u.Artifact}]:
			counted[artifact{u.Run, u.Artifact}], unclear = true, append(unclear, uploaders)
		}
	}
	for _, uploaders := range unclear {
		slices.SortStableFunc(uploaders, func(a, b *planJob) int {
			return cmp.Or(cmp.Compare(b.likelihood(), a.likelihood()), cmp.Compare(b.Outcome, a.Outcome))
		})
		// A job that succeeded may have uploaded twice, so a second upload never marks one that failed.
		first := uploaders[0]
		for _, j := range uploaders {
			if !j.delivered && j.likelihood() == first.likelihood() &&
				(j.Outcome == Succeeded || first.Outcome != Succeeded) {
				j.delivered = true
				break
			}
		}
	}
}

// likelihood ranks jobs by how surely they upload a plan.
func (j *planJob) likelihood() int {
	if namesPlanning(j.Name) {
		return 2*int(j.role) + 1
	}
	return 2 * int(j.role)
}
