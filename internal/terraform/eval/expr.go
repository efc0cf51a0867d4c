package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// A frame is where an expression stands: a module instance, perhaps one
// instance of a block in it, and perhaps some loops.
type frame struct {
	*scope
	key      addr.Key
	forEach  hclsyntax.Expression
	bindings *binding
	siblings func() int // the number of the block's instances; set only in a plan's outline
}

// A binding is a loop variable.
type binding struct {
	name  string
	value *Value
	outer *binding
}

func (b *binding) find(name string) *Value {
	for ; b != nil; b = b.outer {
		if b.name == name {
			return b.value
		}
	}
	return nil
}

func (f *frame) with(name string, v *Value) *frame {
	inner := *f
	inner.bindings = &binding{name, v, f.bindings}
	return &inner
}

// eval evaluates e. A costly expression that is the same for all instances and
// turns of a loop is evaluated once, or element(x[*].id, count.index) would
// take quadratic time.
func (f *frame) eval(e hclsyntax.Expression) *Value {
	if f.bindings == nil && f.key.IsZero() || !f.worthSharing(e) {
		return f.compute(e)
	}
	v := f.shared[e]
	if v == nil {
		v = f.compute(e)
		f.shared[e] = v
	}
	return v
}

func (f *frame) worthSharing(e hclsyntax.Expression) bool {
	switch e := e.(type) {
	case *hclsyntax.SplatExpr, *hclsyntax.ForExpr, *hclsyntax.FunctionCallExpr,
		*hclsyntax.TupleConsExpr, *hclsyntax.ObjectConsExpr:
		return !slices.ContainsFunc(f.namesIn(e), f.varies)
	case *hclsyntax.ScopeTraversalExpr:
		return len(e.Traversal) > 2 && !f.varies(e.Traversal.RootName()) // the first two steps are a look-up
	}
	return false
}

// varies reports whether a name means something else in each instance or turn.
func (f *frame) varies(name string) bool {
	return name == "each" || name == "count" || f.bindings.find(name) != nil
}

// namesIn returns the names that e's references start with.
func (f *frame) namesIn(e hclsyntax.Expression) []string {
	return config.DerivedFrom(f.source, e, func() (names []string) {
		for _, t := range e.Variables() {
			names = append(names, t.RootName())
		}
		slices.Sort(names)
		return slices.Compact(names)
	})
}

func (f *frame) compute(e hclsyntax.Expression) *Value {
	if !f.ev.enter() {
		return opaque
	}
	v := f.dispatch(e)
	f.ev.nesting--
	return v
}

func (f *frame) dispatch(e hclsyntax.Expression) *Value {
	ev := f.ev
	switch e := e.(type) {
	case *hclsyntax.LiteralValueExpr:
		if literal, ok := config.LiteralText(e); ok {
			return config.DerivedFrom(f.source, e, func() *Value { return text(literal) })
		}
		if ev.literals[e] == nil || ev.literals[e] == opaque {
			ev.literals[e] = ev.fromCty(e.Val)
		}
		return ev.literals[e]
	case *config.References:
		return f.sketch(e)
	case *hclsyntax.ScopeTraversalExpr:
		return f.traverse(e.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return ev.follow(f.eval(e.Source), e.Traversal)
	case *hclsyntax.IndexExpr:
		return ev.index(f.eval(e.Collection), f.eval(e.Key))
	case *hclsyntax.SplatExpr:
		return f.splat(f.eval(e.Source), e.Each)
	case *hclsyntax.ParenthesesExpr:
		return f.eval(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return f.eval(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		if e.IsStringLiteral() {
			return f.eval(e.Parts[0])
		}
		return ev.concatenate(f.evalAll(e.Parts))
	case *hclsyntax.TemplateJoinExpr:
		return ev.join([]*Value{text(""), f.eval(e.Tuple)})
	case *hclsyntax.TupleConsExpr:
		return list(f.evalAll(e.Exprs))
	case *hclsyntax.ObjectConsExpr:
		return f.object(e)
	case *hclsyntax.ObjectConsKeyExpr:
		if word := hcl.ExprAsKeyword(e.Wrapped); word != "" && !e.ForceNonLiteral {
			return ev.word(word)
		}
		return f.eval(e.Wrapped)
	case *hclsyntax.ConditionalExpr:
		return f.conditional(e)
	case *hclsyntax.BinaryOpExpr:
		a, b := f.eval(e.LHS), f.eval(e.RHS)
		if a.kind == Known && (e.Op == hclsyntax.OpEqual || e.Op == hclsyntax.OpNotEqual) {
			a, b = b, a // either order gives one symbol
		}
		return ev.named(ev.binary(e.Op, a, b), operators[e.Op], a, b)
	case *hclsyntax.UnaryOpExpr:
		v := f.eval(e.Val)
		return ev.named(ev.callKnown(e.Op.Impl, []*Value{v}), operators[e.Op], v)
	case *hclsyntax.ForExpr:
		return f.loop(e)
	case *hclsyntax.FunctionCallExpr:
		return f.callFunction(e)
	}
	return opaque
}

func (f *frame) evalAll(exprs []hclsyntax.Expression) []*Value {
	values := make([]*Value, len(exprs))
	for i, e := range exprs {
		values[i] = f.eval(e)
	}
	return values
}

func (f *frame) object(e *hclsyntax.ObjectConsExpr) *Value {
	fields := make(map[string]*Value, len(e.Items))
	var unnamed []*Value // keys and values by turns
	for _, item := range e.Items {
		key, value := f.eval(item.KeyExpr), f.eval(item.ValueExpr)
		if name, ok := key.Text(); ok {
			fields[name] = value
		} else {
			unnamed = append(unnamed, key, value)
		}
	}
	if unnamed == nil {
		return object(fields)
	}
	v := f.ev.derived(append(unnamed, object(fields))...)
	if f.ev.alone == nil || v.kind == failed {
		return v
	}
	entries, _ := f.ev.entries(object(fields))
	for pair := range slices.Chunk(unnamed, 2) {
		entries = append(entries, entry{pair[0], pair[1]})
	}
	return collectionOf(entries)
}

func (f *frame) conditional(e *hclsyntax.ConditionalExpr) *Value {
	condition := f.eval(e.Condition)
	switch holds, ok := condition.asBool(); {
	case condition.kind == failed || condition.isNull():
		return failure
	case !ok:
		a, b := f.eval(e.TrueResult), f.eval(e.FalseResult)
		if f.ev.alone != nil {
			return f.ev.choiceOf(condition, a, b)
		}
		return f.ev.decidedBy(f.ev.either(a, b), condition)
	case holds:
		return f.eval(e.TrueResult)
	}
	return f.eval(e.FalseResult)
}

// An entry is one turn of a loop.
type entry struct{ key, value *Value }

// entries returns the turns of a loop over v, which is shallow. If v is not a
// known collection, exact is false and a turn may stand for any number of them.
func (ev *Evaluator) entries(v *Value) (turns []entry, exact bool) {
	if v.kind != List && v.kind != Object || !ev.spend(len(v.items)) {
		if ev.alone != nil {
			return ev.possibleEntries(v), false
		}
		return []entry{{ev.decidedBy(hidden, v), ev.piece(v)}}, false
	}
	turns = make([]entry, len(v.items))
	for i, item := range v.items {
		switch {
		case v.kind == Object:
			turns[i] = entry{text(v.names[i]), item}
		case v.set:
			turns[i] = entry{item, item}
		case v.unordered:
			turns[i] = entry{ev.named(ev.decidedBy(hidden, v), keyOf, v), item}
		default:
			turns[i] = entry{number(i), item}
		}
	}
	return turns, true
}

func (f *frame) loop(e *hclsyntax.ForExpr) *Value {
	over := f.ev.shallow(f.eval(e.CollExpr))
	if over.kind == failed || over.kind == Known {
		return failure
	}
	turns, exact := f.ev.entries(over)
	var names []string
	var values, deciders []*Value
	var made []entry
	if !exact {
		deciders = append(deciders, over)
	}
	for _, turn := range turns {
		inner := f.with(e.KeyVar, turn.key).with(e.ValVar, turn.value)
		if e.CondExpr != nil {
			condition := inner.eval(e.CondExpr)
			if holds, ok := condition.asBool(); !ok {
				deciders = append(deciders, condition)
			} else if !holds {
				continue
			}
		}
		var key *Value
		if e.KeyExpr != nil {
			key = inner.eval(e.KeyExpr)
			name, ok := key.Text()
			if names = append(names, name); !ok {
				deciders = append(deciders, key)
			}
		}
		if values = append(values, inner.eval(e.ValExpr)); f.ev.alone != nil {
			made = append(made, entry{key, values[len(values)-1]})
		}
	}
	switch {
	case exact && anyFailed(deciders):
		return failure
	case deciders != nil && f.ev.alone != nil:
		return loopOf(made, e.Group, deciders)
	case deciders != nil:
		return f.ev.decidedBy(f.ev.either(values...), f.ev.either(deciders...))
	case e.KeyExpr == nil:
		return bag(values, over.unordered)
	}
	return group(names, values, e.Group, over.unordered)
}

func group(names []string, values []*Value, grouped, unordered bool) *Value {
	groups := make(map[string][]*Value, len(names))
	for i, name := range names {
		groups[name] = append(groups[name], values[i])
	}
	fields := make(map[string]*Value, len(groups))
	for name, members := range groups {
		switch {
		case grouped:
			fields[name] = bag(members, unordered)
		case len(members) > 1:
			return failure
		default:
			fields[name] = members[0]
		}
	}
	return object(fields)
}
