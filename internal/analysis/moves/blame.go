package moves

import (
	"slices"

	"github.com/planward/planward/internal/analysis/moves/replay"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Mistake is why a block that was meant to save an object does not.
type Mistake struct {
	Kind MistakeKind
	// Statement is the block at fault. It is zero if only the plan tells
	// that there is one.
	Statement
}

// A MistakeKind is a way in which a block misses.
type MistakeKind uint8

// The kinds of mistake.
const (
	BadSource   MistakeKind = iota + 1 // from names nothing in the state
	WrongModule                        // its addresses would be right in another module
	BadTarget                          // to is not declared
	BadKey                             // to is declared, but not with that key
	Occupied                           // another object has the target already
	LostIndex                          // it moves a module, which stops the implied move to or from index 0
	Retargeted                         // it used to end at the object, and was given the object's new address
)

// Correctable reports whether the block itself should change, rather than
// gain a companion. A retargeted block still serves the states that have not
// applied it, which a correction would strand.
func (m *Mistake) Correctable() bool {
	return m.Kind != LostIndex && m.Kind != Retargeted && m.Block != nil && Editable(m.Block.File)
}

// Blame returns the block that was meant to save a destroyed object, or nil.
// The object belongs at to, which is zero if it has no pair.
func (rs *RootState) Blame(c *plan.Change, to addr.Instance) *Mistake {
	o := rs.byChange[c]
	if o == nil || o.stale {
		return nil
	}
	if blocked := o.baseline.Blocked; len(blocked) > 0 {
		if s := rs.Written[blocked[len(blocked)-1]]; s.Block != nil {
			return &Mistake{Occupied, s}
		}
	}
	var mistake *Mistake
	switch {
	case len(o.baseline.By) > 0:
		mistake = rs.blameMove(o, to)
	case rs.Head == nil && c.Moved() && !o.baseline.Implied:
		mistake = rs.blameUnseen(c, to)
	}
	if mistake == nil && !to.IsZero() {
		return rs.blameIdle(c.Addr, to)
	}
	return mistake
}

// blameMove judges the blocks that took an object to where it is destroyed.
func (rs *RootState) blameMove(o *object, to addr.Instance) *Mistake {
	at := o.change.Addr
	lineage := at.Module.Lineage()
	// A module block is at fault only if the module that it fills does not exist.
	if i := rs.lastOfKind(o, true); i >= 0 {
		s := rs.Written[i]
		filled := addr.ModuleEndpoint(ancestorAt(lineage, s.In.Join(s.To.Instance.Module)))
		if !rs.declared.Has(filled) {
			return rs.judge(i, filled, to)
		}
	}
	if i := rs.lastOfKind(o, false); i >= 0 &&
		rs.declared.Has(addr.ModuleEndpoint(ancestorAt(lineage, rs.Written[i].In))) {
		return rs.judge(i, addr.Endpoint{Instance: at}, to)
	}
	if s := rs.Written[o.baseline.By[0]]; s.Block != nil && s.To.IsModule() && !to.IsZero() && to == IndexTwin(at) &&
		!rs.repo.Inherited(s.Block) {
		return &Mistake{LostIndex, s}
	}
	return nil
}

// lastOfKind returns the last block for modules, or for resources, that moved
// an object, or -1.
func (rs *RootState) lastOfKind(o *object, module bool) int {
	for _, i := range slices.Backward(o.baseline.By) {
		if rs.Written[i].To.IsModule() == module {
			return i
		}
	}
	return -1
}

// ancestorAt returns the module of a lineage that lies as deep as path.
func ancestorAt(lineage []addr.Module, path addr.Module) addr.Module {
	return lineage[min(len(path.Calls()), len(lineage)-1)]
}

// judge decides whether it is a block's fault that landing, where it put an
// object, is not declared. The object may be meant to go, or may have been
// renamed once more since the block was written.
func (rs *RootState) judge(index int, landing addr.Endpoint, to addr.Instance) *Mistake {
	s := rs.Written[index]
	if s.Block == nil || s.Whole() && rs.saves()[index] {
		return nil
	}
	kind := BadKey
	if rs.declared.Repetition(landing) == replay.Undeclared {
		kind = BadTarget
	}
	if rs.repo.Inherited(s.Block) && (to.IsZero() || MayDeclare(rs.Base, landing)) {
		return nil
	}
	if to.IsZero() && (rs.repo.useful()[s.Block] || kind == BadKey && !rs.creates()[landing.Block()]) {
		return nil
	}
	return &Mistake{kind, s}
}

// blameUnseen is blameMove for a plan without its source.
func (rs *RootState) blameUnseen(c *plan.Change, to addr.Instance) *Mistake {
	at := addr.Endpoint{Instance: c.Addr}
	onlyModuleMoved := c.Previous.Local() == c.Addr.Local() && c.Previous.Key == c.Addr.Key
	switch {
	case onlyModuleMoved && !c.Addr.Module.IsRoot() && rs.declared.Has(addr.ModuleEndpoint(c.Addr.Module)):
		if to == IndexTwin(c.Addr) {
			return &Mistake{Kind: LostIndex}
		}
	case rs.declared.Repetition(at) == replay.Undeclared:
		if !to.IsZero() || c.Reason == plan.DeleteNoMoveTarget {
			return &Mistake{Kind: BadTarget}
		}
	case !to.IsZero() || c.Reason == plan.DeleteWrongRepetition && rs.creates()[at.Block()]:
		return &Mistake{Kind: BadKey}
	}
	return nil
}

// findSaviours returns the written statements that bring some object to a
// declared address.
func (rs *RootState) findSaviours() map[int]bool {
	saves := map[int]bool{}
	for _, o := range rs.objects {
		if len(o.baseline.By) > 0 && rs.declares(o.baseline.At) {
			for _, i := range o.baseline.By {
				saves[i] = true
			}
		}
	}
	return saves
}

// findCreated returns the resources and calls, without keys, under which the
// plan creates something.
func (rs *RootState) findCreated() map[addr.Endpoint]bool {
	blocks := map[addr.Endpoint]bool{}
	for _, c := range rs.Plan.Changes {
		if c.Action == plan.Create {
			e := addr.Endpoint{Instance: c.Addr}.Block()
			for ; !e.IsZero() && !blocks[e]; e = addr.ModuleEndpoint(e.Holder()) {
				blocks[e] = true
			}
		}
	}
	return blocks
}
