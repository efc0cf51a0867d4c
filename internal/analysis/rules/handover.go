package rules

import (
	"fmt"
	"strings"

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
	if id, ok := s.shown(c, "id"); ok {
		line = "id = " + addr.Quote(id)
	}
	return fmt.Sprintf("import {\n  to = %s\n  %s\n}\n", to, line)
}

// removedBlock returns the block that drops every instance of r from the
// state and leaves the real objects alone.
func removedBlock(r addr.Resource) string {
	return moves.RemovedHCL(addr.Endpoint{Instance: r.Block().Instance(addr.Key{})})
}

// shown returns an attribute of an object as it is now, if that is safe.
func (s *State) shown(c *plan.Change, attr string) (string, bool) {
	return s.Plan.Show(c.Addr.Type, plan.PathOf(attr), c.Before().Attr(attr))
}

// globalHandle returns what names an object in every account, region and
// state, or "". A bare name does not: each environment may have its own.
func (s *State) globalHandle(c *plan.Change) string {
	for _, attr := range []string{"arn", "self_link"} {
		if handle, ok := s.shown(c, attr); ok {
			return handle
		}
	}
	id, _ := s.shown(c, "id")
	if strings.HasPrefix(id, "/subscriptions/") || strings.HasPrefix(id, "projects/") {
		return id
	}
	return ""
}
