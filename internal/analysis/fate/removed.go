package fate

import (
	"slices"

	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Miss is a removed block that should keep objects alive, and names none.
type Miss struct {
	Block   *config.Removed
	Objects []*plan.Change
	// From is what the block should say. If the block's own module cannot
	// name the objects, Elsewhere is set and From is named from the root.
	From      addr.Endpoint
	Elsewhere bool

	in *search
}

// A removal is a removed block at one place in a state.
type removal struct {
	*config.Removed
	in  addr.Module
	dir string
}

// removals knows every state's removed blocks, and which of them do something.
type removals struct {
	repo   *moves.Repository
	blocks map[*search][]removal
	named  map[*search]RemovedBlocks // from the root
	active map[*config.Removed]bool
}

func newRemovals(repo *moves.Repository, states []*search) *removals {
	r := &removals{repo, map[*search][]removal{}, map[*search]RemovedBlocks{}, map[*config.Removed]bool{}}
	for _, s := range states {
		r.named[s] = RemovedBlocksOf(s.Head)
		for _, n := range s.Head.Nodes() {
			if n.Module == nil {
				continue
			}
			for _, b := range n.Module.Removed {
				if len(b.Faults) == 0 {
					r.blocks[s] = append(r.blocks[s], removal{b, n.Path, n.Module.Dir})
				}
			}
		}
		if len(r.blocks[s]) == 0 {
			continue
		}
		for _, c := range s.Plan.Changes {
			if c.Action.Vacates() {
				for _, end := range moves.BlocksAround(c.Addr) {
					r.active[r.named[s][end]] = true
				}
			}
		}
	}
	return r
}

func (r *removals) covers(s *search, at addr.Instance) bool {
	return r.named[s].Covering(at.Resource) != nil
}

// A leaver is a resource or call that the source no longer declares.
type leaver struct {
	addr.Endpoint
	objects []*plan.Change
}

// findMisses matches the idle removed blocks of a state with what it destroys.
func (d *diagnosis) findMisses(r *removals, s *search) {
	idle := slices.DeleteFunc(slices.Clone(r.blocks[s]), func(b removal) bool {
		return !moves.Keeps(b.Removed, s.Plan.Tool) || r.active[b.Removed]
	})
	if len(idle) == 0 {
		return
	}
	leavers := r.leavers(s)
	if len(leavers) > maxGuesses && len(idle) > maxGuesses {
		idle = idle[:maxGuesses]
	}
	// Every block gets its plainest match before any makes do with a looser one.
	for _, fits := range []func(removal, *leaver) bool{namesOldAddress, r.misspells, r.isOnlyCandidate} {
		idle = slices.DeleteFunc(idle, func(b removal) bool {
			var found []*leaver
			for _, l := range leavers {
				if l.IsModule() == b.From.IsModule() && !s.taken[l.objects[0]] && fits(b, l) {
					found = append(found, l)
				}
			}
			if len(found) == 1 {
				d.addMiss(s, b, found[0])
			}
			return len(found) == 1
		})
	}
}

func (r *removals) leavers(s *search) []*leaver {
	var leavers []*leaver
	byEnd := map[addr.Endpoint]*leaver{}
	for _, c := range s.deletes {
		if s.taken[c] || r.covers(s, c.Addr) {
			continue
		}
		for _, end := range moves.BlocksAround(c.Addr) {
			if moves.Declares(s.Head, end) {
				break
			}
			if byEnd[end] == nil {
				byEnd[end] = &leaver{Endpoint: end}
				leavers = append(leavers, byEnd[end])
			}
			byEnd[end].objects = append(byEnd[end].objects, c)
		}
	}
	return leavers
}

// namesOldAddress catches a block that names an object as it was before a move.
// Moves come first, so the block finds nothing there.
func namesOldAddress(b removal, l *leaver) bool {
	c := l.objects[0]
	return c.Moved() && slices.Contains(moves.BlocksAround(c.Previous), b.From.In(b.in))
}

// misspells catches a slip in a name, and a right name in the wrong module.
// A block from before the change is history unless the slip is in its name.
func (r *removals) misspells(b removal, l *leaver) bool {
	written := b.From.In(b.in)
	sameModule := written.Holder() == l.Holder()
	a, z := written.LastStep(), l.LastStep()
	near := moves.Near(a.Instance.Type, z.Instance.Type) && moves.Near(a.Name(), z.Name())
	if r.inherited(b) {
		return sameModule && near && !moves.MayDeclare(r.repo.Base.Tree(b.dir, ""), relative(l.Endpoint, b.in))
	}
	return near && (sameModule || a == z)
}

// isOnlyCandidate is for a new block whose name resembles nothing. It was still
// written for something, and if one thing of its type or name leaves, that is it.
func (r *removals) isOnlyCandidate(b removal, l *leaver) bool {
	alike := b.From.Instance.Type == l.Instance.Type || b.From.Instance.Name == l.Instance.Name
	return r.repo.Base != nil && !r.inherited(b) && alike &&
		b.From.In(b.in).Holder() == l.Holder() && !moves.Declares(r.repo.Base.Tree(b.dir, ""), b.From)
}

func (r *removals) inherited(b removal) bool {
	base := r.repo.Base.Module(b.dir)
	return base != nil && slices.ContainsFunc(base.Removed, func(old *config.Removed) bool {
		return old.From == b.From
	})
}

// relative returns e as the module in names it, or zero if that cannot.
func relative(e addr.Endpoint, in addr.Module) addr.Endpoint {
	if _, ok := e.Holder().Rel(in); !ok {
		return addr.Endpoint{}
	}
	e.Instance.Module, _ = e.Instance.Module.Rel(in)
	return e
}

func (d *diagnosis) addMiss(s *search, b removal, l *leaver) {
	miss := &Miss{in: s, Block: b.Removed, Objects: without(l.objects, s.taken), From: relative(l.Endpoint, b.in)}
	if miss.From.IsZero() {
		miss.From, miss.Elsewhere = l.Endpoint, true
	}
	for _, c := range miss.Objects {
		s.taken[c] = true
	}
	d.Misses = append(d.Misses, miss)
}

// RemovedBlocks are a tree's removed blocks, by what they name from the root.
type RemovedBlocks map[addr.Endpoint]*config.Removed

// RemovedBlocksOf returns the well-formed removed blocks of a tree, which may be nil.
func RemovedBlocksOf(tree *config.Tree) RemovedBlocks {
	all := RemovedBlocks{}
	for _, n := range tree.Nodes() {
		if n.Module == nil {
			continue
		}
		for _, block := range n.Module.Removed {
			if len(block.Faults) == 0 {
				all[block.From.In(n.Path)] = block
			}
		}
	}
	return all
}

// Covering returns the block that names r or a module around it, or nil.
func (all RemovedBlocks) Covering(r addr.Resource) *config.Removed {
	if len(all) == 0 {
		return nil
	}
	r = r.Block()
	block := all[addr.Endpoint{Instance: r.Instance(addr.Key{})}]
	for m := r.Module; block == nil && !m.IsRoot(); m, _ = m.Parent() {
		block = all[addr.ModuleEndpoint(m)]
	}
	return block
}
