package eval

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

func (s *scope) argument(at addr.Instance, name string) *Value {
	if at.IsContents() {
		return s.callArgument(name)
	}
	if config.IsMetaArgument(name) {
		return nil
	}
	block := s.source.Resource(at.Resource)
	switch {
	case block == nil:
		return nil
	case s.source.Outlined():
		return s.outlinedArgument(block, at, name)
	}
	f := &frame{scope: s, forEach: block.ForEach, key: at.Key}
	var v *Value
	if e := block.Expr(name); e != nil {
		if v = f.eval(e); !block.File.JSON {
			return v
		}
	} else if v = f.blocks(block.Body, name); v == nil {
		return nil
	}
	after, _ := s.ev.after(at)
	return s.ev.aligned(v, after.Attr(name))
}

// blocks returns the nested blocks of one type, or nil if none is written.
// Their order is not known, since the provider may keep them as a set.
func (f *frame) blocks(body *hclsyntax.Body, name string) *Value {
	var items, deciders []*Value
	written := false
	for _, block := range body.Blocks {
		if config.BlockName(block) != name {
			continue
		}
		if written = true; block.Type != "dynamic" {
			items = append(items, f.body(block.Body))
			continue
		}
		forEach, content := block.Body.Attributes["for_each"], contentOf(block)
		if forEach == nil || content == nil {
			return opaque
		}
		iterator := name
		if a := block.Body.Attributes["iterator"]; a != nil {
			iterator = hcl.ExprAsKeyword(a.Expr)
		}
		over := f.ev.shallow(f.eval(forEach.Expr))
		turns, exact := f.ev.entries(over)
		if !exact {
			deciders = append(deciders, over)
		}
		for _, turn := range turns {
			current := collect(&Value{kind: Object, names: iteratorFields, items: []*Value{turn.key, turn.value}})
			items = append(items, f.with(iterator, current).body(content))
		}
	}
	switch {
	case !written:
		return nil
	case deciders != nil && f.ev.alone == nil: // with symbols, one block stands for all of its kind
		return f.ev.decidedBy(f.ev.either(items...), f.ev.either(deciders...))
	}
	return bag(items, true)
}

var iteratorFields = []string{"key", "value"}

func contentOf(dynamic *hclsyntax.Block) *hclsyntax.Body {
	for _, block := range dynamic.Body.Blocks {
		if block.Type == "content" {
			return block.Body
		}
	}
	return nil
}

func (f *frame) body(body *hclsyntax.Body) *Value {
	if !f.ev.spend(1 + len(body.Blocks)) {
		return opaque
	}
	fields := make(map[string]*Value, len(body.Attributes))
	for name, a := range body.Attributes {
		if fields[name] = f.eval(a.Expr); fields[name].kind == failed {
			fields[name] = opaque
		}
	}
	for _, block := range body.Blocks {
		if name := config.BlockName(block); fields[name] == nil {
			fields[name] = f.blocks(body, name)
		}
	}
	return object(fields)
}

// aligned gives blocks the shape that the provider's schema gives them in the
// plan: a lone block may be an object, and JSON may write a list of one as one.
func (ev *Evaluator) aligned(v *Value, planned plan.Value) *Value {
	if planned.Len() == 0 || v.Len() == 0 || !ev.spend(v.Len()) {
		return v
	}
	switch {
	case v.kind == Object && planned.Kind() == plan.List:
		return list([]*Value{ev.aligned(v, planned.Index(0))})
	case v.kind == List && planned.Kind() == plan.Object && v.Len() == 1:
		return ev.aligned(v.items[0], planned)
	case v.kind == List && planned.Index(0).Kind() == plan.Object:
		return v.withItems(func(item *Value) *Value { return ev.aligned(item, planned.Index(0)) })
	case v.kind == Object:
		fields := make(map[string]*Value, v.Len())
		for name, field := range v.Fields() {
			// JSON's comments and dynamic blocks within a provider's block read as arguments.
			if planned.Has(name) || name != "//" && name != "dynamic" {
				fields[name] = ev.aligned(field, planned.Attr(name))
			}
		}
		return object(fields)
	}
	return v
}
