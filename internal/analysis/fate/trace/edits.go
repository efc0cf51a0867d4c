package trace

import (
	"slices"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/graph"
	"github.com/planward/planward/internal/terraform/plan"
)

// Edits compares how two commits arrive at an attribute's value.
type Edits struct {
	head, base           *config.Tree
	headGraph, baseGraph *graph.Graph
	traces               map[attribute]graph.Trace
	found                map[attribute]*Difference
}

// An attribute is a path in a block. Only a comparison has a former block.
type attribute struct {
	block, former addr.Resource
	path          string
}

// A Difference is an edit on the way to an attribute: to the argument itself, or to
// a local value, variable or output that it uses.
type Difference struct {
	// Old is nil if the argument is new, and New if it is deleted.
	Old, New *graph.Hop
}

// newEdits compares two trees, either of which may be nil. So may the plan,
// which stands in for downloaded modules.
func newEdits(head, base *config.Tree, p *plan.Plan) *Edits {
	return &Edits{
		head: head, base: base, headGraph: graph.New(head, p), baseGraph: graph.New(base, nil),
		traces: map[attribute]graph.Trace{}, found: map[attribute]*Difference{},
	}
}

// Trace returns where the head commit gets an attribute from.
func (e *Edits) Trace(r addr.Resource, path plan.Path) graph.Trace {
	key := attribute{block: r.Block(), path: path.Unindexed()}
	trace, done := e.traces[key]
	if !done {
		trace = e.headGraph.Trace(r, path)
		e.traces[key] = trace
	}
	return trace
}

// Find returns the edit furthest from an attribute of r, or nil. The base commit
// declares the object at former.
func (e *Edits) Find(r, former addr.Resource, path plan.Path) *Difference {
	key := attribute{r.Block(), former.Block(), path.Unindexed()}
	change, done := e.found[key]
	if !done {
		change = e.compare(key.block, key.former, path)
		e.found[key] = change
	}
	return change
}

func (e *Edits) compare(r, former addr.Resource, path plan.Path) *Difference {
	if e.head == nil || e.base == nil {
		return nil
	}
	now := e.Trace(r, path)
	if e.head.Resource(r) == nil {
		return e.compareInputs(now)
	}
	if e.base.Resource(former) == nil {
		return nil
	}
	old := e.baseGraph.Trace(former, path)
	switch {
	case len(old.Hops) == 0 && len(now.Hops) == 0:
		return nil
	case len(old.Hops) == 0:
		return &Difference{New: now.Hops[0]}
	case len(now.Hops) == 0:
		return &Difference{Old: old.Hops[0]}
	}
	for _, h := range slices.Backward(now.Hops) {
		if was := old.Find(h); was != nil && !h.Same(was) {
			return &Difference{Old: was, New: h}
		}
	}
	return nil
}

// compareInputs serves for a resource of a downloaded module, which the base
// commit cannot trace: it compares the arguments of the calls on the way.
func (e *Edits) compareInputs(now graph.Trace) *Difference {
	for _, h := range slices.Backward(now.Hops) {
		call, old := e.head.At(h.Node.Module), e.base.At(h.Node.Module)
		if h.Node.Kind == graph.Variable && call != nil && call.Call != nil && old != nil &&
			!config.SameExpr(call.Call.Expr(h.Node.Name), old.Call.Expr(h.Node.Name)) {
			return &Difference{Old: h, New: h}
		}
	}
	return nil
}

// cause returns the edit as the first cause of what happens to self.
func (c *Difference) cause(self report.Step) *Origin {
	switch {
	case c.New == nil:
		self.What = report.Say("%s, which is no longer set", self.What)
	case c.Old == nil:
		self.What = report.Say("%s, which is newly set", self.What)
	case c.New.From == nil:
		self.What = report.Say("%s, which is edited", self.What)
	default:
		steps := append(route(c.New), self)
		steps[0].What = report.Say("is edited")
		return begin(Edit, steps...)
	}
	return begin(Edit, self)
}
