package moves

import (
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// idleBlocks indexes the blocks of a state that select nothing in any state.
// Most are history, long since applied; a few are mistakes.
type idleBlocks struct {
	byTarget map[addr.Endpoint][]Statement // by the target as written
	byName   map[addr.Endpoint][]Statement // by the last step of either end
	// settled holds the resources and module instances that have objects
	// which stay. A block that ends there has probably been applied.
	settled map[addr.Endpoint]bool
}

// maxNamesakes bounds the search among blocks that share only a name with an
// object. Past it, the name says nothing.
const maxNamesakes = 64

func (rs *RootState) findIdle() *idleBlocks {
	idle := &idleBlocks{map[addr.Endpoint][]Statement{}, map[addr.Endpoint][]Statement{}, map[addr.Endpoint]bool{}}
	for _, s := range rs.Written {
		if s.Block != nil && rs.Head != nil && !rs.repo.active()[s.Block] {
			idle.byTarget[s.To] = append(idle.byTarget[s.To], s)
			for _, name := range slices.Compact([]addr.Endpoint{s.From.LastStep(), s.To.LastStep()}) {
				idle.byName[name] = append(idle.byName[name], s)
			}
		}
	}
	if len(idle.byTarget) == 0 {
		return idle
	}
	for _, o := range rs.objects {
		if stays(o.change) && !o.change.Moved() {
			e := addr.Endpoint{Instance: o.start}
			for ; !e.IsZero() && !idle.settled[e]; e = addr.ModuleEndpoint(e.Holder()) {
				idle.settled[e], idle.settled[e.WithKey(addr.Key{})] = true, true
			}
		}
	}
	return idle
}

// enclosing returns an object and the module instances around it, inside out.
func enclosing(at addr.Instance) []addr.Endpoint {
	ends := []addr.Endpoint{{Instance: at}}
	for _, m := range slices.Backward(at.Module.Lineage()[1:]) {
		ends = append(ends, addr.ModuleEndpoint(m))
	}
	return ends
}

// spellings returns e as it is, and as a whole block.
func spellings(e addr.Endpoint) []addr.Endpoint {
	return slices.Compact([]addr.Endpoint{e, e.WithKey(addr.Key{})})
}

// An Aim is an idle block that ends at an address.
type Aim struct {
	Statement
	Source addr.Instance // where it expects to find the object
}

// Aims returns the idle blocks that would bring an object to an address, and
// that are not plainly history.
func (rs *RootState) Aims(to addr.Instance) []Aim {
	idle := rs.idle()
	if len(idle.byTarget) == 0 {
		return nil
	}
	var aims []Aim
	for _, end := range enclosing(to) {
		for _, site := range end.Holder().Lineage() {
			written := end
			written.Instance.Module, _ = end.Instance.Module.Rel(site)
			for _, target := range spellings(written) {
				for _, s := range idle.byTarget[target] {
					source, ok := s.Reversed().Carry(to)
					if ok && s.In == site.Block() && (rs.repo.Added(s.Block) || !idle.settled[target.In(site)]) {
						aims = append(aims, Aim{s, source})
					}
				}
			}
		}
	}
	return aims
}

// blameIdle looks for a block that was meant to move from to to, and selects nothing.
func (rs *RootState) blameIdle(from, to addr.Instance) *Mistake {
	for _, aim := range rs.Aims(to) {
		if kind := rs.misaimed(aim, from); kind != 0 {
			return &Mistake{kind, aim.Statement}
		}
	}
	idle := rs.idle()
	if len(idle.byName) == 0 {
		return nil
	}
	sources, targets := enclosing(from), enclosing(to)
	for _, end := range slices.Concat(sources, targets) {
		for _, name := range spellings(end.LastStep()) {
			namesakes := idle.byName[name]
			for _, s := range namesakes[:min(len(namesakes), maxNamesakes)] {
				if rs.repo.Inherited(s.Block) || !rs.repo.Added(s.Block) && rs.settledAt(s) {
					continue
				}
				source, target := resembling(s.From, sources), resembling(s.To, targets)
				if source.IsZero() || target.IsZero() || rs.declared.Has(source) {
					continue
				}
				if s.From.Instance.Local() == from.Local() &&
					s.From.In(s.In).Instance.Module.Block() != from.Module.Block() {
					return &Mistake{WrongModule, s}
				}
				return &Mistake{BadSource, s}
			}
		}
	}
	return nil
}

// settledAt reports whether objects already live at a block's target.
func (rs *RootState) settledAt(s Statement) bool {
	return slices.ContainsFunc(rs.declared.Instances(s.In), func(site addr.Module) bool {
		return rs.idle().settled[s.To.In(site)]
	})
}

// misaimed judges an idle block whose target is where the object at from belongs.
func (rs *RootState) misaimed(aim Aim, from addr.Instance) MistakeKind {
	written := resembling(aim.From, enclosing(from))
	site := ancestorAt(aim.Source.Module.Lineage(), aim.In)
	_, reachable := from.Module.Rel(site)
	switch {
	case rs.repo.Inherited(aim.Block):
		// History stays unless it is a typo that was merged but never applied. Only a
		// real plan can show that, by an object that has not reached the block's target.
		applied := rs.FromSource() || written.LastStep().Block() == aim.To.LastStep().Block()
		if !applied && !written.IsZero() && reachable && written.LastStep().Block() != aim.From.LastStep().Block() {
			return BadSource
		}
	case rs.endedAt(aim, from):
		return Retargeted
	case aim.To.IsModule() && (from.Module.IsRoot() || rs.declared.Has(addr.ModuleEndpoint(from.Module))):
		// The object comes from no module that the block could have meant.
	case !written.IsZero() && !reachable:
		return WrongModule
	case reachable:
		return BadSource
	}
	return 0
}

// endedAt reports whether the base had a block with the same source as aim, which ended at an object's address.
func (rs *RootState) endedAt(aim Aim, at addr.Instance) bool {
	base := rs.Base.Module(aim.In)
	return base != nil && slices.ContainsFunc(base.Moved, func(b *config.Moved) bool {
		if b.From != aim.From || len(b.Faults) > 0 {
			return false
		}
		end, carried := route{b.From, b.To}.in(aim.In).Carry(aim.Source)
		return carried && end == at
	})
}

// resembling returns the one of ends that a written end may have meant, going
// by its last step alone.
func resembling(written addr.Endpoint, ends []addr.Endpoint) addr.Endpoint {
	for _, e := range ends {
		sameKey := written.Key().IsZero() || e.Key().IsZero() || written.Key() == e.Key()
		if e.IsModule() == written.IsModule() && sameKey && Near(e.Instance.Type, written.Instance.Type) &&
			Near(e.Name(), written.Name()) {
			return e
		}
	}
	return addr.Endpoint{}
}
