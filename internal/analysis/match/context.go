package match

import (
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// Testimony is what the consumers of a new object say: those that survive or
// are paired, and so have a past in which they held some other object's value.
type testimony struct {
	support map[*old]*use
	witness *use // any consumer that held some object in that place
}

func (m *matcher) testimonyOf(n *fresh) *testimony {
	t := &testimony{}
	for i := range n.uses {
		u := &n.uses[i]
		past, known := u.by.before()
		if !known || u.formula.choice && len(u.formula.refs) > 1 {
			continue
		}
		values := past.within(u.field.path)
		olds := m.held(u.formula, u.ref, values)
		if t.witness == nil && (len(olds) > 0 || u.formula.whole() && len(values) > 0 && m.hopeless(n, u.formula.refs[0], values) == changed) {
			t.witness = u
		}
		for _, o := range olds {
			if t.support == nil {
				t.support = map[*old]*use{}
			}
			if t.support[o] == nil {
				t.support[o] = u
			}
		}
	}
	return t
}

// vetoOf looks around a pair for signs that two like objects are still two.
// An identity that no two objects can share needs no such look.
func (m *matcher) vetoOf(e *edge) veto {
	if e.ground == byIdentity && (e.unique || e.support != nil || !e.relabelled()) {
		return noVeto
	}
	o, n := e.old, e.new
	switch {
	case e.contradicts != nil && !e.titled:
		return contradicted
	case e.fit >= placed:
		return noVeto
	case m.structure.amongStrangers(o, n):
		return strangers
	case e.ground == byConsumer:
		return noVeto
	case e.ground == byIdentity && o.family.listed && e.retitled && e.fit < sameLabel && len(m.holdersOf(o, n)) == 0:
		return retitled
	case !e.titled && !e.described && m.abandoned(o, n):
		return abandoned
	case e.fit < aligned && changesKey(o.Addr, n.Addr) && !e.titled && !m.distinctive(e):
		return rekeyed
	}
	return noVeto
}

// changesKey reports whether a for_each key, of the resource or of a module
// around it, gives way to another. People choose keys to mean something.
func changesKey(from, to addr.Instance) bool {
	names := func(a addr.Instance) (keys []string) {
		for _, call := range append(a.Module.Calls(), addr.Call{Key: a.Key}) {
			if name, ok := call.Key.Name(); ok {
				keys = append(keys, name)
			}
		}
		return keys
	}
	was, is := names(from), names(to)
	lacks := func(some, all []string) bool {
		return slices.ContainsFunc(some, func(key string) bool { return !slices.Contains(all, key) })
	}
	return lacks(was, is) && lacks(is, was)
}

// distinctive reports whether the pair agrees on a value that sets the new
// instance apart from another of its block, and so is not the block's default.
func (m *matcher) distinctive(e *edge) bool {
	found := false
	m.compare(e.old, e.new, 0, func(r remark) bool {
		switch {
		case r.outcome != agrees:
		case len(r.new.formulas) > 0:
			// A reference to one instance of many is this instance's own.
			found = slices.ContainsFunc(r.new.formulas[0].refs, func(r ref) bool {
				return r.target != nil && (!r.to.Key.IsZero() || r.to.Resource != r.target.block)
			})
		default:
			found = m.setsApart(e.new, r.new)
		}
		return !found
	})
	return found
}

// A peer is one instance of a block, as planned.
type peer struct {
	*plan.Change
	fields fields
}

// setsApart reports whether n's value at f is unlike that of the first few
// other instances of its block. If it has none, the source must say so.
func (m *matcher) setsApart(n *fresh, f *field) bool {
	if m.peers == nil {
		m.peers = map[addr.Resource][]*peer{}
		for _, c := range m.To.Plan.Changes {
			if block := m.blockOf(c.Addr); c.Action != plan.Delete && c.Action != plan.Forget && len(m.peers[block]) < few {
				m.peers[block] = append(m.peers[block], &peer{Change: c})
			}
		}
	}
	peers := m.peers[n.block]
	if len(peers) < 2 {
		return f.values[0].Kind() == plan.String && m.outline.perInstance(n.block, topOf(f.path))
	}
	return !slices.ContainsFunc(peers, func(p *peer) bool {
		if p.fields == nil {
			p.fields = m.flat.whole(p.After(), nil)
		}
		theirs := p.fields.at(f.path)
		return p.Change != n.Change && theirs != nil && slices.EqualFunc(theirs.values, f.values, plan.Equal)
	})
}

// soleBearers reports whether the value on which a pair agrees is borne by no
// other object of their type in the plan, old, new or surviving.
func (m *matcher) soleBearers(o *old, r remark) bool {
	if len(r.new.values) != 1 || m.From != m.To {
		return false
	}
	fam, path := o.family, r.new.path
	counts, ok := fam.bearers[path]
	if !ok {
		counts = map[string]int{}
		for _, c := range m.To.Plan.Changes {
			if c.Addr.Type == fam.name {
				counts[c.Before().Attr(path).Canon()]++
				counts[c.After().Attr(path).Canon()]++
			}
		}
		fam.bearers[path] = counts
	}
	return counts[r.new.values[0].Canon()] == 2
}

// sharesRareValue reports whether a pair agrees on a string in which objects
// of its type differ, and which is therefore no default.
func (m *matcher) sharesRareValue(e *edge) bool {
	rare := false
	m.compare(e.old, e.new, maxDepth, func(r remark) bool {
		if r.outcome == agrees && r.old != nil && r.old.values[0].Kind() == plan.String && r.new.path != "region" && !catalog.IsTag(r.new.path) {
			rare = e.old.family.varies(r.new.path) ||
				isWord(r.new.path, r.new) && m.soleBearers(e.old, r) && len(e.old.family.bearers[r.new.path]) > 2 // this value, none, and a third
		}
		return !rare
	})
	return rare
}
