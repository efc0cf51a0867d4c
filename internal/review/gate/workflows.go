package gate

import (
	"cmp"
	"slices"
	"strings"

	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
)

// Workflows are a repository's workflows, sorted by whether they upload plans.
type Workflows struct {
	*layout.Layout
	planners []*pipeline.Workflow
	// others are seen to upload none. One that could not be read whole is in neither list.
	others []*pipeline.Workflow
	plans  map[*pipeline.Job]bool // the jobs that may upload one
}

// SortWorkflows sorts the workflows of a layout.
func SortWorkflows(l *layout.Layout) Workflows {
	sorted := Workflows{Layout: l, planners: l.Planners(), plans: map[*pipeline.Job]bool{}}
	for _, j := range l.Jobs {
		sorted.plans[j.Job] = true
	}
	for _, w := range l.Workflows.Workflows {
		if !slices.Contains(sorted.planners, w) && sorted.isReadWhole(w) {
			sorted.others = append(sorted.others, w)
		}
	}
	return sorted
}

func (w Workflows) isReadWhole(workflow *pipeline.Workflow) bool {
	return !workflow.Partial && !slices.ContainsFunc(w.Workflows.Notes, func(n report.Note) bool {
		return n.File == workflow.File
	})
}

func (r *Run) isOf(w *pipeline.Workflow) bool {
	file, _, _ := strings.Cut(r.File, "@")
	return !r.External && (file == w.File || file == "" && r.Name == w.Name)
}

// planner returns a run's workflow if that is seen to upload plans, or nil.
func (w Workflows) planner(r *Run) *pipeline.Workflow {
	if i := slices.IndexFunc(w.planners, r.isOf); i >= 0 {
		return w.planners[i]
	}
	return nil
}

// builtIn reports whether a workflow is one of GitHub's own, such as code scanning's.
func builtIn(file string) bool { return strings.HasPrefix(file, "dynamic/") }

// IsUnrelated reports whether a run is of a workflow that uploads no plan, in a
// repository where another does, or of planward's own. Nobody waits for such a run.
func (w Workflows) IsUnrelated(r *Run) bool {
	return builtIn(r.File) || slices.ContainsFunc(w.others, func(other *pipeline.Workflow) bool {
		return r.isOf(other) && (len(w.planners) > 0 || reviews(other))
	})
}

func reviews(w *pipeline.Workflow) bool {
	return slices.ContainsFunc(w.Jobs, func(j *pipeline.Job) bool { return j.Reviews })
}

// follows reports whether the end of a run starts the workflow that runs
// "planward ci", as far as the files tell.
func (w Workflows) follows(r *Run) bool {
	ran := cmp.Or(w.planner(r), &pipeline.Workflow{Name: r.Name, File: r.File})
	lists := false
	for _, workflow := range w.Workflows.Workflows {
		if on, ok := workflow.On("workflow_run"); ok && len(on.Workflows) > 0 && reviews(workflow) {
			if lists = true; on.Follows(ran) {
				return true
			}
		}
	}
	return !lists || r.External
}

// isOfUnknownWorkflow reports whether a run is of a workflow that could not be read, or
// that the repository lacks, such as one of the organisation.
func (w Workflows) isOfUnknownWorkflow(r *Run) bool {
	return !r.External && !builtIn(r.File) && w.planner(r) == nil && !slices.ContainsFunc(w.others, r.isOf)
}

// PlansBase reports whether each plan job of a run, which the given event started, checks out the base branch alone.
func (s Situation) PlansBase(r *Run, event string) bool {
	planner := s.Workflows.planner(r)
	return planner != nil && s.Workflows.isReadWhole(planner) && !slices.ContainsFunc(planner.Jobs,
		func(j *pipeline.Job) bool { return s.Workflows.plans[j] && !j.StaysOnBase(event, s.BaseBranch) })
}

// NeedsNoJobList reports whether a run that has succeeded needs no list of its jobs,
// because its workflow shows that each has uploaded what it should.
func (s Situation) NeedsNoJobList(r *Run) bool {
	planner := s.Workflows.planner(r)
	if planner == nil || !s.Workflows.isReadWhole(planner) {
		return false
	}
	uploaded, found := false, map[report.StateID]bool{}
	for _, u := range s.Uploads {
		uploaded, found[u.Found] = uploaded || u.Run == r && !u.Binary, true
	}
	ofOthers := func(j *layout.Job) bool { return j.Workflow != planner }
	declared := slices.DeleteFunc(slices.Clone(s.Workflows.Jobs), ofOthers)
	return !slices.ContainsFunc(declared, func(j *layout.Job) bool {
		if j.Open {
			return !uploaded || len(declared) > 1 || j.Calls != "" || !pipeline.Known(j.Name)
		}
		return !j.Optional && slices.ContainsFunc(j.States, func(id report.StateID) bool { return !found[id] })
	})
}

// due returns the workflows that upload plans, should start for the change and
// have no run yet.
func (w Workflows) due(runs []*Run, t Trigger, files []string) []*pipeline.Workflow {
	if slices.ContainsFunc(runs, w.isOfUnknownWorkflow) {
		return nil // that run may be the one
	}
	return slices.DeleteFunc(slices.Clone(w.planners), func(planner *pipeline.Workflow) bool {
		return !t.starts(planner, files) || slices.ContainsFunc(runs, func(r *Run) bool { return r.isOf(planner) })
	})
}

// mayPlan reports whether a workflow that could upload plans unseen should
// start for the change, in a repository where none is seen to.
func (w Workflows) mayPlan(t Trigger, files []string) bool {
	return len(w.planners) == 0 &&
		slices.ContainsFunc(w.others, func(other *pipeline.Workflow) bool { return t.starts(other, files) })
}

func (t Trigger) starts(w *pipeline.Workflow, files []string) bool {
	return slices.ContainsFunc(w.Triggers, func(on pipeline.Trigger) bool {
		onPush := len(on.Types) == 0 || slices.Contains(on.Types, "synchronize") || slices.Contains(on.Types, "opened")
		forPull := !t.MergeGroup && onPush && on.RunsOn(t.BaseBranch) && on.RunsFor(files)
		switch on.Event {
		case "merge_group":
			return t.MergeGroup && on.RunsOn(t.BaseBranch)
		case "pull_request":
			return forPull && !t.Conflicts
		case "pull_request_target":
			return forPull
		case "push":
			return !t.Fork && on.RunsOn(t.HeadBranch) && on.RunsFor(files)
		}
		return false
	})
}
