package match

import (
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
)

// A fit is how well two addresses suit the refactor that other pairs show.
// Likeness of names plays no part: parts are equal, or mapped, or neither.
type fit uint8

const (
	unrelated fit = iota
	sameBody      // the block's text is the same under its new label
	aligned       // the same key, or a key or module that siblings mapped
	sameLabel     // the same label and key in another module
	placed        // module, label and key are each the same or mapped
	sameBlock     // the same label and key in a module call that was renamed
)

type shift[T comparable] struct{ from, to T }

// A slot is an instance key within one module instance.
type slot struct {
	module addr.Module
	key    addr.Key
}

// structure is what the pairs so far say about the shape of the refactor.
type structure struct {
	m *matcher

	modules map[addr.Module][]addr.Module // a new module to those it came from
	blocks  map[shift[addr.Resource]]bool
	renamed map[addr.Resource]bool
	keys    map[slot][]slot // a new slot to those it came from
	left    map[slot]bool   // old slots that went to another key

	cores     map[shift[addr.Module]]shift[addr.Module]
	strangers map[shift[addr.Module]]bool
	bodies    map[shift[addr.Resource]]bool
	olds      map[addr.Module][]*old
	within    map[addr.Module][]*fresh // at any depth
	inBlock   map[addr.Resource][]*fresh
	inSlot    map[slot][]*fresh
}

func newStructure(m *matcher) *structure {
	s := &structure{
		m:       m,
		modules: map[addr.Module][]addr.Module{}, blocks: map[shift[addr.Resource]]bool{},
		keys: map[slot][]slot{}, left: map[slot]bool{},
		cores: map[shift[addr.Module]]shift[addr.Module]{}, strangers: map[shift[addr.Module]]bool{},
		bodies: map[shift[addr.Resource]]bool{}, olds: map[addr.Module][]*old{}, renamed: map[addr.Resource]bool{},
	}
	for _, o := range m.olds {
		s.olds[o.Addr.Module] = append(s.olds[o.Addr.Module], o)
	}
	return s
}

// index lists the unpaired candidates by the parts of their addresses.
func (s *structure) index() {
	s.within, s.inBlock, s.inSlot = map[addr.Module][]*fresh{}, map[addr.Resource][]*fresh{}, map[slot][]*fresh{}
	var last addr.Module
	line := lineage(last)
	for _, n := range s.m.fresh {
		if n.mate != nil {
			continue
		}
		if n.Addr.Module != last {
			last, line = n.Addr.Module, lineage(n.Addr.Module)
		}
		for _, module := range line {
			s.within[module] = append(s.within[module], n)
		}
		at := slot{n.Addr.Module, n.Addr.Key}
		s.inBlock[n.block], s.inSlot[at] = append(s.inBlock[n.block], n), append(s.inSlot[at], n)
	}
}

// lineage returns a module and its ancestors, the root last.
func lineage(module addr.Module) []addr.Module {
	line := []addr.Module{module}
	for !module.IsRoot() {
		module, _ = module.Parent()
		line = append(line, module)
	}
	return line
}

// core drops the calls in which two module paths end alike, so that a
// renamed call is one shift however deep its resources lie.
func (s *structure) core(from, to addr.Module) shift[addr.Module] {
	key := shift[addr.Module]{from, to}
	core, ok := s.cores[key]
	if !ok {
		a, b := from.Calls(), to.Calls()
		for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
			a, b = a[:len(a)-1], b[:len(b)-1]
		}
		core = shift[addr.Module]{addr.ModuleOf(a...), addr.ModuleOf(b...)}
		s.cores[key] = core
	}
	return core
}

// learn notes what new pairs show, and has those they may help compared again.
func (s *structure) learn(paired []*fresh) {
	if s.within == nil {
		s.index()
	}
	for _, n := range paired {
		if n.mate.Change != n.Change {
			s.learnFrom(n.mate, n)
		}
	}
}

func (s *structure) learnFrom(o *old, n *fresh) {
	if o.Addr.Module != n.Addr.Module {
		core := s.core(o.Addr.Module, n.Addr.Module)
		if list := s.modules[core.to]; len(list) <= few && !slices.Contains(list, core.from) {
			s.modules[core.to] = append(list, core.from)
			s.m.markStale(s.within[core.to]...)
		}
	}
	if block := (shift[addr.Resource]{o.block, n.block}); !s.blocks[block] {
		if s.blocks[block] = true; !s.renamed[n.block] && o.Addr.Name != n.Addr.Name {
			s.renamed[n.block] = true // once is enough, however many blocks it gathers
			s.m.markStale(s.inBlock[n.block]...)
		}
	}
	from, to := slot{o.Addr.Module, o.Addr.Key}, slot{n.Addr.Module, n.Addr.Key}
	if list := s.keys[to]; from.key != to.key && len(list) <= few && !slices.Contains(list, from) {
		s.keys[to], s.left[from] = append(list, from), true
		s.m.markStale(s.inSlot[to]...)
	}
}

func (s *structure) fit(o *old, n *fresh) fit {
	if s.m.From != s.m.To {
		return unrelated
	}
	from, to := slot{o.Addr.Module, o.Addr.Key}, slot{n.Addr.Module, n.Addr.Key}
	var core shift[addr.Module]
	moved := false
	if from.module != to.module {
		core = s.core(from.module, to.module)
		moved = slices.Contains(s.modules[core.to], core.from) && !s.conflict(o, n)
	}
	module := moved || from.module == to.module
	// An equal key means nothing where siblings show that keys changed hands.
	keyed := !from.key.IsZero() && !to.key.IsZero()
	sameKey := from.key == to.key && (!keyed || !s.left[from] && len(s.keys[to]) == 0)
	key := sameKey || keyed && slices.Contains(s.keys[to], from)
	label := o.Addr.Name == n.Addr.Name
	switch {
	case o.Change == n.Change:
		return aligned
	case moved && label && sameKey && !core.from.IsRoot() && !core.to.IsRoot():
		return sameBlock
	case module && key && (label || s.blocks[shift[addr.Resource]{o.block, n.block}]):
		return placed
	case label && sameKey:
		return sameLabel
	case module && key && (keyed || moved):
		return aligned
	case module && sameKey && s.sameBody(o, n):
		return sameBody
	}
	return unrelated
}

func (s *structure) sameBody(o *old, n *fresh) bool {
	key := shift[addr.Resource]{o.block, n.block}
	same, ok := s.bodies[key]
	if !ok {
		was, is := s.m.From.Base.Resource(o.block), s.m.To.Head.Resource(n.block)
		same = was != nil && is != nil && was.Fingerprint() == is.Fingerprint() &&
			was.FingerprintOf("provisioner") == is.FingerprintOf("provisioner")
		s.bodies[key] = same
	}
	return same
}

// amongStrangers reports whether o and n lie in two module instances that are
// like but not the same: one goes and another comes. Their nameless objects
// are equal by construction.
func (s *structure) amongStrangers(o *old, n *fresh) bool {
	if o.Addr.Module == n.Addr.Module {
		return false
	}
	core := s.core(o.Addr.Module, n.Addr.Module)
	return !slices.Contains(s.modules[core.to], core.from) && s.conflict(o, n)
}

// conflict reports whether the modules of o and n have namesakes, objects
// under one label and key, of which more differ in identity than agree.
func (s *structure) conflict(o *old, n *fresh) bool {
	for _, modules := range []shift[addr.Module]{{o.Addr.Module, n.Addr.Module}, s.core(o.Addr.Module, n.Addr.Module)} {
		differ, ok := s.strangers[modules]
		if !ok {
			differ = s.namesakesDiffer(modules)
			s.strangers[modules] = differ
		}
		if differ {
			return true
		}
	}
	return false
}

func (s *structure) namesakesDiffer(modules shift[addr.Module]) bool {
	olds, balance := s.olds[modules.from], 0
	for _, o := range olds[:min(len(olds), 4*few)] {
		at := o.Addr
		at.Module = modules.to
		if n := s.m.news[at]; n != nil && n.family == o.family {
			balance += s.m.knownIdentity(o, n)
		}
	}
	return balance < 0
}

// leads returns the old objects at the addresses that n may have come from.
func (s *structure) leads(n *fresh) [][]*old {
	a, fam := n.Addr, n.family
	lists := [][]*old{fam.seated(seat{name: a.Name, key: a.Key}), fam.seated(seat{module: a.Module, key: a.Key, placed: true})}
	if !a.Key.IsZero() {
		lists = append(lists, fam.seated(seat{key: a.Key}))
	}
	for _, from := range s.keys[slot{a.Module, a.Key}] {
		lists = append(lists, fam.seated(seat{module: from.module, key: from.key, placed: true}))
	}
	if len(s.modules) > 0 {
		for _, ancestor := range lineage(a.Module) {
			rel, _ := a.Module.Rel(ancestor)
			for _, from := range s.modules[ancestor] {
				lists = append(lists, fam.seated(seat{module: from.Join(rel), key: a.Key, placed: true}))
			}
		}
	}
	return lists
}
