package plan

import "github.com/planward/planward/internal/terraform/addr"

// Addresses returns the address of each change.
func Addresses(changes []*Change) []addr.Instance {
	addresses := make([]addr.Instance, len(changes))
	for i, c := range changes {
		addresses[i] = c.Addr
	}
	return addresses
}
