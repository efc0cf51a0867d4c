package gate

import (
	"slices"
	"strings"
	"time"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/artifact"
	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/words"
)

// An Outcome is how a run or a job stands.
type Outcome int

// The outcomes, from the one that best explains a missing plan to the least.
const (
	Running Outcome = iota + 1
	Unapproved
	Failed
	Cancelled
	Skipped
	Succeeded
)

// A Job is the latest attempt of one job.
type Job struct {
	Name    string
	Outcome Outcome
	Started time.Time
	URL     string
}

// A Run is the latest attempt of a workflow run, or another CI's check run.
type Run struct {
	Job             // the run as a whole
	File     string // its workflow; empty if unknown
	External bool   // it is another CI's
	Repeated bool   // this is not its first attempt
	Jobs     []Job  // empty unless they were needed
}

// An Upload is one plan that CI saved, or something in a plan's place that
// cannot be used.
type Upload struct {
	// Entry's Plan is nil unless it could be read. Its Name is always set.
	artifact.Entry
	Run     *Run
	Created time.Time
	// Declared is the state that pack or the action named. Either part may be empty.
	Declared report.StateID

	// Fault is zero for a usable plan.
	Fault  rules.Absence
	Detail report.Text
	// Binary marks a plan in Terraform's own format. Workflows keep one for
	// the apply job, so it is a fault only where a plan is wanting.
	Binary bool
}

// CI is all that CI has done for one commit.
type CI struct {
	Runs    []*Run
	Uploads []*Upload
}

// Workflows are a repository's workflows, sorted by whether they upload plans.
type Workflows struct {
	Planners []*pipeline.Workflow
	others   []*pipeline.Workflow
}

// SortWorkflows finds the workflows that are seen to upload a plan, or that
// call another repository's workflow whose name speaks of planning.
func SortWorkflows(set *pipeline.Set, s settings.Settings) Workflows {
	var sorted Workflows
	for _, w := range set.Workflows {
		if slices.ContainsFunc(w.Jobs, func(j *pipeline.Job) bool { return uploadsPlan(j, s) }) {
			sorted.Planners = append(sorted.Planners, w)
		} else {
			sorted.others = append(sorted.others, w)
		}
	}
	return sorted
}

func uploadsPlan(j *pipeline.Job, s settings.Settings) bool {
	plans := slices.ContainsFunc(j.Commands, func(c *pipeline.Command) bool { return c.Verb == "plan" })
	return len(j.Packs) > 0 || speaksOfPlans(j.Calls) || slices.ContainsFunc(j.Uploads, func(a pipeline.Artifact) bool {
		return s.TakesArtifact(pipeline.Pattern(a.Name)) || plans && !pipeline.Known(a.Name)
	})
}

func speaksOfPlans(name string) bool {
	return slices.ContainsFunc(words.Of(name), func(w string) bool {
		return strings.HasPrefix(w, "plan") || slices.Contains([]string{"tfplan", "tf", "terraform", "terragrunt", "tofu", "opentofu"}, w)
	})
}

func (r *Run) isOf(w *pipeline.Workflow) bool {
	file, _, _ := strings.Cut(r.File, "@")
	return !r.External && (file == w.File || file == "" && r.Name == w.Name)
}

// Bystander reports whether a run is of a workflow that uploads no plan, in a
// repository where another does. Nobody waits for such a run.
func (w Workflows) Bystander(r *Run) bool {
	return len(w.Planners) > 0 && slices.ContainsFunc(w.others, r.isOf)
}

// unseen reports whether a run is of a workflow that the head commit lacks,
// such as one of the base branch or of the organisation.
func (w Workflows) unseen(r *Run) bool {
	return !r.External && !slices.ContainsFunc(w.Planners, r.isOf) && !slices.ContainsFunc(w.others, r.isOf)
}

// due reports whether a workflow that uploads plans should start for the
// change and has no run yet.
func (w Workflows) due(runs []*Run, t Trigger, files []string) bool {
	if slices.ContainsFunc(runs, w.unseen) {
		return false // that run may be the one
	}
	return slices.ContainsFunc(w.Planners, func(planner *pipeline.Workflow) bool {
		return t.starts(planner, files) && !slices.ContainsFunc(runs, func(r *Run) bool { return r.isOf(planner) })
	})
}

// mayPlan reports whether a workflow that could upload plans unseen should
// start for the change, in a repository where none is seen to.
func (w Workflows) mayPlan(t Trigger, files []string) bool {
	return len(w.Planners) == 0 && slices.ContainsFunc(w.others, func(other *pipeline.Workflow) bool { return t.starts(other, files) })
}

// A Trigger is what asks for the review, and so for CI.
type Trigger struct {
	MergeGroup bool
	BaseBranch string
	HeadBranch string
	Fork       bool
	Conflicts  bool
}

func (t Trigger) starts(w *pipeline.Workflow, files []string) bool {
	return slices.ContainsFunc(w.Triggers, func(on pipeline.Trigger) bool {
		switch on.Event {
		case "merge_group":
			return t.MergeGroup && on.RunsOn(t.BaseBranch)
		case "pull_request":
			return !t.MergeGroup && !t.Conflicts && on.RunsOn(t.BaseBranch) && on.RunsFor(files)
		case "pull_request_target":
			return !t.MergeGroup && on.RunsOn(t.BaseBranch) && on.RunsFor(files)
		case "push":
			return !t.Fork && on.RunsOn(t.HeadBranch) && on.RunsFor(files)
		}
		return false
	})
}

// A jobIndex finds the jobs that may make a state's plan.
type jobIndex struct {
	states   stateIndex
	matchers map[string]func(report.StateID) match
}

func (x *jobIndex) match(name string, state report.StateID) match {
	if x.matchers[name] == nil {
		x.matchers[name] = x.states.matcher(name)
	}
	return x.matchers[name](state)
}

// of returns the jobs whose names point at the state, or else those that name
// no other. Among them, jobs that speak of planning go before the rest.
func (x *jobIndex) of(state report.StateID, runs ...*Run) []Job {
	var best []Job
	bestRank := 0
	for _, run := range runs {
		jobs := run.Jobs
		if len(jobs) == 0 {
			jobs = []Job{run.Job}
		}
		for _, job := range jobs {
			rank := 2 * int(x.match(job.Name, state))
			if rank > 0 && slices.ContainsFunc(words.Of(job.Name), func(w string) bool { return strings.Contains(w, "plan") }) {
				rank++
			}
			if rank > bestRank {
				best, bestRank = nil, rank
			}
			if rank == bestRank && rank > 0 {
				best = append(best, job)
			}
		}
	}
	return best
}

// overtaken reports whether the job that made an upload has been started
// again since, and has not succeeded. GitHub keeps the earlier artifact, and
// does not say which job made it.
func (x *jobIndex) overtaken(u *Upload, state report.StateID) bool {
	if !u.Run.Repeated {
		return false
	}
	jobs := x.of(state, u.Run)
	return len(jobs) > 0 && !slices.ContainsFunc(jobs, func(job Job) bool {
		started := job.Started
		if started.IsZero() {
			started = u.Run.Started
		}
		return job.Outcome == Succeeded || u.Created.After(started)
	})
}

// replaced reports whether a later attempt has made an upload again for the
// same state, under a name that differs only in its numbers. The names cannot
// settle that, since us-east-1 and us-east-2 differ so too: every job that may
// have made the old one must also have run since, and succeeded.
func (x *jobIndex) replaced(old *Upload, by Credit) bool {
	if old.Run != by.Run || !old.Run.Repeated || len(old.Run.Jobs) == 0 || !by.Created.After(old.Created) ||
		!slices.Equal(unnumbered(old.Name), unnumbered(by.Name)) {
		return false
	}
	jobs := x.of(by.StateID, old.Run)
	return len(jobs) > 0 && !slices.ContainsFunc(jobs, func(job Job) bool {
		return job.Outcome != Succeeded || !job.Started.After(old.Created)
	})
}

func unnumbered(name string) []string {
	return slices.DeleteFunc(words.Of(name), func(w string) bool { return strings.Trim(w, "0123456789") == "" })
}
