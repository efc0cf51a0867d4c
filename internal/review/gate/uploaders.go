package gate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/words"
)

// GitHub does not say which job made an artifact. This file works that out, and whether the job has run again since.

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

// uploaders returns those of the jobs that most likely made an upload:
// the ones whose own words its name and state repeat most.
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

// markDelivered marks the jobs that have uploaded their plan.
// First, an upload that fits only one job marks that job. Then each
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
