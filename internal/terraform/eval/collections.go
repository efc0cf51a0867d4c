package eval

import (
	"cmp"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/planward/planward/internal/terraform/plan"
)

// whole returns v if it is a collection of the given kind that the budget lets
// a function walk. If not, it returns what the function gives instead.
func (ev *Evaluator) whole(v *Value, kind Kind) (_ *Value, ok bool) {
	switch v = ev.shallow(v); {
	case v.kind == kind && ev.spend(len(v.items)):
		return v, true
	case v.kind != kind && v.kind <= Object && v.traits != sealed:
		return failure, false
	}
	return ev.derived(v), false
}

func (ev *Evaluator) toList(args []*Value) *Value {
	if v := ev.shallow(args[0]); v.kind <= Object {
		return asList(v)
	}
	return ev.derived(args[0]) // it may be a set, so a position in it is no path
}

func (ev *Evaluator) toSet(v *Value) *Value {
	switch {
	case v.isNull() || v.set || v.kind == failed:
		return v
	case v.kind != List && ev.alone != nil:
		return ev.setOf(v)
	case v.kind != List || !ev.spend(v.size):
		set := *ev.derived(v)
		set.set = true
		return &set
	}
	allStrings := !slices.ContainsFunc(v.items, func(item *Value) bool { return item.scalar.Kind() != plan.String })
	if v.traits == 0 && !allStrings {
		if set, err := convert.Convert(toCty(v), cty.Set(cty.DynamicPseudoType)); err == nil {
			return ev.fromCty(set)
		}
	}
	set := &Value{kind: List, set: true, items: unique(v.items)}
	if v.traits == 0 && allStrings {
		slices.SortFunc(set.items, func(a, b *Value) int { return cmp.Compare(a.scalar.Text(), b.scalar.Text()) })
	} else {
		set.unordered = len(set.items) > 1
	}
	return collect(set)
}

// unique drops the items that are sure to repeat an earlier one.
func unique(items []*Value) []*Value {
	seen := make(map[string]bool, len(items))
	return slices.DeleteFunc(slices.Clone(items), func(item *Value) bool {
		var id string
		if ref, ok := item.Ref(); ok {
			id = "ref " + ref.Instance.String() + " " + ref.Path.String()
		} else if item.kind == Known && !item.isNull() {
			id = "text " + item.scalar.Text()
		} else {
			return false
		}
		repeated := seen[id]
		seen[id] = true
		return repeated
	})
}

func (ev *Evaluator) length(args []*Value) *Value {
	switch v := ev.shallow(args[0]); {
	case v.kind == Known:
		return ev.callKnown(stdlib.StrlenFunc, args)
	case v.kind == Object, v.kind == List && (!v.unordered || v.traits&^sealed == 0):
		return number(len(v.items))
	default:
		return ev.derived(v)
	}
}

func (ev *Evaluator) element(args []*Value) *Value {
	v := ev.shallow(args[0])
	i, ok := args[1].asInt()
	switch {
	case v.kind == Object || v.kind == List && len(v.items) == 0:
		return failure
	case v.kind == List && len(v.items) == 1:
		return v.items[0]
	case v.kind == List && ok:
		return ev.index(v, number((i%len(v.items)+len(v.items))%len(v.items)))
	}
	if ev.alone != nil {
		return ev.index(v, args[1]) // which it is, unless the index wraps around
	}
	return ev.decidedBy(ev.someItem(v), args[1])
}

func (ev *Evaluator) lookup(args []*Value) *Value {
	args[0] = ev.narrowed(args[0], args[1]) // in place, so that the result's symbol is made from it too
	v := ev.index(args[0], args[1])
	_, clear := args[1].Text()
	switch {
	case len(args) == 2 || args[0].kind == Known:
		return v
	case v.kind == failed:
		return args[2]
	case !clear || args[0].weak() || args[0].kind == Term || v.weak() && ev.shallow(args[0]).kind != Object:
		return ev.orElse(v, args[2])
	}
	return v
}

func (ev *Evaluator) one(args []*Value) *Value {
	switch v, ok := ev.whole(args[0], List); {
	case !ok:
		return v
	case len(v.items) == 0:
		return null
	case len(v.items) == 1:
		return v.items[0]
	case v.unordered:
		return ev.either(v)
	}
	return failure
}

func (ev *Evaluator) keysOf(args []*Value) *Value {
	v, ok := ev.whole(args[0], Object)
	if !ok {
		return v
	}
	names := make([]*Value, len(v.names))
	for i, name := range v.names {
		names[i] = text(name)
	}
	return list(names)
}

func (ev *Evaluator) valuesOf(args []*Value) *Value {
	v, ok := ev.whole(args[0], Object)
	if !ok {
		return v
	}
	return list(v.items)
}

func (ev *Evaluator) merge(args []*Value) *Value {
	fields := map[string]*Value{}
	for _, arg := range args {
		if arg.isNull() {
			continue
		}
		v, ok := ev.whole(arg, Object)
		if !ok {
			return ev.either(args...)
		}
		for name, field := range v.Fields() {
			fields[name] = field
		}
	}
	return object(fields)
}

func (ev *Evaluator) zipmap(args []*Value) *Value {
	names, _ := ev.whole(args[0], List)
	values, _ := ev.whole(args[1], List)
	if !names.Ordered() || !values.Ordered() || names.traits != 0 || names.Len() != values.Len() {
		return ev.either(args...)
	}
	fields := make(map[string]*Value, names.Len())
	for i, name := range names.items {
		fields[name.scalar.Text()] = values.items[i]
	}
	return object(fields)
}

func (ev *Evaluator) concat(args []*Value) *Value {
	var items []*Value
	unordered := false
	for _, arg := range args {
		v, ok := ev.whole(arg, List)
		if !ok {
			return ev.derived(append(slices.Clip(args), v)...)
		}
		items, unordered = append(items, v.items...), unordered || v.unordered
	}
	return bag(items, unordered)
}

func (ev *Evaluator) flatten(args []*Value) *Value {
	top, ok := ev.whole(args[0], List)
	if !ok {
		return top
	}
	var items []*Value
	unordered := false
	var walk func(v *Value) bool
	walk = func(v *Value) bool {
		if p, ok := v.view.(*planned); !ok || p.value.Kind() == plan.List {
			v = ev.shallow(v)
		}
		if v.kind != List {
			_, bare := v.Ref()
			items = append(items, v)
			return !v.weak() && (!bare || v.isName()) // or else it may be a list itself
		}
		unordered = unordered || v.unordered
		return ev.spend(len(v.items)) && !slices.ContainsFunc(v.items, func(item *Value) bool { return !walk(item) })
	}
	if !walk(top) {
		return ev.derived(top)
	}
	return bag(items, unordered)
}

func (ev *Evaluator) slice(args []*Value) *Value {
	v := ev.shallow(args[0])
	from, hasFrom := args[1].asInt()
	to, hasTo := args[2].asInt()
	switch {
	case !v.Ordered() || !hasFrom || !hasTo || !ev.spend(max(0, min(to-from, v.Len()))):
		return ev.decidedBy(ev.either(v), list(args[1:]))
	case from < 0 || from > to || to > v.Len():
		return failure
	}
	return list(v.items[from:to])
}

func (ev *Evaluator) reverse(args []*Value) *Value {
	v, ok := ev.whole(args[0], List)
	if !ok {
		return v
	}
	items := slices.Clone(v.items)
	slices.Reverse(items)
	return bag(items, v.unordered)
}

func (ev *Evaluator) sort(args []*Value) *Value {
	v, ok := ev.whole(args[0], List)
	switch {
	case !ok:
		return v
	case v.traits == 0:
		return ev.callKnown(stdlib.SortFunc, []*Value{list(v.items)})
	}
	return bag(v.items, true)
}

func isBlank(v *Value) bool {
	return v.isNull() || v.scalar.Kind() == plan.String && v.scalar.Empty()
}

// mayVanish reports whether the apply may show v to be empty, or a repeat.
func mayVanish(v *Value) bool { return v.kind != Known && !v.isName() }

func (ev *Evaluator) compact(args []*Value) *Value {
	v, ok := ev.whole(args[0], List)
	if !ok {
		return v
	}
	items := slices.DeleteFunc(slices.Clone(v.items), isBlank)
	for i, item := range items {
		items[i] = ev.convertScalar(item, cty.String)
	}
	mayBeBlank := func(item *Value) bool { return mayVanish(item) && !ev.isSet(item) }
	return bag(items, v.unordered || slices.ContainsFunc(items, mayBeBlank))
}

func (ev *Evaluator) distinct(args []*Value) *Value {
	v, ok := ev.whole(args[0], List)
	switch {
	case !ok:
		return v
	case v.traits == 0 &&
		slices.ContainsFunc(v.items, func(item *Value) bool { return item.kind != Known || item.isNull() }):
		if !ev.spend(v.size * v.Len() / bytesPerNode) { // the library compares all with all
			return hidden
		}
		return ev.callKnown(stdlib.DistinctFunc, args)
	}
	items := unique(v.items)
	mixed := v.traits&sealed != 0 && slices.ContainsFunc(items, func(item *Value) bool { return item.traits == 0 })
	return bag(items, v.unordered || mixed || slices.ContainsFunc(items, mayVanish))
}

func (ev *Evaluator) setProduct(args []*Value) *Value {
	rows := [][]*Value{nil}
	unordered, set := false, false
	for _, arg := range args {
		v, ok := ev.whole(arg, List)
		if !ok || !ev.spend(len(rows)*v.Len()*len(args)) {
			return ev.either(args...)
		}
		unordered, set = unordered || v.unordered, set || v.set
		longer := make([][]*Value, 0, len(rows)*v.Len())
		for _, row := range rows {
			for _, item := range v.items {
				longer = append(longer, append(slices.Clip(row), item))
			}
		}
		rows = longer
	}
	items := make([]*Value, len(rows))
	for i, row := range rows {
		items[i] = list(row)
	}
	if set {
		return ev.toSet(list(items))
	}
	return bag(items, unordered)
}

const (
	missing = -1
	unsure  = -2
)

// position returns where a list first holds a scalar.
func (ev *Evaluator) position(v, wanted *Value) int {
	if v = ev.deep(v); v.kind != List || wanted.kind != Known || v.traits&^sealed != 0 {
		return unsure
	}
	id := func(item *Value) string { return string(rune(item.scalar.Kind())) + item.scalar.Text() }
	c := v.cached()
	if c.positions == nil {
		c.positions = make(map[string]int, len(v.items))
		for i, item := range slices.Backward(v.items) {
			if item.kind == Known {
				c.positions[id(item)] = i
			}
		}
	}
	if i, ok := c.positions[id(wanted)]; ok {
		return i
	}
	if v.traits|wanted.traits != 0 && len(v.items) > 0 {
		return unsure // a token may stand for text that the source has in clear
	}
	return missing
}

func (ev *Evaluator) contains(args []*Value) *Value {
	if i := ev.position(args[0], args[1]); i != unsure {
		return boolean(i != missing)
	}
	return ev.derived(args...)
}

func (ev *Evaluator) indexOf(args []*Value) *Value {
	switch i := ev.position(args[0], args[1]); {
	case i == missing:
		return failure
	case i == unsure || args[0].unordered:
		return ev.derived(args...)
	default:
		return number(i)
	}
}

func (ev *Evaluator) coalesce(args []*Value) *Value {
	i := slices.IndexFunc(args, func(v *Value) bool { return !isBlank(v) })
	switch {
	case i < 0:
		return failure
	case args[i].isName():
	case args[i].symbol != nil:
		return ev.fallbackOf(args[i], ev.resultOf(ev.coalesce(args[i+1:]), "coalesce", args[i+1:]))
	case args[i].weak() || args[i].kind == Term:
		return ev.orElse(args[i], ev.either(args[i+1:]...))
	}
	return args[i]
}

func (ev *Evaluator) coalesceList(args []*Value) *Value {
	for i, arg := range args {
		switch v := ev.shallow(arg); {
		case v.Len() > 0:
			return v
		case v.kind != List && !v.isNull():
			return ev.either(args[i:]...)
		}
	}
	return failure
}
