// Package state is the unit of review: one Terraform state, with its root's
// source on both sides of the change and the plan that was made for it.
//
// Every later stage takes this one type, and none of them modifies it.
package state

import (
	"cmp"
	"slices"
	"strings"

	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// A State is one state of one root module.
type State struct {
	report.StateID
	// Plan is predicted, or else nil, for a state that is known from its source alone.
	Plan *plan.Plan
	// Head and Base are the root's configuration after and before the change.
	// Each is nil when that side's source is not at hand.
	Head, Base *config.Tree
	// Eval evaluates Head's expressions with the values of Plan.
	Eval *eval.Evaluator
	// Judge says which of the values and paths of Plan may be shown.
	Judge *disclose.Judge
	// Clues help to find the state of a plan that is handed in without one.
	Clues Clues
	// Mismatch is set if Plan was not made from this change.
	Mismatch *Mismatch
	// Published is set for a module that is reviewed for its callers elsewhere.
	Published bool
}

// New returns the state that a plan was made for. Either tree may be nil.
func New(id report.StateID, p *plan.Plan, head, base *config.Tree) *State {
	return &State{
		StateID: id, Plan: p, Head: head, Base: base, Eval: eval.New(head, p, id.Workspace),
		Judge: disclose.New(p, disclose.Policy{}),
	}
}

// FromSource reports whether no tool has planned s.
func (s *State) FromSource() bool { return s.Plan == nil || s.Plan.Predicted }

// RefreshOnly reports whether the plan only refreshes. Any other lists each
// object that the state has or the configuration declares, if only as a no-op.
func (s *State) RefreshOnly() bool {
	p := s.Plan
	if p.Errored || slices.ContainsFunc(p.Changes, func(c *plan.Change) bool { return c.Addr.Mode == addr.Managed }) {
		return false
	}
	if len(p.Unplanned()) > 0 {
		return true
	}
	once := func(meta config.Meta) bool { return !meta.Repeated() && meta.Enabled == nil }
	var declares func(n *config.Node) bool
	declares = func(n *config.Node) bool {
		// An outline does not show OpenTofu's lifecycle.enabled.
		if n.Module == nil || n.Call != nil && !once(n.Call.Meta) || n.Module.Outlined() && p.Tool != plan.Terraform {
			return false
		}
		return slices.ContainsFunc(n.Children, declares) ||
			slices.ContainsFunc(n.Module.Resources, isSingle)
	}
	return s.Mismatch == nil && p.HasOutline() && declares(s.Eval.Tree().Root)
}

// DestroyOnly reports whether the plan was made with -destroy although the change keeps its root.
func (s *State) DestroyOnly() bool { return s.Head != nil && !s.FromSource() && destroysAll(s.Plan) }

// destroysAll reports whether a plan was made with -destroy. Any other gives a reason for each destroy, and before
// 1.2, when it did not, destroys no object that its block declares unconditionally.
func destroysAll(p *plan.Plan) bool {
	var doomed []*plan.Change
	for _, c := range p.Changes {
		switch {
		case c.Addr.Mode != addr.Managed || c.Deposed != "" || c.Action == plan.Forget:
		case c.Action != plan.Delete:
			return false
		case c.Reason == "":
			doomed = append(doomed, c)
		}
	}
	if len(doomed) == 0 {
		return false
	}
	outline := config.Outline(p)
	return slices.ContainsFunc(doomed, func(c *plan.Change) bool {
		block := outline.Resource(c.Addr.Block())
		return block != nil && (!p.OlderThan("1.2") || isSingle(block) && c.Addr == c.Addr.Block().Instance(addr.Key{}))
	})
}

// Compare orders states by root, then by workspace.
func Compare(a, b *State) int {
	return cmp.Or(strings.Compare(a.Root, b.Root), strings.Compare(a.Workspace, b.Workspace))
}
