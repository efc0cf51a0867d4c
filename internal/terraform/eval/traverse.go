package eval

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// nameAt returns a step of t as a name, or "". HCL allows var["x"] for var.x.
func nameAt(t hcl.Traversal, i int) string {
	if i >= len(t) {
		return ""
	}
	switch step := t[i].(type) {
	case hcl.TraverseAttr:
		return step.Name
	case hcl.TraverseIndex:
		if step.Key.Type() == cty.String && step.Key.IsKnown() && !step.Key.IsNull() {
			return step.Key.AsString()
		}
	}
	return ""
}

func (f *frame) traverse(t hcl.Traversal) *Value {
	v, rest := f.subject(t)
	return f.ev.follow(v, rest)
}

// subject returns what the start of t names, and the steps that remain.
func (f *frame) subject(t hcl.Traversal) (*Value, hcl.Traversal) {
	root, name := t.RootName(), nameAt(t, 1)
	if v := f.bindings.find(root); v != nil {
		return v, t[1:]
	}
	if name == "" {
		return opaque, nil
	}
	switch root {
	case "var":
		return f.variable(name), t[2:]
	case "local":
		return f.local(name), t[2:]
	case "module":
		return f.call(name), t[2:]
	case "count":
		return f.eachKey(), t[2:]
	case "each":
		if name == "key" {
			return f.eachKey(), t[2:]
		}
		return f.eachValue(), t[2:]
	case "path", "terraform", "tofu":
		return f.environment(root, name), t[2:]
	case "data", "resource":
		if label := nameAt(t, 2); label != "" && root == "data" {
			return f.resource(addr.Data, name, label), t[3:]
		} else if label != "" {
			return f.resource(addr.Managed, name, label), t[3:]
		}
		return opaque, nil
	case "self", "ephemeral":
		return opaque, nil
	}
	return f.resource(addr.Managed, root, name), t[2:]
}

func (ev *Evaluator) follow(v *Value, steps hcl.Traversal) *Value {
	for _, step := range steps {
		switch step := step.(type) {
		case hcl.TraverseAttr:
			v = ev.attribute(v, step.Name)
		case hcl.TraverseIndex:
			v = ev.index(v, ev.fromCty(step.Key))
		default:
			return opaque
		}
	}
	return v
}

// word returns the text of an attribute's name, of which a configuration has few.
func (ev *Evaluator) word(name string) *Value {
	if ev.words[name] == nil {
		ev.words[name] = text(name)
	}
	return ev.words[name]
}

func (ev *Evaluator) attribute(v *Value, name string) *Value {
	if v.kind == Object {
		return cmp.Or(v.Attr(name), failure)
	}
	return ev.index(v, ev.word(name))
}

// index returns v[key].
func (ev *Evaluator) index(v, key *Value) *Value {
	if ev.alone != nil {
		return ev.indexSymbolically(v, key)
	}
	return ev.item(v, key)
}

func (ev *Evaluator) item(v, key *Value) *Value {
	name, clear := key.Text()
	switch {
	case v.kind == failed || v.kind == Known || key.kind == failed || key.isNull():
		return failure
	case !clear:
		return ev.decidedBy(ev.someItem(v), key)
	}
	if v.kind == deferred {
		if member := v.view.member(key); member != nil {
			return member
		}
		v = ev.shallow(v)
	}
	switch v.kind {
	case Object:
		return cmp.Or(v.Attr(name), failure)
	case List:
		switch i, ok := key.asInt(); {
		case !ok || v.set || i < 0 || i >= len(v.items):
			return failure
		case v.unordered:
			return ev.someItem(v)
		default:
			return v.items[i]
		}
	}
	step := plan.AttrStep(name)
	if i, ok := key.asInt(); ok && key.scalar.Kind() == plan.Number {
		step = plan.IndexStep(i)
	}
	return ev.beyond(v, step)
}

// beyond takes a step into a value that is unknown until apply.
func (ev *Evaluator) beyond(v *Value, step plan.Step) *Value {
	if ref, ok := v.Ref(); ok {
		further := reference(ref.Instance, append(slices.Clip(ref.Path), step))
		further.guessed = len(ref.Path) > 0
		return further
	}
	d := *ev.sources(v)
	if !d.whole || len(d.choices) != 1 {
		return ev.piece(v)
	}
	d.choices = []Choice{{d.choices[0].Instances, append(slices.Clip(d.choices[0].Path), step)}}
	return weak(&d)
}

// someItem returns an item of v whose key is not known.
func (ev *Evaluator) someItem(v *Value) *Value {
	if _, instances := v.view.(*resource); instances {
		d := *ev.sources(v)
		d.whole = true
		return weak(&d)
	}
	return ev.piece(v)
}

func (f *frame) splat(source *Value, each hclsyntax.Expression) *Value {
	item := func(v *Value) *Value { return f.splatItem(v, each) }
	if p, ok := source.view.(*planned); ok && p.value.Kind() == plan.Object {
		return list([]*Value{item(source)})
	}
	switch v := f.ev.shallow(source); {
	case v.kind == failed:
		return failure
	case v.isNull():
		return list(nil)
	case v.kind == List && f.ev.spend(len(v.items)):
		return asList(v.withItems(item))
	case v.kind == Known || v.kind == Object || v.isName() || v.isInstance():
		return list([]*Value{item(v)})
	case f.ev.alone != nil:
		return f.ev.mapped(v, item)
	default:
		return f.ev.derived(v)
	}
}

// splatItem applies the steps that follow a splat to one item.
func (f *frame) splatItem(item *Value, each hclsyntax.Expression) *Value {
	switch e := each.(type) {
	case *hclsyntax.AnonSymbolExpr:
		return item
	case *hclsyntax.RelativeTraversalExpr:
		return f.ev.follow(f.splatItem(item, e.Source), e.Traversal)
	case *hclsyntax.IndexExpr:
		return f.ev.index(f.splatItem(item, e.Collection), f.eval(e.Key))
	case *hclsyntax.SplatExpr:
		return f.splat(f.splatItem(item, e.Source), e.Each)
	}
	return opaque
}
