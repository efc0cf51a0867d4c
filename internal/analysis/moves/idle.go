package moves

import (
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
)

// idleBlocks indexes the blocks of a world that select nothing in any state.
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

func (w *World) findIdle() *idleBlocks {
	idle := &idleBlocks{map[addr.Endpoint][]Statement{}, map[addr.Endpoint][]Statement{}, map[addr.Endpoint]bool{}}
	for _, s := range w.Written {
		if s.Block != nil && w.Head != nil && !w.estate.active()[s.Block] {
			idle.byTarget[s.To] = append(idle.byTarget[s.To], s)
			for _, name := range slices.Compact([]addr.Endpoint{s.From.LastStep(), s.To.LastStep()}) {
				idle.byName[name] = append(idle.byName[name], s)
			}
		}
	}
	if len(idle.byTarget) == 0 {
		return idle
	}
	for _, o := range w.objects {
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
func (w *World) Aims(to addr.Instance) []Aim {
	idle := w.idle()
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
					if ok && s.In == site.Block() && (w.estate.Added(s.Block) || !idle.settled[target.In(site)]) {
						aims = append(aims, Aim{s, source})
					}
				}
			}
		}
	}
	return aims
}

// blameIdle looks for a block that was meant to move from to to, and selects nothing.
func (w *World) blameIdle(from, to addr.Instance) *Mistake {
	for _, aim := range w.Aims(to) {
		if kind := w.misaimed(aim, from); kind != 0 {
			return &Mistake{kind, aim.Statement}
		}
	}
	idle := w.idle()
	if len(idle.byName) == 0 {
		return nil
	}
	sources, targets := enclosing(from), enclosing(to)
	for _, end := range slices.Concat(sources, targets) {
		for _, name := range spellings(end.LastStep()) {
			namesakes := idle.byName[name]
			for _, s := range namesakes[:min(len(namesakes), maxNamesakes)] {
				if w.estate.Inherited(s.Block) || !w.estate.Added(s.Block) && w.settledAt(s) {
					continue
				}
				source, target := resembling(s.From, sources), resembling(s.To, targets)
				if source.IsZero() || target.IsZero() || w.declared.Has(source) {
					continue
				}
				if s.From.Instance.Local() == from.Local() && s.From.In(s.In).Instance.Module.Block() != from.Module.Block() {
					return &Mistake{WrongModule, s}
				}
				return &Mistake{BadSource, s}
			}
		}
	}
	return nil
}

// settledAt reports whether objects already live at a block's target.
func (w *World) settledAt(s Statement) bool {
	return slices.ContainsFunc(w.declared.Instances(s.In), func(site addr.Module) bool { return w.idle().settled[s.To.In(site)] })
}

// misaimed judges an idle block whose target is where the object at from belongs.
func (w *World) misaimed(aim Aim, from addr.Instance) MistakeKind {
	written := resembling(aim.From, enclosing(from))
	site := ancestorAt(aim.Source.Module.Lineage(), aim.In)
	_, reachable := from.Module.Rel(site)
	switch {
	case w.estate.Inherited(aim.Block):
		// History stays unless it is a typo that was merged but never applied.
		if !written.IsZero() && reachable && written.LastStep().Block() != aim.From.LastStep().Block() {
			return BadSource
		}
	case aim.To.IsModule() && (from.Module.IsRoot() || w.declared.Has(addr.ModuleEndpoint(from.Module))):
		// The object comes from no module that the block could have meant.
	case !written.IsZero() && !reachable:
		return WrongModule
	case reachable:
		return BadSource
	}
	return 0
}

// resembling returns the one of ends that a written end may have meant, going
// by its last step alone.
func resembling(written addr.Endpoint, ends []addr.Endpoint) addr.Endpoint {
	for _, e := range ends {
		sameKey := written.Key().IsZero() || e.Key().IsZero() || written.Key() == e.Key()
		if e.IsModule() == written.IsModule() && sameKey && Near(e.Instance.Type, written.Instance.Type) && Near(e.Name(), written.Name()) {
			return e
		}
	}
	return addr.Endpoint{}
}
