// Package layout says which states a repository has, what each one's plan is
// made from, and which jobs upload it. The gate, init, matrix and doctor all
// ask it, so they cannot disagree.
//
// States are learnt from what the repository already says: its roots, its
// settings, its workflows and atlantis.yaml. Where those leave something to
// run time, the answer widens: a job may then plan any root, and a plan may
// read any file of values.
package layout

import (
	"cmp"
	"strings"

	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/inputs"
	"github.com/planward/planward/internal/terraform/version"
)

// A Layout is the states of one commit, and the jobs that plan them.
type Layout struct {
	Repo      *config.Repo
	Workflows *pipeline.Set
	States    []*State // sorted by root, then by workspace
	// Unreviewed are variants of those roots that CI plans or applies only
	// where planward gets no plan, such as after the merge.
	Unreviewed []*State
	Jobs       []*Job // every run of a job that may upload a plan

	settings settings.Settings
	byRoot   map[string][]*State
	tracer   *inputs.Tracer
	jobs     jobIndex
	pins     *version.Files
}

// A State is one that needs a plan when its inputs change.
type State struct {
	// Workspace is the name that the plan is packed under. For plans that
	// differ only in their flags, it is made from what tells them apart.
	report.StateID
	// Jobs are seen to upload its plan. If there are none, an empty Workspace
	// may stand for several that nothing names.
	Jobs []*Job
	// Plans are the commands that are seen to plan it, Atlantis's among them.
	Plans []*pipeline.Command
	// Listed is set if the settings name its workspace.
	Listed bool

	listed  []settings.Listed
	watches []string // from Atlantis's when_modified
	unseen  bool     // some job plans it by a command that is not known
}

// Read returns the layout of a repository under the given settings.
func Read(repo *config.Repo, s settings.Settings) *Layout {
	return Change{Head: repo, Settings: s}.Layout()
}

// Plannable reports whether a plan can be made in a folder.
func Plannable(repo *config.Repo, root string) bool {
	return repo.Module(root) != nil || repo.Unit(root) != nil
}

// State returns the state with this name, or nil.
func (l *Layout) State(id report.StateID) *State {
	for _, s := range l.byRoot[id.Root] {
		if s.StateID == id {
			return s
		}
	}
	return nil
}

// StatesOf returns the states of one root.
func (l *Layout) StatesOf(root string) []*State { return l.byRoot[root] }

// IDs returns the names of all states.
func (l *Layout) IDs() []report.StateID {
	ids := make([]report.StateID, len(l.States))
	for i, s := range l.States {
		ids[i] = s.StateID
	}
	return ids
}

func compareIDs(a, b report.StateID) int {
	return cmp.Or(strings.Compare(a.Root, b.Root), strings.Compare(a.Workspace, b.Workspace))
}
