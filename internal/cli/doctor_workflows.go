package cli

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
)

// checkWorkflows looks for what would keep a plan from reaching the review.
// Whatever a workflow leaves to run time is taken to be right.
func (c *checkup) checkWorkflows() {
	for _, n := range c.Workflows.Notes {
		c.problem(n.Place, "%s", n.Message)
	}
	planners := c.Planners()
	for _, w := range c.Workflows.Workflows {
		if text, err := c.Repo.ReadFile(w.File); err == nil {
			if before, _, found := bytes.Cut(text, []byte(placeholderAction)); found {
				c.warn(report.Place{File: w.File, Line: 1 + bytes.Count(before, []byte("\n"))},
					"%s is a placeholder. Replace it with your copy of planward's repository.", placeholderAction)
			}
		}
		c.checkUploads(w)
		c.checkPacks(w)
	}
	// A review that only commands start is there for the plans of another CI.
	sends := slices.ContainsFunc(c.Workflows.Jobs(), func(j *pipeline.Job) bool {
		_, onPulls := j.Workflow.On("pull_request_target")
		return j.Sends || j.Reviews && !onPulls
	})
	switch {
	case len(c.States) == 0:
	case len(c.settings.CIApps) > 0:
		c.ok("Plans may come from %s, which cannot be checked from here.", report.List(c.settings.CIApps, 5))
	case len(planners) == 0 && (sends || c.atlantisSends()):
		c.ok("Plans come through `planward ci`, which cannot be checked from here.")
	case len(planners) == 0 && len(c.Workflows.Projects) > 0:
		c.problem(c.Workflows.Projects[0].Place,
			"No workflow uploads a plan, and no step here hands over Atlantis's, so the check would fail with "+
				"`plan-missing`. Run `planward ci` in Atlantis's workflow, unless its server does already.")
	case len(planners) == 0 &&
		!slices.ContainsFunc(c.States, func(s *layout.State) bool { return c.keptPlan(s) != nil }):
		c.problem(report.Place{},
			"No workflow uploads a plan, so the check would fail with `plan-missing`. `planward init` writes one.")
	default:
		c.checkCoverage(planners)
	}
}

func (c *checkup) atlantisSends() bool {
	return slices.ContainsFunc(pipeline.AtlantisFiles, func(file string) bool {
		text, _ := c.Repo.ReadFile(file) // only one of them exists
		return bytes.Contains(text, []byte("planward ci"))
	})
}

func (c *checkup) checkUploads(w *pipeline.Workflow) {
	uploader := map[string]*pipeline.Job{}
	for _, job := range w.Jobs {
		shows := slices.ContainsFunc(job.Commands, func(c *pipeline.Command) bool { return c.Verb == "show" })
		for _, a := range job.Uploads {
			switch taken := c.settings.TakesArtifact(pipeline.Pattern(a.Name)); {
			case !taken:
			case pipeline.Known(a.Name) && cmp.Or(uploader[a.Name], job) != job:
				c.problem(a.Place, "Several jobs upload %s, and only one of them can. Put the root and the workspace "+
					"in its name.", a.Name)
			case len(job.Packs) > 0:
			case len(plansOf(job)) > 0 && !shows:
				c.warn(a.Place, "No step is seen to turn the plan into JSON, and the review cannot read a binary "+
					"plan. Upload it with planward's action.")
			default:
				c.warn(a.Place, "The plan is uploaded with its secrets. planward's action, or `planward pack`, takes "+
					"them out.")
			}
			uploader[a.Name] = job
		}
	}
}

// checkPacks holds each use of the action against the plans that its job makes.
func (c *checkup) checkPacks(w *pipeline.Workflow) {
	packer := map[report.StateID]*pipeline.Job{}
	for _, job := range w.Jobs {
		for _, p := range job.Packs {
			id, plans := report.StateID{Root: p.Root, Workspace: p.Workspace}, plansOf(job)
			if !p.Action || !pipeline.Known(id.String()) {
				continue
			}
			made := slices.ContainsFunc(plans, func(plan *pipeline.Command) bool {
				return pipeline.Fits(plan.Dir, p.Root) || plan.Recursive
			})
			switch other := cmp.Or(packer[id], job); {
			case len(plans) > 0 && !made:
				c.misplaced[job] = true
				c.problem(p.Place, "The action packs %s, but its job plans in %s. Set its `root` to the folder that "+
					"is planned.", p.Root, plans[0].Dir)
			case other != job && other.When == pipeline.Always && job.When == pipeline.Always:
				c.problem(p.Place, "Several jobs upload a plan of %s, and only one of them can. Give each a "+
					"`workspace` of its own.", id)
			}
			packer[id] = job
		}
	}
}

func plansOf(job *pipeline.Job) []*pipeline.Command {
	return slices.DeleteFunc(slices.Clone(job.Commands), func(c *pipeline.Command) bool { return c.Verb != "plan" })
}

// checkCoverage checks that each state has a job that plans it whole, and that
// starts when the state's inputs change.
func (c *checkup) checkCoverage(planners []*pipeline.Workflow) {
	var unplanned []report.StateID
	problemsBefore := c.counts[problem]
	for _, state := range c.States {
		jobs := slices.DeleteFunc(c.JobsOf(state.Root), func(j *layout.Job) bool {
			return (!j.Open || c.misplaced[j.Job]) && !slices.Contains(j.States, state.StateID)
		})
		if len(jobs) > 0 {
			c.checkCommands(state)
			c.checkTriggers(state, jobs)
		} else if !c.explainUnplanned(state) {
			unplanned = append(unplanned, state.StateID)
		}
	}
	if len(unplanned) > 0 {
		c.problem(report.Place{}, "No job uploads a plan for %s. Add each to a workflow or, if it is never applied, "+
			"to `ignore` in the settings.", report.List(unplanned, 10))
	}
	for _, state := range c.Unreviewed {
		c.warn(state.Plans[0].Place,
			"%s is run here, but no pull request uploads its plan, so changes to it go unreviewed. Add it to the "+
				"plan job's matrix.", state.StateID)
	}
	if c.counts[problem] == problemsBefore {
		var files []string
		for _, w := range planners {
			files = append(files, w.File)
		}
		c.ok("Plans come from %s.", report.List(files, 5))
	}
}

// keptPlan returns a workflow's command that plans a state's root for pull requests, in a job that uploads no plan.
func (c *checkup) keptPlan(state *layout.State) *pipeline.Command {
	for _, job := range c.Workflows.Jobs() {
		for _, plan := range job.Commands {
			if plan.Verb == "plan" && plan.Dir == state.Root && job.When != pipeline.Never &&
				!slices.ContainsFunc(c.JobsOf(state.Root), func(j *layout.Job) bool { return j.Job == job }) {
				return plan
			}
		}
	}
	return nil
}

// explainUnplanned says why no job uploads a state's plan, if there is more to say than that.
func (c *checkup) explainUnplanned(state *layout.State) bool {
	var siblings []report.StateID
	for _, other := range c.StatesOf(state.Root) {
		if len(other.Jobs) > 0 {
			siblings = append(siblings, other.StateID)
		}
	}
	switch plan := c.keptPlan(state); {
	case plan != nil && len(plan.Job.Uploads) > 0:
		a := plan.Job.Uploads[0]
		c.problem(a.Place, "This job plans %s, but its artifact %s is not read. Name it like %s, or add it to "+
			"`artifacts` in the settings.",
			state.Root, pipeline.Pattern(a.Name), report.List(c.settings.ArtifactPatterns(), 3))
	case plan != nil:
		c.problem(plan.Place, "This job plans %s, but does not upload the plan. Save it with `-out=tfplan`, and add "+
			"planward's action after it.", state.Root)
	case len(siblings) > 0:
		c.problem(c.State(siblings[0]).Jobs[0].Place,
			"This job uploads plans for %s, but none for %s. Add that workspace to its "+
				"matrix.", report.List(siblings, 5), state.StateID)
	default:
		return false
	}
	return true
}

// checkCommands looks for a plan that would not count.
func (c *checkup) checkCommands(state *layout.State) {
	program := c.Matrix(state).Program
	for _, job := range state.Jobs {
		runs := slices.ContainsFunc(plansOf(job.Job), func(plan *pipeline.Command) bool {
			return plan.Program == program
		})
		if job.Computed && len(plansOf(job.Job)) > 0 && !runs {
			c.problem(job.Place,
				"%s is planned with %s, for which this job has no step. `planward init --dry-run` prints one.",
				state.StateID, program)
		}
	}
	for _, plan := range state.Plans {
		for _, flag := range plan.Flags {
			if slices.Contains([]string{"refresh-only", "target", "exclude"}, flag.Name) && flag.Value != "false" {
				c.problem(flag.Place, "A plan made with `-%s` fails with `plan-incomplete`. Plan all of %s.", flag.Name,
					state.Root)
			}
		}
	}
}

func (c *checkup) checkTriggers(state *layout.State, jobs []*layout.Job) {
	at := report.Place{File: jobs[0].Workflow.File}
	onPulls := slices.DeleteFunc(slices.Clone(jobs), func(j *layout.Job) bool {
		return !slices.ContainsFunc(j.Workflow.Triggers, func(t pipeline.Trigger) bool {
			return t.FollowsChanges() && t.Event != "merge_group"
		})
	})
	running := slices.DeleteFunc(slices.Clone(onPulls), func(j *layout.Job) bool { return j.When == pipeline.Never })
	starts := func(files ...string) bool {
		return slices.ContainsFunc(running, func(j *layout.Job) bool { return j.Workflow.StartsFor(files) })
	}
	switch {
	case len(onPulls) == 0:
		c.problem(at, "This workflow does not start on a pull request. Add `pull_request` to `on`.")
		return
	case len(running) == 0:
		c.problem(onPulls[0].Place, "An `if` keeps this job from running on a pull request, so %s would get no plan.",
			state.StateID)
		return
	case starts(): // it has no path filter
		return
	}
	missed := slices.DeleteFunc(c.Inputs(state).Named(c.Repo.Paths()), func(file string) bool {
		return c.settings.Ignores(file) || starts(file)
	})
	expected := slices.ContainsFunc(c.expected, func(e layout.Expectation) bool { return e.StateID == state.StateID })
	if len(missed) > 0 {
		c.problem(at, "A change to %s needs a plan, but this workflow would not start. Widen its `paths`.",
			report.List(missed, 3))
	} else if expected && !starts(c.changed...) {
		c.problem(at, "This workflow does not start for the change, so %s would get no plan. Widen its `paths`.",
			state.StateID)
	}
}
