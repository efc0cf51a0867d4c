package rules

import (
	"fmt"

	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// importPlaceholder stands for an id that is not safe to show.
const importPlaceholder = "ID"

// importBlock returns the block that binds the object of c to an address.
// It names the object by its id, which most types take as their import id.
func importBlock(s *State, c *plan.Change, to addr.Instance) string {
	line := "id = " + addr.Quote(importPlaceholder) + " # fill in the object's import id"
	if id, ok := s.Shown(c, "id"); ok {
		line = "id = " + addr.Quote(id)
	}
	return fmt.Sprintf("import {\n  to = %s\n  %s\n}\n", to, line)
}

// removedBlock returns the block that drops every instance of r from the
// state and leaves the real objects alone.
func removedBlock(r addr.Resource) string {
	return moves.RemovedHCL(addr.Endpoint{Instance: r.Block().Instance(addr.Key{})})
}
