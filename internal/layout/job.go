package layout

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
)

// A Job is one run of a job that may upload a plan.
type Job struct {
	*pipeline.Job
	// Name is what GitHub lists it as. It may have unknown parts: see [pipeline.Fits].
	Name string
	// States are those whose plans it is seen to upload.
	States []report.StateID
	// Open means that it may upload plans that States does not list.
	Open bool
	// Optional means that it may rightly not run, or upload nothing: it has a
	// condition that the files do not decide, or its matrix is Computed.
	Optional bool
	// Computed means that "planward matrix" lists it, if the change affects its state.
	Computed bool

	uploads []*upload
}

// MayPlan reports whether j may upload a plan of a root.
func (j *Job) MayPlan(root string) bool {
	return slices.ContainsFunc(j.uploads, func(u *upload) bool {
		return u.state != nil && u.state.Root == root || u.open && u.mayBeOf(root)
	})
}

// A jobIndex finds jobs without looking at them all.
type jobIndex struct {
	byRoot, byName map[string][]*Job
	byArtifact     map[string][]*upload
	open, unnamed  []*Job    // whose roots, and whose names, are not wholly known
	patterned      []*upload // whose artifact's name is not
}

func (l *Layout) addJob(j *Job) {
	x := &l.jobs
	for _, u := range j.uploads {
		j.Open = j.Open || u.open
		j.Optional = j.Optional || u.when != pipeline.Always
		if u.state == nil {
			continue
		}
		if !slices.Contains(j.States, u.state.StateID) {
			j.States, u.state.Jobs = append(j.States, u.state.StateID), append(u.state.Jobs, j)
		}
		if own := x.byRoot[u.state.Root]; len(own) == 0 || own[len(own)-1] != j {
			x.byRoot[u.state.Root] = append(own, j)
		}
		if pipeline.Known(u.artifact) {
			x.byArtifact[u.artifact] = append(x.byArtifact[u.artifact], u)
		} else {
			x.patterned = append(x.patterned, u)
		}
	}
	if l.Jobs = append(l.Jobs, j); j.Open {
		x.open = append(x.open, j)
	}
	if pipeline.Known(j.Name) && j.Calls == "" {
		x.byName[j.Name] = append(x.byName[j.Name], j)
	} else {
		x.unnamed = append(x.unnamed, j)
	}
}

// JobsOf returns the jobs that may upload a plan of a root.
func (l *Layout) JobsOf(root string) []*Job {
	jobs := slices.Clone(l.jobs.byRoot[root])
	for _, j := range l.jobs.open {
		if j.MayPlan(root) && !slices.Contains(jobs, j) {
			jobs = append(jobs, j)
		}
	}
	return jobs
}

// JobsNamed returns those of [Layout.Jobs] that a job in GitHub's list may be.
// For a matrix that GitHub skipped, and so did not expand, that is all its
// runs. An empty file stands for any workflow.
func (l *Layout) JobsNamed(file, listed string) []*Job {
	within := func(jobs []*Job, fits func(*Job) bool) (kept []*Job) {
		for _, j := range jobs {
			if (file == "" || j.Workflow.File == file) && fits(j) {
				kept = append(kept, j)
			}
		}
		return kept
	}
	listed = strings.TrimSpace(listed)
	if jobs := within(l.jobs.byName[listed], func(*Job) bool { return true }); jobs != nil {
		return jobs
	}
	if jobs := within(l.Jobs, func(j *Job) bool { return j.NamedWhenSkipped(listed) }); jobs != nil {
		return jobs
	}
	// A pattern such as "plan *" does not take the name that another job has in full.
	for _, other := range l.Workflows.Jobs() {
		if other.Workflow.File == file && other.Name == listed {
			return nil
		}
	}
	return within(l.jobs.unnamed, func(j *Job) bool { return j.Named(listed) })
}

// Planners returns the workflows that have one of [Layout.Jobs].
func (l *Layout) Planners() []*pipeline.Workflow {
	return slices.DeleteFunc(slices.Clone(l.Workflows.Workflows), func(w *pipeline.Workflow) bool {
		return !slices.ContainsFunc(l.Jobs, func(j *Job) bool { return j.Workflow == w })
	})
}

// StatesIn returns the states whose plans a workflow uploads under a name of its own choice.
func (l *Layout) StatesIn(artifact string) []report.StateID {
	return l.Sent("", artifact, report.StateID{})
}

// Sent returns the states that an uploaded plan may be for, by the step that
// uploads it: one of the given workflow that uses this artifact's name, or that
// packs a plan as declared. An empty file stands for any workflow.
func (l *Layout) Sent(file, artifact string, declared report.StateID) []report.StateID {
	var ids []report.StateID
	add := func(uploads []*upload, fits func(*upload) bool) {
		for _, u := range uploads {
			if u.state != nil && (file == "" || u.job.Workflow.File == file) && fits(u) {
				ids = append(ids, u.state.StateID)
			}
		}
	}
	if artifact != "" {
		add(l.jobs.byArtifact[artifact], func(*upload) bool { return true })
	}
	if ids == nil {
		add(l.jobs.patterned, func(u *upload) bool { return pipeline.Fits(u.artifact, artifact) })
	}
	for _, j := range l.jobs.byRoot[declared.Root] {
		add(j.uploads, func(u *upload) bool {
			return u.artifact == "" && u.root == declared.Root && u.workspace == declared.Workspace
		})
	}
	slices.SortFunc(ids, compareIDs)
	return slices.Compact(ids)
}
