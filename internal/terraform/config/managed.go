package config

import (
	"iter"

	"github.com/planward/planward/internal/terraform/addr"
)

// ManagedBlocks yields a tree's resource blocks with their addresses from the root.
func (t *Tree) ManagedBlocks() iter.Seq2[addr.Resource, *Resource] {
	return func(yield func(addr.Resource, *Resource) bool) {
		for _, n := range t.Nodes() {
			if n.Module == nil {
				continue
			}
			for _, r := range n.Module.Resources {
				at := r.Addr
				if at.Module = n.Path; at.Mode == addr.Managed && !yield(at, r) {
					return
				}
			}
		}
	}
}
