package plan

import (
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
)

// Addresses returns the address of each change.
func Addresses(changes []*Change) []addr.Instance {
	addresses := make([]addr.Instance, len(changes))
	for i, c := range changes {
		addresses[i] = c.Addr
	}
	return addresses
}

// ByAddress returns a copy of changes, sorted by address.
func ByAddress(changes []*Change) []*Change {
	sorted := slices.Clone(changes)
	slices.SortFunc(sorted, func(a, b *Change) int { return a.Addr.Compare(b.Addr) })
	return sorted
}
