package eval

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// outlinedArgument evaluates an argument of a block that only the plan shows.
func (s *scope) outlinedArgument(block *config.Resource, at addr.Instance, name string) *Value {
	siblings := func() int { return len(s.ev.takeCensus().instances[at.Resource]) }
	f := &frame{scope: s, key: at.Key, forEach: block.ForEach, siblings: siblings}
	if block.Expr(name) == nil {
		return f.blocks(block.Body, name)
	}
	v := f.eval(block.Expr(name))
	if after, _ := s.ev.after(at); v.kind == Involves && len(v.doubt.choices[0].Path) > 0 && after.Attr(name).Known() {
		return hidden // the reference is unknown and the result is not, so a condition passed it over
	}
	return v
}

// sketch says what it can of an expression that the plan reduces to a list of
// references. How those combine is lost, so a reference is sure to be used only
// where it is the sole thing that can be unknown.
func (f *frame) sketch(e *config.References) *Value {
	if len(e.Traversals) == 0 {
		return hidden // null, or a function of constants
	}
	if !f.ev.spend(len(e.Traversals)) {
		return opaque
	}
	operands := make([]*Value, len(e.Traversals))
	for i, t := range e.Traversals {
		operands[i] = f.sketchReference(t)
	}
	v := f.ev.blend(operands)
	if v.kind == OneOf && f.siblings != nil {
		if narrowed := f.narrow(e.Traversals, operands); narrowed != nil {
			v.doubt.likely = f.ev.blend(narrowed)
			v.doubt.likely.doubt.likely = nil
		}
	}
	return v
}

// blend returns a new value for an unknown expression over the operands.
func (ev *Evaluator) blend(operands []*Value) *Value {
	d := ev.union(operands)
	d.all = len(d.choices) == 0 || d.single() && !d.open
	if d.likely != nil {
		d.likely = ev.blend([]*Value{d.likely})
	}
	return weak(d)
}

func isEachValue(t hcl.Traversal) bool { return t.RootName() == "each" && nameAt(t, 1) == "value" }

func (f *frame) sketchReference(t hcl.Traversal) *Value {
	if isEachValue(t) {
		return f.ev.piece(f.outlinedCollection())
	}
	if v := f.traverse(t); v.kind != failed {
		return v
	}
	return hidden // an instance that does not exist, behind a try or a condition
}

func (f *frame) outlinedCollection() *Value {
	if f.forEach == nil {
		return hidden
	}
	if f.ev.collections[collectionKey{f.scope, f.forEach}] == nil {
		f.ev.collections[collectionKey{f.scope, f.forEach}] = f.top().eval(f.forEach)
	}
	return f.ev.collections[collectionKey{f.scope, f.forEach}]
}

type collectionKey struct {
	in      *scope
	forEach hclsyntax.Expression
}

// narrow returns the operands as they are if the block's own key indexes each
// repeated one, or nil if the references do not suggest that.
func (f *frame) narrow(references []hcl.Traversal, operands []*Value) []*Value {
	var key *Value
	var narrowed []*Value
	for i, t := range references {
		d := f.ev.sources(operands[i])
		var offered *Value
		switch {
		case t.RootName() == "count" || t.RootName() == "each" && !isEachValue(t):
			offered = operands[i]
		case isEachValue(t) && len(d.choices) > 0:
			offered, narrowed = keyValue(f.key), append(narrowed, operands[i])
		case isEachValue(t):
			offered = f.probableEachValue(t)
		case len(d.choices) == 0:
			return nil // a variable or local that may well shift the index
		default:
			narrowed = append(narrowed, operands[i])
		}
		if offered != nil && key != nil && !identical(offered, key) {
			return nil
		}
		key = cmp.Or(offered, key)
	}
	if key == nil {
		return nil
	}
	for i, v := range narrowed {
		if narrowed[i] = f.sameKey(v, key); narrowed[i] == nil {
			return nil
		}
	}
	return narrowed
}

// probableEachValue reads each.value as if for_each were its one variable or
// constant as it stands, provided that this has the block's keys.
func (f *frame) probableEachValue(t hcl.Traversal) *Value {
	over := f.outlinedCollection()
	if f.forEach == nil {
		return f.ev.follow(keyValue(f.key), t[2:]) // only a function of constants is left out: toset([...])
	}
	if references := f.forEach.Variables(); len(references) == 1 {
		over = f.top().traverse(references[0])
	}
	name, _ := f.key.Name()
	switch {
	case over.Len() != f.siblings():
	case over.Attr(name) != nil:
		return f.ev.follow(over.Attr(name), t[2:])
	case over.kind == List && f.ev.position(over, text(name)) >= 0:
		return f.ev.follow(text(name), t[2:])
	}
	return opaque
}

// sameKey returns the part of v that has the given key, or nil. Indexes say
// less than names, so they count only between blocks of one size.
func (f *frame) sameKey(v, key *Value) *Value {
	d := f.ev.sources(v)
	if d.single() {
		return v
	}
	k, clear := keyed.key(key)
	_, indexed := f.key.Index()
	if indexed {
		k = f.key
	}
	if !clear {
		return nil
	}
	switch c, isCall := v.view.(*call); {
	case isCall && (!indexed || len(c.seen()) == f.siblings()):
		return c.member(key)
	case v.kind == Object && !indexed:
		return v.Attr(key.scalar.Text())
	case v.Ordered() && indexed && v.Len() == f.siblings():
		return f.ev.index(v, key)
	case len(d.choices) != 1 || indexed && len(d.choices[0].Instances) != f.siblings():
		return nil
	}
	choice := d.choices[0]
	i, found := slices.BinarySearchFunc(choice.Instances, k, func(at addr.Instance, k addr.Key) int {
		return at.Key.Compare(k)
	})
	if !found {
		return nil
	}
	return weak(&doubt{choices: []Choice{{choice.Instances[i : i+1], choice.Path}}, all: true, open: d.open})
}
