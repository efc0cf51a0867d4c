package cli

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
	traced "github.com/planward/planward/internal/terraform/inputs"
)

// checkWorkflows looks for what would keep a plan from reaching the App.
// Whatever a workflow leaves to run time is taken to be right.
func (c *checkup) checkWorkflows() {
	read := layout.Read(c.repo, c.settings)
	set := read.Workflows
	for _, n := range set.Notes {
		c.problem(n.Place, "%s", n.Message)
	}
	planners := read.Planners()
	for _, w := range set.Workflows {
		c.checkUploads(w, slices.Contains(planners, w))
	}
	switch {
	case len(c.states) == 0:
	case len(c.settings.CIApps) > 0:
		c.ok("Plans may come from %s, which cannot be checked from here.", report.List(c.settings.CIApps, 5))
	case len(planners) == 0:
		c.problem(report.Place{}, "No workflow uploads a plan, so the check would fail with `plan-missing`. `planward init` writes one.")
	default:
		c.checkCoverage(planners)
	}
}

func (c *checkup) checkUploads(w *pipeline.Workflow, planner bool) {
	if text, err := c.repo.ReadFile(w.File); err == nil {
		if before, _, found := bytes.Cut(text, []byte(placeholderAction)); found {
			c.warn(report.Place{File: w.File, Line: 1 + bytes.Count(before, []byte("\n"))},
				"%s is a placeholder. Replace it with your copy of planward's repository.", placeholderAction)
		}
	}
	uploader := map[string]*pipeline.Job{}
	for _, job := range w.Jobs {
		for _, a := range job.Uploads {
			taken := c.settings.TakesArtifact(pipeline.Pattern(a.Name))
			switch {
			case !taken && !planner && pipeline.Known(a.Name) && len(plansOf(job)) > 0:
				c.warn(a.Place, "The artifact %s is not read. If it holds a plan, name it like %s, or add it to `artifacts` in the settings.",
					a.Name, report.List(c.settings.ArtifactPatterns(), 3))
			case taken && pipeline.Known(a.Name) && cmp.Or(uploader[a.Name], job) != job:
				c.problem(a.Place, "Several jobs upload %s, and only one of them can. Put the root and the workspace in its name.", a.Name)
			case taken && len(job.Packs) == 0 && len(plansOf(job)) > 0 && !slices.ContainsFunc(job.Commands, func(c *pipeline.Command) bool { return c.Verb == "show" }) && !c.mentionsPack(w):
				c.warn(a.Place, "No step is seen to turn the plan into JSON, and the App cannot read a binary plan. Upload it with planward's action.")
			case taken && len(job.Packs) == 0 && !c.mentionsPack(w):
				c.warn(a.Place, "The plan is uploaded with its secrets. planward's action, or `planward pack`, takes them out.")
			}
			uploader[a.Name] = job
		}
	}
}

func (c *checkup) mentionsPack(w *pipeline.Workflow) bool {
	text, err := c.repo.ReadFile(w.File)
	return err == nil && bytes.Contains(text, []byte("planward pack"))
}

func plansOf(job *pipeline.Job) []*pipeline.Command {
	return slices.DeleteFunc(slices.Clone(job.Commands), func(c *pipeline.Command) bool { return c.Verb != "plan" })
}

// checkCoverage checks that each state has a workflow that plans it, and that
// starts when the state's inputs change.
func (c *checkup) checkCoverage(planners []*pipeline.Workflow) {
	var unplanned []report.StateID
	sound := c.counts[problem]
	for _, state := range c.states {
		own := slices.DeleteFunc(slices.Clone(planners), func(w *pipeline.Workflow) bool {
			return !slices.ContainsFunc(w.Jobs, func(job *pipeline.Job) bool { return mayPlan(job, state.StateID) })
		})
		if len(own) == 0 {
			unplanned = append(unplanned, state.StateID)
			continue
		}
		starts := func(files ...string) bool {
			return slices.ContainsFunc(own, func(w *pipeline.Workflow) bool { return startsFor(w, files) })
		}
		at := report.Place{File: own[0].File}
		missed := slices.DeleteFunc(c.sampleInputs(state.Root), func(file string) bool { return starts(file) })
		switch {
		case !slices.ContainsFunc(own, func(w *pipeline.Workflow) bool { return slices.ContainsFunc(w.Triggers, followsPushes) }):
			c.problem(at, "This workflow does not start on a pull request. Add `pull_request` to `on`.")
		case len(missed) > 0:
			c.problem(at, "A change to %s needs a plan, but this workflow would not start. Widen its `paths`.", report.List(missed, 3))
		case slices.ContainsFunc(c.expected, func(e layout.Expectation) bool { return e.StateID == state.StateID }) && !starts(c.changed...):
			c.problem(at, "This workflow does not start for the change, so %s would get no plan. Widen its `paths`.", state.StateID)
		}
	}
	if len(unplanned) > 0 {
		c.problem(report.Place{File: planners[0].File}, "No job uploads a plan for %s. Add each to a workflow, or to `ignore` in the settings.", report.List(unplanned, 10))
	}
	if c.counts[problem] == sound {
		var files []string
		for _, w := range planners {
			files = append(files, w.File)
		}
		c.ok("Plans come from %s.", report.List(files, 5))
	}
}

// sampleInputs returns one file of each module that a root reads, and its single files.
func (c *checkup) sampleInputs(root string) []string {
	files := traced.Of(c.repo, root).Named(c.repo.Paths())
	return slices.DeleteFunc(files, c.settings.Ignores)
}

func followsPushes(t pipeline.Trigger) bool {
	return strings.HasPrefix(t.Event, "pull_request") && !strings.HasPrefix(t.Event, "pull_request_review") || t.Event == "push" && t.RunsOn("any-topic-branch")
}

func startsFor(w *pipeline.Workflow, files []string) bool {
	return slices.ContainsFunc(w.Triggers, func(t pipeline.Trigger) bool { return followsPushes(t) && t.RunsFor(files) })
}

// mayPlan reports whether a job uploads the state's plan, or might.
func mayPlan(job *pipeline.Job, state report.StateID) bool {
	mayBe := func(written, want string) bool { return !pipeline.Known(written) || written == want }
	for _, pack := range job.Packs {
		root, workspace := pack.Root, pack.Workspace
		// With no name given, the action takes the selected workspace.
		if mayBe(path.Clean(root), state.Root) && (workspace == "" || mayBe(workspace, cmp.Or(state.Workspace, "default"))) {
			return true
		}
	}
	plans := plansOf(job)
	if len(job.Packs) > 0 || len(plans) == 0 {
		// A script or another repository's workflow may plan anything.
		return len(job.Packs) == 0 && (job.Calls != "" || len(job.Uploads) > 0)
	}
	return slices.ContainsFunc(plans, func(c *pipeline.Command) bool {
		return mayBe(c.Dir, state.Root) || c.Recursive && (c.Dir == "." || strings.HasPrefix(state.Root, c.Dir+"/"))
	})
}
