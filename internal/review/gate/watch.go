package gate

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/pipeline"
)

// maxWatched bounds each list of a Watch. One that is cut short only costs calls.
const maxWatched = 500

// A Watch tells which of CI's events can change one commit's verdict, so that
// the others cost no call to GitHub. Its JSON is stored.
type Watch struct {
	Apps []string `json:"apps,omitempty"` // the other CIs whose check runs may carry a plan
	// Workflows upload no plan, and Suites are those of their runs.
	Workflows []string `json:"workflows,omitempty"`
	Suites    []int64  `json:"suites,omitempty"`
	// OtherJobs are the names of the jobs that upload no plan. PlanJobs are
	// those of the plan jobs that could be taken for one of them.
	OtherJobs []string `json:"other_jobs,omitempty"`
	PlanJobs  []string `json:"plan_jobs,omitempty"`
	// Searching is set while a plan is wanting that no job is seen to be making.
	// It may then come from anywhere.
	Searching bool `json:"searching,omitempty"`
}

// Watch returns what to watch after a tally, given the suites of the runs that
// are [Workflows.IsUnrelated].
func (s Situation) Watch(t Tally, unrelatedSuites []int64) Watch {
	w := Watch{
		Apps: s.Settings.CIApps, Suites: unrelatedSuites[:min(len(unrelatedSuites), maxWatched)],
		Searching: len(t.Missing) > 0 || len(t.Waiting) > 0 && !t.Busy,
	}
	if len(s.Workflows.planners) == 0 {
		return w
	}
	for _, workflow := range s.Workflows.others {
		w.Workflows = append(w.Workflows, workflow.File)
	}
	for _, j := range s.Workflows.Workflows.Jobs() {
		if !s.Workflows.plans[j] && len(w.OtherJobs) < maxWatched && s.Workflows.isReadWhole(j.Workflow) &&
			!slices.Contains(w.OtherJobs, j.Name) {
			w.OtherJobs = append(w.OtherJobs, j.Name)
		}
	}
	for _, j := range s.Workflows.Jobs {
		if !pipeline.Known(j.Name) || j.Calls != "" || w.isOther(j.Name) || roleByName(j.Name) == unrelated {
			w.PlanJobs = append(w.PlanJobs, j.Name)
		}
	}
	return w
}

func (w Watch) isOther(name string) bool {
	return slices.ContainsFunc(w.OtherJobs, func(pattern string) bool { return isNamed(name, pattern) })
}

// Job reports whether the end of a job of Actions can change the verdict.
func (w Watch) Job(suite int64, name string) bool {
	switch {
	case slices.Contains(w.Suites, suite):
		return false
	case slices.ContainsFunc(w.PlanJobs, func(pattern string) bool { return isNamed(name, pattern) }):
		return true
	}
	return !w.isOther(name) && (w.Searching || roleByName(name) != unrelated)
}

// Run reports whether the start or the end of a workflow's run can change the verdict.
func (w Watch) Run(file string, ended bool) bool {
	file, _, _ = strings.Cut(file, "@")
	return !builtIn(file) && (!slices.Contains(w.Workflows, file) || ended && w.Searching)
}

// App reports whether another App's check run can change the verdict.
func (w Watch) App(slug string) bool {
	return slices.ContainsFunc(w.Apps, func(app string) bool { return strings.EqualFold(app, slug) })
}
