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
	"fmt"
	"hash/fnv"
	"regexp"
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/version"
)

// Dir is the folder of a repository's workflows.
const Dir = ".github/workflows"

// A Set is all the workflows of one repository.
type Set struct {
	// Workflows are in the order of their files. One that is only ever called
	// by others of the Set appears within its callers instead.
	Workflows []*Workflow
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
}

// A Job is one run of a job: a matrix gives one for each combination.
type Job struct {
	Workflow *Workflow
	ID       string // "caller/callee" within a reusable workflow
	report.Place
	Needs       []*Job
	Matrix      map[string]string // nested keys are joined by dots
	Environment string

	Installs           []*Install
	Commands           []*Command
	Uploads, Downloads []Artifact
	Packs              []Pack // the steps that use planward's action
	// Commits is set if the job makes a commit or opens a pull request.
	Commits bool
	// Calls is the reusable workflow of another repository that the job
	// runs. What that does is unknown.
	Calls string
}

// Applies reports whether any command of j changes infrastructure.
func (j *Job) Applies() bool { return slices.ContainsFunc(j.Commands, (*Command).Applies) }

// An Artifact is a step that uploads or downloads one.
type Artifact struct {
	Name  string   // for a download it may be a pattern, or empty for all
	Paths []string // what is uploaded, or where a download goes
	report.Place
}

// A Pack is a use of planward's own action, which uploads a packed plan.
type Pack struct {
	With map[string]string // the inputs given
	report.Place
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

// An unknown value is spelled as a digest of its source between two
// private-use characters. It passes through strings and shell words intact,
// and the same expression gives the same spelling in two jobs.
const unknownOpen, unknownClose = "\ue000", "\ue001"

var unknownPart = regexp.MustCompile(unknownOpen + "[0-9a-f]*" + unknownClose + "?|" + unknownClose)

func unknown(source string) string {
	h := fnv.New32a()
	h.Write([]byte(source))
	return fmt.Sprintf("%s%x%s", unknownOpen, h.Sum32(), unknownClose)
}

// Known reports whether all of a string from this package could be evaluated.
func Known(s string) bool { return !strings.ContainsAny(s, unknownOpen+unknownClose) }

// Pattern spells each unknown part of s as "*".
func Pattern(s string) string { return unknownPart.ReplaceAllLiteralString(s, "*") }

// knownPrefix is the part of s before anything unknown.
func knownPrefix(s string) string {
	prefix, _, _ := strings.Cut(s, unknownOpen)
	return prefix
}
