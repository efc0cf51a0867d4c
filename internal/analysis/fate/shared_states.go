package fate

import (
	"iter"

	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Sharing is a state that two roots use.
type Sharing struct {
	Root, With string
	Store      state.Store
}

// Sharings returns each root that is known to keep a state where another does.
func (set *Set) Sharings() []Sharing {
	var all []Sharing
	for _, dir := range set.head.repo.Roots() {
		for sharing := range set.sharings(dir) {
			if _, known := sharing.Store.Key(); known {
				all = append(all, sharing)
				break
			}
		}
	}
	return all
}

// maxSharers bounds the roots that are held against one that shares their state.
const maxSharers = 16

// sharings yields the roots whose backend is written just as that of dir is.
func (set *Set) sharings(dir string) iter.Seq[Sharing] {
	return func(yield func(Sharing) bool) {
		for _, store := range set.head.stores[dir] {
			spelling, _ := store.Spelling()
			users := set.head.users[spelling]
			for _, other := range users[:min(len(users), maxSharers)] {
				if other != dir && set.head.applied(dir) && !yield(Sharing{dir, other, store}) {
					return
				}
			}
		}
	}
}

// findSharedState claims the destroys of what another root declares, where the
// two keep their state in one place.
//
// Such a destroy is also the proof where a part of the backend, such as the
// bucket, comes with init. But that holds only where the change gives the backend
// one more root: two environments may always have had one key in two buckets.
func (set *Set) findSharedState(s *search) {
	for sharing := range set.sharings(s.Root) {
		spelling, _ := sharing.Store.Spelling()
		joined := set.base.repo != nil && len(set.head.users[spelling]) > len(set.base.users[spelling])
		if _, known := sharing.Store.Key(); !known && !joined {
			continue
		}
		var lost []*plan.Change
		for c := range s.unclaimed() {
			at := addr.Endpoint{Instance: c.Addr}
			// A new root has nothing of its own to replace. It has copied the other's block.
			foreign := c.Action == plan.Delete && !moves.Declares(s.Head, at) && !moves.Declares(s.Base, at) ||
				c.Action.Replaces() && joined && s.Base == nil
			if foreign && moves.MayDeclare(set.head.repo.Tree(sharing.With, ""), at) {
				lost = append(lost, c)
			}
		}
		if len(lost) > 0 {
			set.add(s, &Cause{Kind: SharedState, Sharing: &sharing}, lost...)
		}
	}
}
