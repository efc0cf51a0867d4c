// Package pipeline reads what a repository's GitHub workflows do with
// Terraform: which release each job installs, which commands it runs where,
// and which artifacts it passes on.
//
// Matrices are expanded, local actions and reusable workflows are followed,
// and shell steps are interpreted, never run. What only a real run could
// tell, such as a secret, stays unknown (see [Known]) and is never guessed.
// Scripts in other files are not opened, so their commands go unseen.
package pipeline

import (
	"slices"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/version"
)

// Dir is the folder of a repository's workflows.
const Dir = ".github/workflows"

// A Set is all that one repository says of its CI.
type Set struct {
	// Workflows are in the order of their files. One that is only ever called
	// by others of the Set appears within its callers instead.
	Workflows []*Workflow
	Projects  []*Project    // of atlantis.yaml
	Notes     []report.Note // what could not be read
}

// Jobs lists the jobs of every workflow.
func (s *Set) Jobs() []*Job {
	var jobs []*Job
	for _, w := range s.Workflows {
		jobs = append(jobs, w.Jobs...)
	}
	return jobs
}

// A Workflow is one file of [Dir].
type Workflow struct {
	File, Name string
	Triggers   []Trigger
	Jobs       []*Job
	// Partial means that a limit was reached, so jobs or steps are missing.
	Partial bool
}

// On returns the trigger for an event, if w has one.
func (w *Workflow) On(event string) (Trigger, bool) {
	i := slices.IndexFunc(w.Triggers, func(t Trigger) bool { return t.Event == event })
	if i < 0 {
		return Trigger{}, false
	}
	return w.Triggers[i], true
}

// A Trigger is one event that starts a workflow, with its filters.
type Trigger struct {
	Event string
	report.Place
	Types, Branches, BranchesIgnore, Paths, PathsIgnore []string
	Workflows                                           []string // that a workflow_run follows

	tagsOnly bool // it filters tags and no branches, so no branch starts it
}

// A Job is one run of a job: a matrix gives one for each combination.
type Job struct {
	Workflow *Workflow
	ID       string // "caller/callee" within a reusable workflow
	// Name is what GitHub lists this run as, such as "plan (prod)" or
	// "caller / callee". See [Job.Named].
	Name string
	report.Place
	Needs       []*Job
	Matrix      map[string]string // nested keys are joined by dots
	Environment string
	When        When

	// skippedName is what GitHub lists when it skips the job without expanding
	// its matrix.
	skippedName string

	Installs           []*Install
	Commands           []*Command
	Uploads, Downloads []Artifact
	Packs              []Pack
	// Lister is set if the job runs "planward matrix".
	Lister *Lister
	// Reviews is set if it runs "planward ci" for its event, and Sends if it gives that command plans.
	Reviews, Sends bool
	// Permissions are those of its token, by scope. They are nil if none are written.
	// One word for all scopes, such as "write-all", stands under "".
	Permissions map[string]string
	// HasConcurrency is set if it or its workflow has a concurrency group.
	HasConcurrency bool
	// Commits is set if the job makes a commit or opens a pull request.
	Commits bool
	// Calls is the reusable workflow of another repository that the job
	// runs. What that does is unknown.
	Calls string

	// Files and Setup are as a [Command]'s, at the job's last upload. They stand in where a script makes the plan.
	Files []string
	Setup string

	refs []string // that it checks out of its own repository; "" is the event's
	// mayMoveHead is set if it runs a command that may check out another commit.
	mayMoveHead bool
}

// StaysOnBase reports whether the only commit that j is seen to work on, in a run for a pull request, is one of the
// base branch. That is what actions/checkout gives under pull_request_target.
func (j *Job) StaysOnBase(event, baseBranch string) bool {
	bases := []string{
		baseBranch, "refs/heads/" + baseBranch, unknown("github.base_ref"),
		unknown("github.event.pull_request.base.ref"), unknown("github.event.pull_request.base.sha"),
	}
	if event == "pull_request_target" {
		bases = append(bases, "", unknown("github.sha"), unknown("github.ref"))
	}
	plans := slices.ContainsFunc(j.Commands, func(c *Command) bool { return c.Verb == "plan" })
	return plans && len(j.refs) > 0 && !j.mayMoveHead && len(j.Downloads) == 0 &&
		!slices.ContainsFunc(j.refs, func(ref string) bool { return !slices.Contains(bases, ref) })
}

// Applies reports whether any command of j changes infrastructure.
func (j *Job) Applies() bool { return slices.ContainsFunc(j.Commands, (*Command).Applies) }

// An Artifact is a step that uploads or downloads one.
type Artifact struct {
	Name  string   // for a download it may be a pattern, or empty for all
	Paths []string // what is uploaded, or where a download goes
	report.Place
	When When
	// Files are Paths from the repository's top. One outside it is unknown.
	Files []string
	// After is the number of the job's commands that come before this step.
	After int
}

// A Pack is a step that packs a plan: planward's action, which also uploads
// the result, or the command "planward pack".
type Pack struct {
	Action bool
	// Root is a folder of the repository. It is empty if the command names none.
	Root string
	// Workspace is the one named, else the selected one. The default one is empty.
	Workspace string
	report.Place
	When  When
	After int // as in an Artifact
}

// A Lister is a run of "planward matrix", which lists the states to plan.
type Lister struct {
	States []string // what --state adds
}

// An Install is how a job comes by a tool. Its Place is where the version is
// written, or where it belongs.
type Install struct {
	version.Pin
	Via  string       // the action, image or program; empty for the runner's own copy
	Step report.Place // the step or container that installs
	// Input is the action's input that takes the version, if there is one.
	Input string
	// HasInputs is set if the step has a "with" mapping.
	HasInputs bool
}

// Floats reports whether i is known to install different releases over time.
func (i *Install) Floats() bool { return Known(i.Text) && !i.Exact() }
