package match

import (
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
)

// This file reads what an author's addresses say. Likeness of names plays no part: two names are equal, or a pair has
// shown that one became the other, or they are unrelated.

// A shift is one part of an address before and after the change.
type shift[T comparable] struct{ from, to T }

// core drops the calls in which two module paths end alike, so that a renamed call is one shift however deep its
// resources lie.
func (x *index) core(o, n *object) shift[addr.Module] {
	if o.Addr.Module == n.Addr.Module {
		return shift[addr.Module]{}
	}
	return memo(&x.cores, shift[addr.Module]{o.Addr.Module, n.Addr.Module}, func() shift[addr.Module] {
		a, b := o.Addr.Module.Calls(), n.Addr.Module.Calls()
		for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
			a, b = a[:len(a)-1], b[:len(b)-1]
		}
		return shift[addr.Module]{addr.ModuleOf(a...), addr.ModuleOf(b...)}
	})
}

// betweenCalls reports whether a shift goes from one module call to another, rather than into or out of one.
func betweenCalls(s shift[addr.Module]) bool {
	_, into := s.to.Rel(s.from)
	_, outOf := s.from.Rel(s.to)
	return !into && !outOf
}

// A slot is an instance key within one module instance.
type slot struct {
	module addr.Module
	key    addr.Key
}

func slotOf(o *object) slot { return slot{o.Addr.Module, o.Addr.Key} }

// A layout is what the pairs so far show of the shape of the refactor. Each map leads from a new part of an address to
// the old ones that it came from.
type layout struct {
	modules map[addr.Module][]addr.Module
	slots   map[slot][]slot
	blocks  map[shift[addr.Resource]]bool
	left    map[slot]bool // the old slots that went to another key
}

func newLayout() *layout {
	return &layout{map[addr.Module][]addr.Module{}, map[slot][]slot{}, map[shift[addr.Resource]]bool{}, map[slot]bool{}}
}

func (l *layout) learn(x *index, o, n *object) {
	if core := x.core(o, n); core.from != core.to {
		addSource(l.modules, core.to, core.from)
	}
	l.blocks[shift[addr.Resource]{o.block, n.block}] = true
	if o.Addr.Key != n.Addr.Key {
		addSource(l.slots, slotOf(n), slotOf(o))
		l.left[slotOf(o)] = true
	}
}

func addSource[T comparable](sources map[T][]T, to, from T) {
	if list := sources[to]; len(list) <= few && !slices.Contains(list, from) {
		sources[to] = append(list, from)
	}
}

// showsModule reports whether another pair goes from o's module to n's.
func (l *layout) showsModule(x *index, o, n *object) bool {
	core := x.core(o, n)
	return core.from != core.to && slices.Contains(l.modules[core.to], core.from)
}

// showsKey reports whether another pair goes from o's key to n's.
func (l *layout) showsKey(o, n *object) bool { return slices.Contains(l.slots[slotOf(n)], slotOf(o)) }

// keepsKey reports whether o and n have one key. That means nothing where other pairs show that keys changed hands.
func (l *layout) keepsKey(o, n *object) bool {
	return o.Addr.Key == n.Addr.Key && (o.Addr.Key.IsZero() || !l.left[slotOf(o)] && len(l.slots[slotOf(n)]) == 0)
}

// seats returns where the old objects sit that n may have come from.
func (l *layout) seats(n *object) []seat {
	at := n.Addr
	seats := []seat{{name: at.Name, key: at.Key}, {module: at.Module, key: at.Key}}
	if name, ok := at.Key.Name(); ok {
		seats = append(seats, seat{name: name})
	}
	for _, from := range l.slots[slotOf(n)] {
		seats = append(seats, seat{module: from.module, key: from.key})
	}
	for _, ancestor := range at.Module.Lineage() {
		rel, _ := at.Module.Rel(ancestor)
		for _, from := range l.modules[ancestor] {
			seats = append(seats, seat{module: from.Join(rel), key: at.Key})
		}
	}
	return seats
}
