package eval

import "slices"

// narrowed returns a value that has the same member at key as v, or lacks it as v
// does, and holds as little else as the source allows. An edit to the other
// members of a map of defaults then leaves the symbol of this one as it was.
func (ev *Evaluator) narrowed(v, key *Value) *Value {
	name, known := key.Text()
	switch {
	case ev.alone == nil || !known || v.symbol == nil:
		return v
	case ev.isUnset(v, name):
		return object(nil)
	case v.symbol.operation != "merge":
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
		switch v = ev.shallow(v); {
		case !ev.spend(1):
			return []*Value{opaque}, true
		case v.kind == Object:
			if member := v.Attr(name); member != nil {
				return append(found, object(map[string]*Value{name: member})), true
			}
		case v.isNull(), ev.isUnset(v, name):
		case v.symbol != nil && v.symbol.operation == "merge":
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

// isUnset reports whether v is an input, or a part of one, that has no attribute
// of this name: see [Alone.Unset].
func (ev *Evaluator) isUnset(v *Value, name string) bool {
	if ev.alone.Unset == nil {
		return false
	}
	for v.symbol != nil && v.symbol.operation == index {
		v = v.symbol.operands[0]
	}
	return v.symbol != nil && v.symbol.operation == variable && ev.alone.Unset(name)
}
