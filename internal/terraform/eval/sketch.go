package eval

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

func (s *scope) outlinedArgument(at addr.Instance, name string) *Value {
	block := s.outlinedResource(at.Resource)
	if block == nil || block.Expressions[name] == nil {
		return nil
	}
	siblings := func() int { return len(s.ev.takeCensus().instances[at.Resource]) }
	v := (&frame{scope: s, key: at.Key, outlinedEach: block.ForEachExpression, siblings: siblings}).sketch(block.Expressions[name])
	if after, _ := s.ev.after(at); v.kind == Involves && len(v.doubt.choices[0].Path) > 0 && after.Attr(name).Known() {
		return hidden // the reference is unknown and the result is not, so a condition passed it over
	}
	return v
}

// sketch says what it can of an expression that the plan reduces to a constant
// or to a list of references. How those combine is lost, so a reference is sure
// to be used only where it is the sole thing that can be unknown.
func (f *frame) sketch(e *tfjson.Expression) *Value {
	switch {
	case e == nil || e.ExpressionData == nil || !f.ev.spend(1+len(e.References)):
		return opaque
	case e.NestedBlocks != nil:
		return f.sketchBlocks(e.NestedBlocks)
	case len(e.References) == 0 && e.ConstantValue == nil:
		return hidden // null, or a function of constants
	case len(e.References) == 0:
		return fromJSON(e.ConstantValue)
	}
	references := f.ev.references(e)
	operands := make([]*Value, len(references))
	for i, t := range references {
		operands[i] = f.sketchReference(t)
	}
	v := f.ev.blend(operands)
	if v.kind == OneOf {
		if narrowed := f.narrow(references, operands); narrowed != nil {
			v.doubt.likely = f.ev.blend(narrowed)
			v.doubt.likely.doubt.likely = nil
		}
	}
	return v
}

func (f *frame) sketchBlocks(blocks []map[string]*tfjson.Expression) *Value {
	items := make([]*Value, len(blocks))
	for i, block := range blocks {
		fields := make(map[string]*Value, len(block))
		for name, e := range block {
			fields[name] = f.sketch(e)
		}
		items[i] = object(fields)
	}
	return bag(items, true)
}

func (ev *Evaluator) references(e *tfjson.Expression) []hcl.Traversal {
	if ev.outlined[e] == nil {
		ev.outlined[e] = config.PlannedReferences(e)
	}
	return ev.outlined[e]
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
	if f.outlinedEach == nil {
		return hidden
	}
	if f.ev.collections[collectionKey{f.scope, f.outlinedEach}] == nil {
		f.ev.collections[collectionKey{f.scope, f.outlinedEach}] = f.top().sketch(f.outlinedEach)
	}
	return f.ev.collections[collectionKey{f.scope, f.outlinedEach}]
}

type collectionKey struct {
	in      *scope
	forEach *tfjson.Expression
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
	if f.outlinedEach == nil {
		return f.ev.follow(keyValue(f.key), t[2:]) // only a function of constants is left out: toset([...])
	}
	if references := f.ev.references(f.outlinedEach); len(references) == 1 {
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
	i, found := slices.BinarySearchFunc(choice.Instances, k, func(at addr.Instance, k addr.Key) int { return at.Key.Compare(k) })
	if !found {
		return nil
	}
	return weak(&doubt{choices: []Choice{{choice.Instances[i : i+1], choice.Path}}, all: true, open: d.open})
}
