package eval

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A variableType is a variable's type constraint, with the conversions made so
// far: the instances of a module are often given one and the same large value.
type variableType struct {
	ty        cty.Type // NilType if it cannot be read
	defaults  *typeexpr.Defaults
	converted map[*Value]*Value
}

func (ev *Evaluator) typeOf(v *config.Variable) *variableType {
	if t := ev.types[v]; t != nil {
		return t
	}
	t := &variableType{ty: cty.DynamicPseudoType, converted: map[*Value]*Value{}}
	ev.types[v] = t
	e := v.Expr("type")
	if e == nil {
		return t
	}
	if word, _, ok := config.Traversal(e); ok && (word.RootName() == "list" || word.RootName() == "map") {
		return t // as in Terraform 0.11, of any element
	}
	constraint, readable := v.Constraint()
	if t.ty, t.defaults = constraint.Type, constraint.Defaults; !readable {
		t.ty = cty.NilType
	}
	return t
}

func (s *scope) variable(name string) *Value {
	return s.once(identifier{space: "var", name: name}, func() *Value {
		declared := s.source.Variable(name)
		v := s.given(name, declared)
		if declared == nil {
			return cmp.Or(v, opaque)
		}
		if nullable, set := declared.Bool("nullable"); v == nil || v.isNull() && set && !nullable {
			v = s.defaultOf(declared)
		}
		t := s.ev.typeOf(declared)
		if t.converted[v] == nil {
			t.converted[v] = s.ev.convert(v, t.ty, t.defaults)
		}
		return t.converted[v]
	})
}

func (s *scope) defaultOf(v *config.Variable) *Value {
	e := v.Expr("default")
	if e == nil {
		return opaque
	}
	if s.ev.literals[e] == nil {
		s.ev.literals[e] = opaque
		s.ev.literals[e] = s.top().compute(e)
	}
	return s.ev.literals[e]
}

// given returns the value that a variable is set to, or nil if it is not set.
func (s *scope) given(name string, declared *config.Variable) *Value {
	if s.caller == nil {
		return s.rootValue(name, declared)
	}
	call := s.caller.source.Call(s.name)
	switch {
	case call == nil:
		return opaque
	case call.Expr(name) == nil:
		return nil
	}
	f := &frame{scope: s.caller, forEach: call.ForEach, key: s.key}
	if s.caller.source.Outlined() {
		f.siblings = func() int { return len(s.ev.takeCensus().calls[callSite{s.caller.addr, s.name}]) }
	}
	return f.eval(call.Expr(name))
}

func (s *scope) rootValue(name string, declared *config.Variable) *Value {
	p := s.ev.plan
	if v, ok := s.ev.variables[name]; ok {
		return s.ev.fromCty(v)
	} else if s.ev.alone != nil {
		return s.ev.input(name, declared)
	} else if p == nil {
		if v, ok := s.ev.tree.Values()[name]; ok {
			return s.ev.fromCty(v)
		}
		return nil
	}
	if !p.Variables().Has(name) {
		return hidden
	}
	v := fromPlan(p.Variables().Attr(name))
	if v.traits == sealed && declared != nil {
		if planned := s.ev.outline().Root.Module.Variable(name); planned != nil && identical(v, s.defaultOf(planned)) {
			return nil // the source has the same default, in clear
		}
	}
	return v
}

// identical compares known trees, order and all.
func identical(a, b *Value) bool {
	return a.kind == b.kind && a.kind <= Object && a.scalar.Kind() == b.scalar.Kind() &&
		a.scalar.Text() == b.scalar.Text() &&
		slices.Equal(a.names, b.names) && slices.EqualFunc(a.items, b.items, identical)
}

// convert gives v the type ty, and its optional attributes their defaults.
func (ev *Evaluator) convert(v *Value, ty cty.Type, defaults *typeexpr.Defaults) *Value {
	switch {
	case v.kind == failed || v.isNull():
		return v
	case ty == cty.NilType:
		return ev.either(v)
	case ty == cty.DynamicPseudoType:
		return v
	case ty.IsPrimitiveType():
		return ev.convertScalar(v, ty)
	}
	if v = ev.shallow(v); !ev.spend(len(v.items)) {
		return opaque
	}
	child := func(key string) *typeexpr.Defaults {
		if defaults == nil {
			return nil
		}
		return defaults.Children[key]
	}
	element := func(item *Value) *Value { return ev.convert(item, ty.ElementType(), child("")) }
	switch {
	case v.kind == List && ty.IsSetType():
		return ev.toSet(v.withItems(element))
	case v.kind == List && ty.IsListType():
		return asList(v.withItems(element))
	case v.kind == Object && ty.IsMapType():
		return v.withItems(element)
	case v.kind == List && ty.IsTupleType() && ty.Length() == len(v.items):
		i := -1
		return v.withItems(func(item *Value) *Value {
			i++
			return ev.convert(item, ty.TupleElementType(i), child(fmt.Sprint(i)))
		})
	case v.kind == Object && ty.IsObjectType():
		fields := map[string]*Value{}
		for name, attrType := range ty.AttributeTypes() {
			field := cmp.Or(v.Attr(name), null)
			if defaults != nil && field.isNull() {
				if fallback, ok := defaults.DefaultValues[name]; ok {
					field = ev.fromCty(fallback)
				}
			}
			fields[name] = ev.convert(field, attrType, child(name))
		}
		return object(fields)
	case ty.IsSetType():
		return ev.toSet(v)
	case v.kind == Term || v.weak():
		return v
	}
	return ev.either(v)
}

func (ev *Evaluator) convertScalar(v *Value, ty cty.Type) *Value {
	s, clear := v.Text()
	switch {
	case v.kind == List || v.kind == Object:
		return failure
	case !clear:
		return v
	case ty == cty.String && v.scalar.Kind() == plan.String:
		return v
	case ty == cty.String:
		return text(s)
	}
	return ev.callKnown(converters[ty == cty.Bool], []*Value{v})
}

// asList returns a set as a list in the same order.
func asList(v *Value) *Value {
	if v.kind == List && v.set {
		return bag(v.items, v.unordered)
	}
	return v
}

// isLookup reports whether e only looks a value up, so that it cannot fail once
// it has found one.
func isLookup(e hclsyntax.Expression) bool {
	switch e.(type) {
	case *hclsyntax.ScopeTraversalExpr, *hclsyntax.RelativeTraversalExpr, *hclsyntax.IndexExpr:
		return true
	}
	return false
}
