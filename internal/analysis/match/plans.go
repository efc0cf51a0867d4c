package match

import (
	"slices"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/parallel"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// readPlans turns a request into objects. They are in the order of its changes.
func readPlans(req Request) *input {
	before := newSource(req.From, nil, req.From.WrittenBefore())
	after := newSource(req.To, req.To.Eval, req.To.WrittenAfter())
	oldScopes, newScopes := req.From.ScopesBefore(), req.To.ScopesAfter()
	in := &input{apart: req.From != req.To, verdicts: req.Verdicts}
	in.old, in.new = make([]*Object, len(req.Old)), make([]*Object, len(req.New))
	parallel.Both(func() {
		for i, c := range req.Old {
			in.old[i] = objectBefore(c, before)
			in.old[i].Identity, in.old[i].Scope = c.BeforeIdentity(), oldScopes.Of(c)
		}
	}, func() {
		for i, c := range req.New {
			in.new[i] = objectAfter(c, after)
			in.new[i].Scope = newScopes.Of(c)
		}
	})
	for _, s := range []*state.State{req.From, req.To} {
		if s.Head != nil && s.Head.Unit != nil {
			in.placeholders = append(in.placeholders, s.Head.Unit.Mocks...)
		}
	}
	in.kept = keptObjects(req, before, after) // between two states, no source is asked about a kept object
	in.unchanged = func(resourceType string) (objects []*Object) {
		for _, c := range req.From.Plan.Changes {
			if c.Action == plan.NoOp && c.Addr.Type == resourceType && c.Addr.Mode == addr.Managed {
				objects = append(objects, objectBefore(c, before))
			}
		}
		return objects
	}
	return in
}

func byAddress(changes []*plan.Change) []*plan.Change {
	return slices.SortedFunc(slices.Values(changes), func(a, b *plan.Change) int { return a.Addr.Compare(b.Addr) })
}

func objectBefore(c *plan.Change, source *Source) *Object {
	return &Object{Addr: c.Addr, Declared: c.Former(), Values: c.Before(), Source: source}
}

func objectAfter(c *plan.Change, source *Source) *Object {
	n := &Object{Addr: c.Addr, Declared: c.Addr, Values: c.After(), Source: source}
	if c.Action == plan.Create || c.Action == plan.ReadData {
		return n
	}
	// What the block does not set, the plan carried over from whichever object is at the address now. Which object
	// belongs there is the very question.
	arguments := source.Planned.Arguments(c.Addr.Resource)
	var members []plan.Field
	for name, v := range n.Values.Fields() {
		if v.Kind() != plan.Null && !slices.Contains(arguments, name) {
			v = plan.UnknownValue()
		}
		members = append(members, plan.Field{Name: name, Value: v})
	}
	n.Values = plan.ObjectValue(members...)
	return n
}

// keptObjects returns what stays and changes. Nothing else can take an unknown value, or give up an old one.
func keptObjects(req Request, before, after *Source) (kept []keptObject) {
	candidate := map[*plan.Change]bool{}
	for _, c := range req.New {
		if c.Action != plan.Create {
			candidate[c] = true
		}
	}
	changing := slices.DeleteFunc(slices.Clone(req.To.Plan.Changes), func(c *plan.Change) bool {
		return c.Action != plan.Update && c.Action != plan.ReadData && !c.Action.Replaces() || candidate[c]
	})
	for _, c := range byAddress(changing) {
		k := keptObject{after: objectAfter(c, after)}
		if c.Action != plan.ReadData {
			k.before = objectBefore(c, before)
		}
		kept = append(kept, k)
	}
	for _, out := range req.To.Plan.Outputs {
		side := func(v plan.Value, source *Source) *Object {
			return &Object{Output: out.Name, Values: plan.ObjectValue(plan.Field{Name: "value", Value: v}), Source: source}
		}
		if out.Action == plan.Update || out.Action == plan.Delete {
			kept = append(kept, keptObject{side(out.Before(), before), side(out.After(), after)})
		}
	}
	return kept
}

func newSource(s *state.State, planned, written *eval.Evaluator) *Source {
	return &Source{Planned: planned, Written: written, Text: s.Plan, Sparse: s.Plan.Predicted}
}
