package moves

import (
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// KeylessCall returns the repeated call that a block's target passes through
// without a key, or nil. No instance of the module has such an address, so
// whatever the block moves is destroyed. The block stands in the module at in.
func KeylessCall(tree *config.Tree, in addr.Module, b *config.Moved) *config.Call {
	for _, m := range b.To.Holder().Lineage()[1:] {
		n := tree.At(in.Join(m))
		if n != nil && n.Call.Repeated() && addr.ModuleEndpoint(m).Key().IsZero() && !movedOn(tree, b.To.In(in)) {
			return n.Call
		}
	}
	return nil
}

// movedOn reports whether some block may take objects further from an address.
func movedOn(tree *config.Tree, at addr.Endpoint) bool {
	ends := []addr.Endpoint{at.Block()}
	for _, m := range at.Holder().Block().Lineage()[1:] {
		ends = append(ends, addr.ModuleEndpoint(m))
	}
	for _, in := range at.Holder().Lineage() {
		if m := tree.Module(in); m != nil && slices.ContainsFunc(m.Moved, func(b *config.Moved) bool {
			return slices.Contains(ends, b.From.In(in).Block())
		}) {
			return true
		}
	}
	return false
}
