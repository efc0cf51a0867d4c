package objects

import (
	"slices"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/parallel"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// Read returns the objects that some changes of one state start from, and those that some changes of another state, or
// of the same one, end in. They are in the order of the changes.
func Read(from, to *state.State, olds, news []*plan.Change) *Set {
	before := newSource(from, nil, from.WrittenBefore())
	after := newSource(to, to.Eval, to.WrittenAfter())
	oldScopes, newScopes := from.ScopesBefore(), to.ScopesAfter()
	set := &Set{Apart: from != to}
	set.Old, set.New = make([]*Object, len(olds)), make([]*Object, len(news))
	parallel.BothFor(len(olds), func() {
		for i, c := range olds {
			set.Old[i] = objectBefore(c, before)
			set.Old[i].Identity, set.Old[i].Scope = c.BeforeIdentity(), oldScopes.Of(c)
		}
		to.Plan.Index() // this side ends first, and evaluating the other will need that
	}, func() {
		for i, c := range news {
			set.New[i] = objectAfter(c, after)
			set.New[i].Scope = newScopes.Of(c)
		}
	})
	for _, s := range []*state.State{from, to} {
		if s.Head != nil && s.Head.Unit != nil {
			set.Placeholders = append(set.Placeholders, s.Head.Unit.Mocks...)
		}
	}
	set.Kept = keptObjects(to, news, before, after) // between two states, no source is asked about a kept object
	set.Unchanged = func(resourceType string) (objects []*Object) {
		for _, c := range from.Plan.Changes {
			if c.Action == plan.NoOp && c.Addr.Type == resourceType && c.Addr.Mode == addr.Managed {
				objects = append(objects, objectBefore(c, before))
			}
		}
		return objects
	}
	return set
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
func keptObjects(to *state.State, news []*plan.Change, before, after *Source) (kept []Kept) {
	candidate := map[*plan.Change]bool{}
	for _, c := range news {
		if c.Action != plan.Create {
			candidate[c] = true
		}
	}
	changing := slices.DeleteFunc(slices.Clone(to.Plan.Changes), func(c *plan.Change) bool {
		return c.Action != plan.Update && c.Action != plan.ReadData && !c.Action.Replaces() || candidate[c]
	})
	for _, c := range plan.ByAddress(changing) {
		k := Kept{After: objectAfter(c, after)}
		if c.Action != plan.ReadData {
			k.Before = objectBefore(c, before)
		}
		kept = append(kept, k)
	}
	for _, out := range to.Plan.Outputs {
		side := func(v plan.Value, source *Source) *Object {
			return &Object{Output: out.Name, Values: plan.ObjectValue(plan.Field{Name: "value", Value: v}), Source: source}
		}
		if out.Action == plan.Update || out.Action == plan.Delete {
			kept = append(kept, Kept{side(out.Before(), before), side(out.After(), after)})
		}
	}
	return kept
}

func newSource(s *state.State, planned, written *eval.Evaluator) *Source {
	return &Source{Planned: planned, Written: written, Text: s.Plan, Sparse: s.Plan.Predicted}
}
