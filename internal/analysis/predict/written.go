package predict

import (
	"slices"

	"github.com/planward/planward/internal/analysis/moves/replay"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// written holds the head's moved and removed blocks. Its maps are by address
// from the root, without keys.
type written struct {
	moved     []replay.Statement
	added     []bool // for each of moved: the base lacks it
	malformed bool   // some block is rejected on sight
	removed   map[addr.Endpoint]*config.Removed
	// named holds what the blocks that the change adds take objects from, and
	// entered the modules within which that lies.
	named, entered map[addr.Endpoint]bool
}

func writtenBlocks(base, head *config.Tree) *written {
	w := &written{
		removed: map[addr.Endpoint]*config.Removed{},
		named:   map[addr.Endpoint]bool{}, entered: map[addr.Endpoint]bool{},
	}
	for _, n := range head.Nodes() {
		if n.Module == nil {
			continue
		}
		inherited := map[replay.Statement]bool{}
		if before := base.Module(n.Path); before != nil {
			for _, b := range before.Moved {
				inherited[replay.Statement{In: n.Path, From: b.From, To: b.To}] = true
			}
		}
		for _, b := range n.Module.Moved {
			if len(b.Faults) > 0 || b.From.IsModule() != b.To.IsModule() {
				w.malformed = true
				continue
			}
			s := replay.Statement{In: n.Path, From: b.From, To: b.To}
			if w.moved, w.added = append(w.moved, s), append(w.added, !inherited[s]); !inherited[s] {
				w.name(b.From.In(n.Path))
			}
		}
		for _, b := range n.Module.Removed {
			if len(b.Faults) > 0 {
				w.malformed = true
				continue
			}
			w.removed[b.From.In(n.Path)] = b
			w.name(b.From.In(n.Path))
		}
	}
	return w
}

// isNew reports whether a fault involves a block that the change adds.
func (w *written) isNew(fault replay.Fault) bool {
	return w.added[fault.Statement] || slices.ContainsFunc(fault.Others, func(i int) bool { return w.added[i] })
}

func (w *written) name(from addr.Endpoint) {
	w.named[from.Block()] = true
	for _, m := range from.Holder().Block().Lineage()[1:] {
		w.entered[addr.ModuleEndpoint(m)] = true
	}
}

// removing returns the removed block that covers an address, or nil.
func (w *written) removing(at addr.Instance) *config.Removed {
	if len(w.removed) == 0 {
		return nil
	}
	for _, step := range slices.Backward(slices.Collect(steps(at))) {
		if b := w.removed[step.Block()]; b != nil {
			return b
		}
	}
	return nil
}

// mayBeFree reports whether an object's block was skipped for a target that the
// base declares, and that the state may lack all the same. The author of such a
// block knows that the two never exist together, or has edited a root's state.
// Only in a published module does a target with no condition settle it.
func (w *written) mayBeFree(base *side, at addr.Instance, blocked []int) bool {
	if len(blocked) == 0 {
		return false
	}
	target, _ := w.moved[blocked[0]].Carry(at)
	return !base.published || !base.Has(addr.Endpoint{Instance: target}) || !base.Has(addr.Endpoint{Instance: at})
}

// namesPartOf reports whether an object stands for several, and the change adds
// a block for some of them. Its author knows which exist, and we do not.
func (w *written) namesPartOf(at addr.Instance) bool {
	if at.IsContents() && w.entered[addr.ModuleEndpoint(at.Module).Block()] {
		return true
	}
	named := func(step addr.Endpoint) bool { return w.named[step.Block()] }
	return at.Symbolic() && slices.ContainsFunc(slices.Collect(steps(at)), named)
}
