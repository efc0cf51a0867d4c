package eval

import (
	"slices"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// These are shared between evaluators, so nothing may be cached on them.
var (
	null    = known(plan.Value{})
	truthy  = known(plan.BoolValue(true))
	falsy   = known(plan.BoolValue(false))
	failure = &Value{kind: failed, traits: vague, size: 1, doubt: &doubt{open: true, all: true}}
	// opaque may be anything. hidden is fixed before the apply, but cannot be read.
	opaque = weak(&doubt{open: true, all: true})
	hidden = weak(certain)
)

const bytesPerNode = 64

func known(scalar plan.Value) *Value {
	v := &Value{kind: Known, scalar: scalar, size: 1 + len(scalar.Text())/bytesPerNode}
	if scalar.Sealed() || scalar.Kind() == plan.String && plan.IsSealed(scalar.Text()) {
		v.traits = sealed
	}
	return v
}

func text(s string) *Value { return known(plan.StringValue(s)) }

// smallNumbers holds those that most counts and indexes are.
var smallNumbers = func() (all [256]*Value) {
	for n := range all {
		all[n] = known(plan.NumberValue(strconv.Itoa(n)))
	}
	return all
}()

func number(n int) *Value {
	if n >= 0 && n < len(smallNumbers) {
		return smallNumbers[n]
	}
	return known(plan.NumberValue(strconv.Itoa(n)))
}

func boolean(b bool) *Value {
	if b {
		return truthy
	}
	return falsy
}

func keyValue(key addr.Key) *Value {
	if i, ok := key.Index(); ok {
		return number(i)
	}
	if name, ok := key.Name(); ok {
		return text(name)
	}
	return opaque
}

func reference(at addr.Instance, path plan.Path) *Value {
	return &Value{kind: Term, traits: pending, size: 1, parts: []Part{{Ref: &Ref{at, path}}}}
}

// collect sums up v's items. As in HCL, an error in one is an error of the whole.
func collect(v *Value) *Value {
	v.size = 1
	for _, item := range v.items {
		if item.kind == failed {
			return failure
		}
		v.traits |= item.traits
		v.size += item.size
	}
	if v.size > MaxValueSize {
		return opaque
	}
	return v
}

func list(items []*Value) *Value { return collect(&Value{kind: List, items: items}) }

// bag returns a list whose order is not known, if unordered.
func bag(items []*Value, unordered bool) *Value {
	return collect(&Value{kind: List, items: items, unordered: unordered && len(items) > 1})
}

func object(fields map[string]*Value) *Value {
	v := &Value{kind: Object, names: make([]string, 0, len(fields)), items: make([]*Value, len(fields))}
	for name := range fields {
		v.names = append(v.names, name)
	}
	slices.Sort(v.names)
	for i, name := range v.names {
		v.items[i] = fields[name]
	}
	return collect(v)
}

// withItems returns a collection of v's shape with each item mapped by f.
func (v *Value) withItems(f func(*Value) *Value) *Value {
	items := make([]*Value, len(v.items))
	for i, item := range v.items {
		items[i] = f(item)
	}
	return collect(&Value{kind: v.kind, set: v.set, unordered: v.unordered, names: v.names, items: items})
}

// fromPlan converts a value that belongs to no instance, such as a variable.
func fromPlan(p plan.Value) *Value {
	v := &Value{kind: List}
	switch p.Kind() {
	case plan.Unknown:
		return opaque
	case plan.List:
		for _, item := range p.Items() {
			v.items = append(v.items, fromPlan(item))
		}
	case plan.Object:
		v.kind = Object
		for name, item := range p.Fields() {
			v.names, v.items = append(v.names, name), append(v.items, fromPlan(item))
		}
	default:
		return known(p)
	}
	return collect(v)
}

// concatenate joins values as a template does.
func (ev *Evaluator) concatenate(pieces []*Value) *Value {
	v := Value{kind: Term, size: 1}
	var literal strings.Builder
	flush := func() {
		if literal.Len() > 0 {
			v.parts = append(v.parts, Part{Text: literal.String()})
			literal.Reset()
		}
	}
	for _, piece := range pieces {
		v.size += piece.size
	}
	if !ev.spend(v.size) {
		return opaque
	}
	for _, piece := range pieces {
		parts := piece.parts
		switch s, clear := piece.Text(); {
		case clear:
			literal.WriteString(s)
		case piece.kind == failed, piece.isNull(), piece.kind == List, piece.kind == Object:
			return failure
		case piece.kind != Term && ev.alone != nil:
			return templateOf(pieces)
		case piece.kind == Known, piece.kind == Opaque && !piece.Open():
			parts = []Part{{Hidden: true}}
		case piece.kind != Term:
			return ev.derived(pieces...)
		}
		for _, part := range parts {
			if part.Text != "" {
				literal.WriteString(part.Text)
				continue
			}
			flush()
			v.parts, v.traits = append(v.parts, part), v.traits|piece.traits&pending
		}
	}
	switch {
	case len(v.parts) == 0:
		return text(literal.String())
	case v.traits == 0:
		return hidden
	}
	flush()
	return new(v)
}

// isName reports whether v is sure to be a string that is not empty: a term
// with literal text, or an id or ARN.
func (v *Value) isName() bool {
	if ref, ok := v.Ref(); ok {
		root := ref.Path.Root()
		return len(ref.Path) == 1 && (root == "id" || root == "arn")
	}
	return v.symbol != nil && v.symbol.hasText || v.kind == JSON || v.kind == Known && v.traits == sealed ||
		slices.ContainsFunc(v.parts, func(p Part) bool { return p.Text != "" })
}

// isInstance reports whether v is a reference to a whole object.
func (v *Value) isInstance() bool {
	ref, ok := v.Ref()
	return ok && len(ref.Path) == 0
}

func (v *Value) asBool() (value, ok bool) {
	s, clear := v.Text()
	return s == "true", clear && (s == "true" || s == "false")
}

func (v *Value) asInt() (int, bool) {
	s, clear := v.Text()
	if s == "" || s[0] > '9' { // a name, for which Atoi would make an error
		return 0, false
	}
	n, err := strconv.Atoi(s)
	return n, clear && err == nil
}
