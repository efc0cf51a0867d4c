package eval

import (
	"slices"

	"github.com/zclconf/go-cty/cty"
)

// narrowed returns a value that has the same member at key as v, or lacks it as v
// does, and holds as little else as the source allows. An edit to the other
// members of a map of defaults then leaves the symbol of this one as it was.
func (ev *Evaluator) narrowed(v, key *Value) *Value {
	name, known := key.Text()
	if ev.alone == nil || !known || v.symbol == nil {
		return v
	}
	if v = ev.withoutUnset(v, name); !v.is("merge") {
		return v
	}
	givers, _ := ev.givers(v.symbol.operands, name, nil)
	switch len(givers) {
	case 0:
		return object(nil)
	case 1:
		return givers[0]
	}
	slices.Reverse(givers)
	return symbolOf("merge", givers...)
}

// givers adds to found the arguments of a merge that may give it a member, from
// the last. It stops at one that is sure to, and reports whether there is one.
func (ev *Evaluator) givers(merged []*Value, name string, found []*Value) (_ []*Value, sure bool) {
	for _, v := range slices.Backward(merged) {
		switch v = ev.withoutUnset(ev.shallow(v), name); {
		case !ev.spend(1):
			return []*Value{opaque}, true
		case v.kind == Object:
			if member := v.Attr(name); member != nil {
				return append(found, object(map[string]*Value{name: member})), true
			}
		case v.isNull():
		case v.is("merge"):
			if found, sure = ev.givers(v.symbol.operands, name, found); sure {
				return found, true
			}
		default:
			if all := ev.membersOf(v); len(all.symbolic)+len(all.byName[name]) > 0 {
				found = append(found, v)
			}
		}
	}
	return found, false
}

// withoutUnset returns v, unless it is a part of an input whose attribute of this
// name no caller sets: see [Alone.Unset]. Then it returns an object with at most that
// attribute's default.
func (ev *Evaluator) withoutUnset(v *Value, name string) *Value {
	if ev.alone.Unset == nil {
		return v
	}
	path, input := []string{name}, v
	for ; input.is(index); input = input.symbol.operands[0] {
		step, _ := input.symbol.operands[1].Text()
		path = append(path, step)
	}
	if !input.is(variable) {
		return v
	}
	slices.Reverse(path)
	switch value, unset := ev.alone.Unset(input.symbol.operands[0].scalar.Text(), path); {
	case !unset:
		return v
	case value.Type() == cty.NilType:
		return object(nil)
	default:
		return object(map[string]*Value{name: ev.fromCty(value)})
	}
}
