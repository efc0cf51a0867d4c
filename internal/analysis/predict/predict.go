// Package predict works out, from the two sides of a change alone, the plan that
// the change would get.
//
// It takes the base commit as applied: every object that the base declares is in
// the state. It replays the head's moved and removed blocks on those objects,
// and compares the result with what the head declares. The later stages pair
// and judge a predicted plan as they do a real one.
//
// An object is destroyed only where the source shows it. If an input or a data
// source decides whether its address remains, it is kept. Nothing is ever
// replaced, since the source does not tell which edits a provider makes in place.
package predict

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/planward/planward/internal/analysis/moves/replay"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/terraform/version"
)

// Input is one change.
type Input struct {
	Base, Head *config.Repo // either may be nil
	Settings   settings.Settings
	// HasPlan holds the roots that have a real plan, which overrules the source.
	HasPlan map[string]bool
	// Then, if it is set, gets each state as soon as it is predicted, while its values are in the processor's cache.
	Then func(*state.State)
}

// States returns a state with a predicted plan for each root and published
// module that the change takes an object from. The notes name the limits that
// were reached.
func States(ctx context.Context, in Input) (states []*state.State, notes []report.Note) {
	if in.Base == nil || in.Head == nil {
		return nil, nil
	}
	inUse := sync.OnceValue(func() *versions.Side { return versions.Read(in.Head, nil, nil).Head })
	for _, r := range affectedRoots(in) {
		if ctx.Err() != nil {
			break
		}
		var s *state.State
		p := newPrediction(r, inUse)
		if slices.ContainsFunc(p.outcomes, func(o outcome) bool { return o.action == plan.Delete }) {
			p.upgrade()
			s = state.New(r.StateID, p.plan(), r.head.tree, r.base.tree)
			s.Eval, s.Published = p.head.eval, r.head.published
			states = append(states, s)
		}
		if p.base.cutShort() || p.head.cutShort() {
			notes = append(notes, report.Note{Message: report.Say(
				"%s is too large to evaluate whole, so its source may not show every loss. Review its plan.",
				r.StateID)})
		}
		if s != nil && in.Then != nil {
			in.Then(s)
		}
	}
	return states, notes
}

// Losses returns the objects that some caller of a module would lose by
// upgrading from base to head, at their addresses in base.
func Losses(base, head *config.Tree) []addr.Instance {
	if base == nil || head == nil {
		return nil
	}
	return newPrediction(publishedModule(base, head), nil).lost()
}

// A prediction is what becomes of each object of one root.
type prediction struct {
	base, head *side
	outcomes   []outcome // in the order of base.objects
	tool       plan.Tool // empty unless the outcomes depend on it
}

// newPrediction follows the objects of a root. It asks which tool is in use only
// if that matters, and never for a published module, whose callers choose.
func newPrediction(r root, inUse func() *versions.Side) *prediction {
	r.base.set, r.head.set = requiredBy(r.base.tree), requiredBy(r.base.tree)
	p := &prediction{base: newSide(r.base, r.base.tree, nil)}
	if open, doubted := r.withoutEmptyDefaults(p.base); doubted {
		r, p.base = open, newSide(open.base, r.base.tree, nil)
	}
	// A downloaded module is read only if it is new. The base's copy of any other
	// is not at hand, and its objects would have nothing to compare with.
	p.head = newSide(r.head, r.head.tree.Whole(nil), p.base.downloads())
	p.outcomes = follow(p.base, p.head, replay.Resources)
	lacksModule := func(o outcome) bool { return o.reason == plan.DeleteNoModule }
	if !r.head.published && slices.ContainsFunc(p.outcomes, lacksModule) && impliesModuleMoves(inUse().Root(r.Root)) {
		p.tool, p.outcomes = plan.OpenTofu, follow(p.base, p.head, replay.Modules)
	}
	p.spareOverridable(r)
	return p
}

// impliesModuleMoves reports whether a root may run OpenTofu 1.11 or later, which
// moves a module to or from index 0 unasked.
func impliesModuleMoves(r *versions.Root) bool {
	return r != nil && r.Tool == plan.OpenTofu && !r.CoreRange("").Below(version.Number{Major: 1, Minor: 11})
}

func (p *prediction) lost() []addr.Instance {
	var lost []addr.Instance
	for i, o := range p.outcomes {
		if o.action == plan.Delete {
			lost = append(lost, p.base.objects[i])
		}
	}
	return lost
}

// plan evaluates every argument of both sides.
func (p *prediction) plan() *plan.Plan {
	// The objects of the head that exist already, by their addresses in the base.
	// Those that may hold an old object are there too, as no new object is sure.
	formerly, occupied := map[addr.Instance]addr.Instance{}, map[addr.Instance]bool{}
	for i, o := range p.outcomes {
		if o.action == plan.NoOp && o.home == o.at {
			formerly[o.at] = p.base.objects[i]
		}
		if !o.home.IsZero() {
			occupied[o.home] = true
		}
	}
	computed := newComputed()
	p.base.existing, p.head.existing = computed.ofBase, computed.ofHead(formerly)

	before := make([]plan.Value, len(p.base.objects))
	for i, at := range p.base.objects {
		before[i] = settled(at, nil, arguments(p.base.eval, at))
	}
	outputs := p.outputs()
	changes := make([]*plan.Change, 0, len(p.base.objects)+len(p.head.objects))
	planned := make(map[addr.Instance]bool, len(p.outcomes))
	for i, o := range p.outcomes {
		if o.action == plan.NoOp && o.home != o.at {
			continue // it is kept, at an address that is not known
		}
		from := p.base.objects[i]
		c := &plan.Change{Addr: o.at, Provider: p.base.provider(from), Action: o.action, Reason: o.reason}
		if from != o.at {
			c.Previous = from
		}
		var after plan.Value
		if o.action == plan.NoOp {
			if after = arguments(p.head.eval, o.at); !plan.Equal(before[i], after) {
				c.Action = plan.Update
			}
			after = computed.known(from, after)
		}
		c.Predict(computed.known(from, before[i]), after)
		changes, planned[o.at] = append(changes, c), true
	}
	for _, at := range p.head.objects {
		if planned[at] {
			continue
		}
		c := &plan.Change{Addr: at, Provider: p.head.provider(at), Action: plan.Create}
		if after := computed.unknown(at, arguments(p.head.eval, at)); occupied[at] {
			c.Action = plan.NoOp
			c.Predict(settled(at, nil, after), after)
		} else {
			c.Predict(plan.Value{}, after)
		}
		changes = append(changes, c)
	}
	slices.SortStableFunc(changes, func(a, b *plan.Change) int { return a.Addr.Compare(b.Addr) })
	predicted := plan.NewPredicted(changes, outputs)
	predicted.Tool = p.tool
	return predicted
}

// outputs returns the changes to the outputs that the base has.
func (p *prediction) outputs() []*plan.Output {
	outputs := map[string]*plan.Output{}
	if top := p.base.tree.Root.Module; top != nil && p.head.tree.Root.Module != nil {
		for _, block := range top.Outputs {
			o := &plan.Output{Name: block.Name, Action: plan.Delete}
			before := settled(addr.Instance{}, plan.PathOf(o.Name), planValue(p.base.eval.Output(o.Name)))
			var after plan.Value
			if p.head.tree.Root.Module.Output(o.Name) != nil {
				o.Action, after = plan.Update, planValue(p.head.eval.Output(o.Name))
			}
			if o.Predict(before, after); o.Action == plan.Update && plan.Equal(before, after) {
				o.Action = plan.NoOp
			}
			outputs[o.Name] = o
		}
	}
	var sorted []*plan.Output
	for _, name := range slices.Sorted(maps.Keys(outputs)) {
		sorted = append(sorted, outputs[name])
	}
	return sorted
}
