package eval

import (
	"cmp"
	"slices"
)

// A symbol stands for a value that the source does not show. It records how
// that value is computed, and what can be said of it all the same.
type symbol struct {
	operation string // a function, an operator, or one of those below
	operands  []*Value

	// options are the values of which it is one, as for a condition.
	options []*Value
	// entries are all that a collection may hold; it is nil if they are not
	// known. An entry's key is nil where it is a position in a list.
	entries []entry
	// indexed means that an entry, if it is there at all, has just that value.
	indexed bool
	// hasText means that it is a template which cannot be empty.
	hasText bool
	// attributes is an Object of those attributes that are known.
	attributes *Value
}

// The operations that no function or operator names.
const (
	variable   = "var"
	index      = "[]"
	keyOf      = "key"
	template   = "${}"
	collection = "{}"
)

func symbolOf(operation string, operands ...*Value) *Value {
	v := *opaque
	v.symbol = &symbol{operation: operation, operands: operands}
	return &v
}

func templateOf(pieces []*Value) *Value {
	v := symbolOf(template, pieces...)
	v.symbol.hasText = slices.ContainsFunc(pieces, func(piece *Value) bool {
		literal, _ := piece.Text()
		return literal != "" || piece.isName()
	})
	return v
}

// named gives a symbol to a result that is not known, where symbols are in use.
func (ev *Evaluator) named(result *Value, operation string, operands ...*Value) *Value {
	if ev.alone == nil || !result.weak() || result.symbol != nil {
		return result
	}
	return symbolOf(operation, operands...)
}

func withoutFailed(values ...*Value) []*Value {
	values = slices.DeleteFunc(slices.Clone(values), func(v *Value) bool { return v.kind == failed })
	if len(values) == 0 {
		return nil
	}
	return values
}

// collectionOf returns a collection that holds some of the entries. The
// deciders are whatever else decides which.
func collectionOf(entries []entry, deciders ...*Value) *Value {
	v := symbolOf(collection, slices.Clone(deciders)...)
	v.symbol.entries, v.symbol.indexed = append([]entry{}, entries...), true
	for _, e := range entries {
		if v.symbol.operands = append(v.symbol.operands, e.value); e.key != nil {
			v.symbol.operands = append(v.symbol.operands, e.key)
		}
	}
	return v
}

// loopOf returns the result of a for expression that is not exact.
func loopOf(made []entry, grouped bool, deciders []*Value) *Value {
	for i := 0; grouped && i < len(made); i++ {
		made[i].value = collectionOf([]entry{{value: made[i].value}}, made[i].key)
	}
	return collectionOf(made, deciders...)
}

// mapped returns the list of what f makes of each item of v.
func (ev *Evaluator) mapped(v *Value, f func(*Value) *Value) *Value {
	var entries []entry
	for _, e := range ev.possibleEntries(v) {
		entries = append(entries, entry{value: f(e.value)})
	}
	return collectionOf(entries, v)
}

// setOf returns toset of a value that is not a known list.
func (ev *Evaluator) setOf(v *Value) *Value {
	set := symbolOf("toset", v)
	set.set, set.symbol.entries = true, []entry{}
	for _, e := range ev.possibleEntries(v) {
		set.symbol.entries = append(set.symbol.entries, entry{e.value, e.value})
	}
	return set
}

// resultOf names the result of a function, and keeps track of what it may hold
// where the function only passes items on.
func (ev *Evaluator) resultOf(result *Value, function string, args []*Value) *Value {
	v := ev.named(result, function, args...)
	if v == result {
		return v
	}
	var entries []entry
	switch function {
	case "try", "coalesce", "coalescelist":
		v.symbol.options = withoutFailed(args...)
		return v
	case "one", "join":
		if len(args) > 2 {
			return v
		}
		return cmp.Or(onlyItem(args[len(args)-1]), v)
	case "merge":
		entries = ev.possibleEntries(args...)
	case "merge...":
		last := len(args) - 1
		entries = ev.possibleEntries(slices.Concat(args[:last], itemsOf(ev.possibleEntries(args[last])))...)
	case "concat", "tolist", "values", "distinct", "compact", "sort", "reverse":
		entries = listed(itemsOf(ev.possibleEntries(args...)))
	case "keys":
		for _, e := range ev.possibleEntries(args...) {
			entries = append(entries, entry{value: e.key})
		}
	case "flatten":
		entries = listed(ev.flattened(itemsOf(ev.possibleEntries(args...))))
	default:
		return v
	}
	v.symbol.entries = append([]entry{}, entries...)
	return v
}

func itemsOf(entries []entry) []*Value {
	items := make([]*Value, len(entries))
	for i, e := range entries {
		items[i] = e.value
	}
	return items
}

func listed(items []*Value) []entry {
	entries := make([]entry, len(items))
	for i, item := range items {
		entries[i].value = item
	}
	return entries
}

// flattened replaces each value that is a list, or is made of lists, by its items.
func (ev *Evaluator) flattened(values []*Value) []*Value {
	var items []*Value
	for _, v := range values {
		switch s := v.symbol; {
		case !ev.spend(1):
			return []*Value{opaque}
		case s != nil && s.options != nil:
			items = append(items, ev.flattened(s.options)...)
		case v.kind == List, s != nil && s.entries != nil && (v.set || len(s.entries) == 0 || s.entries[0].key == nil):
			items = append(items, ev.flattened(itemsOf(ev.possibleEntries(v)))...)
		default:
			items = append(items, v)
		}
	}
	return items
}

// anyEntry stands for all the entries of a collection of which nothing is known.
func anyEntry(v *Value) entry {
	key := symbolOf(keyOf, v)
	return entry{key, symbolOf(index, v, key)}
}

// possibleEntries returns every entry that one of the collections may hold.
func (ev *Evaluator) possibleEntries(collections ...*Value) []entry {
	var entries []entry
	for _, v := range collections {
		switch v = ev.shallow(v); {
		case v.kind == Known:
		case !ev.spend(1 + len(v.items)):
			return []entry{anyEntry(opaque)}
		case v.kind == List || v.kind == Object:
			own, _ := ev.entries(v)
			entries = append(entries, own...)
		case v.symbol != nil && v.symbol.options != nil:
			entries = append(entries, ev.possibleEntries(v.symbol.options...)...)
		case v.symbol != nil && v.symbol.entries != nil && ev.spend(len(v.symbol.entries)):
			for _, e := range v.symbol.entries {
				if e.key == nil {
					e.key = symbolOf(keyOf, v)
				}
				entries = append(entries, e)
			}
		default:
			entries = append(entries, anyEntry(v))
		}
	}
	return entries
}

// members are a collection's possible entries, by their keys.
type members struct {
	byName   map[string][]entry
	symbolic []entry
}

func (ev *Evaluator) membersOf(v *Value) *members {
	cached := v.symbol != nil || len(v.items) > 0 // other values may be shared between evaluators
	if cached && v.cached().members != nil {
		return v.cache.members
	}
	m := &members{byName: map[string][]entry{}}
	add := func(entries []entry, e entry) []entry {
		if len(entries) == 1 && ev.same(entries[0].key, e.key) && ev.same(entries[0].value, e.value) {
			return entries
		}
		return append(entries, e)
	}
	for _, e := range ev.possibleEntries(v) {
		if name, ok := e.key.Text(); ok {
			m.byName[name] = add(m.byName[name], e)
		} else {
			m.symbolic = add(m.symbolic, e)
		}
	}
	if cached {
		v.cache.members = m
	}
	return m
}

// indexSymbolically returns v[key], and a symbol where that is not known.
func (ev *Evaluator) indexSymbolically(v, key *Value) *Value {
	v = ev.narrowed(v, key)
	name, known := key.Text()
	if s := v.symbol; s != nil && known && s.attributes.Attr(name) != nil && !s.attributes.Attr(name).isNull() {
		return s.attributes.Attr(name)
	} else if s != nil && s.indexed {
		candidates := ev.membersOf(v).symbolic
		if known {
			candidates = ev.membersOf(v).byName[name]
		}
		if len(candidates) == 1 && (known || ev.same(candidates[0].key, key)) {
			return candidates[0].value
		}
	}
	item := ev.item(v, key)
	if ref, ok := item.Ref(); ok && v.kind == Term {
		if configured := ev.configured(ref); configured != nil {
			return configured
		}
	}
	return ev.named(item, index, v, key)
}
