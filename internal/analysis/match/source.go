package match

import (
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// provisioners compares the provisioners of two blocks. No state records them, so only the two sources can.
func (c comparer) provisioners() remark {
	o, n := c.old, c.new
	was, is := o.resource.Blocks(provisioners), n.resource.Blocks(provisioners)
	if len(was)+len(is) == 0 || n.number < 0 {
		return remark{}
	}
	r := remark{new: &field{path: provisioners, public: int32(len(provisioners))}, outcome: same}
	switch {
	case o.arguments == nil || n.Source.Written == nil || n.Source.Planned.Tree().Module(n.block.Module).Outlined():
		r.outcome = unknown
		return r
	case !slices.EqualFunc(was, is, (*config.Block).SameArguments):
		r.outcome = changed
		return r
	}
	for i := range is {
		for _, a := range is[i].Attrs() {
			found := c.compareWritten(provisioners,
				o.Source.Written.ExprFor(o.Declared.Module, o.resource.ForEach, o.Declared.Key, was[i].Expr(a.Name)),
				n.Source.Written.ExprFor(n.Addr.Module, n.resource.ForEach, n.Addr.Key, a.Expr), "")
			if found.outcome == unknown && was[i].FingerprintOf(a.Name) == is[i].FingerprintOf(a.Name) {
				continue // the same text, which reads self or is a keyword
			}
			r.outcome, r.links = max(r.outcome, found.outcome), append(r.links, found.links...)
		}
	}
	return r
}

// compareCalls says whether the calls of two module instances are given the same text, where both are given any.
// A number or a switch may differ, and so may a reference to a new object: those do not say whom a module serves.
func (x *index) compareCalls(o, n *object, calls shift[addr.Module]) outcome {
	return memo(&x.calls, calls, func() outcome {
		was, known := x.callArguments(o.Source.Written, calls.from)
		is, knownToo := x.callArguments(n.Source.Written, calls.to)
		if !known || !knownToo {
			return unknown
		}
		for _, f := range is {
			old := was.at(f.path)
			if old != nil && len(f.values) > 0 && len(old.values) > 0 && f.values[0].Kind() == plan.String &&
				len(f.formulas) == 0 && !slices.Equal(plan.Canons(old.values), plan.Canons(f.values)) {
				return changed
			}
		}
		return same
	})
}

func (x *index) callArguments(ev *eval.Evaluator, instance addr.Module) (fields, bool) {
	if ev == nil {
		return nil, false
	}
	parent, call := instance.Parent()
	node := ev.Tree().At(instance)
	if node == nil || node.Parent.Module.Outlined() {
		return nil, false
	}
	r := formulaReader{after: x.after}
	for _, a := range node.Call.Inputs() {
		r.read(a.Name, ev.ExprFor(parent, node.Call.ForEach, call.Key, a.Expr), nil)
	}
	return r.finish(), true
}
