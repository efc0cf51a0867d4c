package state

import (
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// PlaceOf returns where the head commit declares an object. Failing that, it
// is the nearest module call above the object, or nowhere.
func (s *State) PlaceOf(at addr.Instance) report.Place {
	if r := s.Head.Resource(at.Resource); r != nil {
		return config.Place(r.DefRange)
	}
	if node := s.Head.Nearest(at.Module); node != nil && node.Call != nil {
		return config.Place(node.Call.DefRange)
	}
	return report.Place{}
}

// Handle returns the digest of an id of an object as it is now, if it can be compared with another plan's.
func (s *State) Handle(c *plan.Change, attr string) (string, bool) {
	v := c.Before().Attr(attr)
	if _, isName := s.Judge.Handle(c.Addr.Type, plan.PathOf(attr), v); !isName && !v.Sealed() {
		return "", false
	}
	digest := s.Plan.DigestOf(v)
	return digest, digest != ""
}

// GlobalID returns the [State.Handle] of what names an object in every account, region and state, or "".
// A bare name does not: each environment may have its own.
func (s *State) GlobalID(c *plan.Change) string {
	for _, attr := range []string{"arn", "self_link"} {
		if handle, ok := s.Handle(c, attr); ok {
			return handle
		}
	}
	id, _ := s.Handle(c, "id")
	if strings.HasPrefix(id, "/subscriptions/") || strings.HasPrefix(id, "projects/") {
		return id
	}
	return ""
}

// Block returns an object's resource block from the source, from a downloaded
// module or from the plan's own outline, or nil if the configuration lacks it.
func (s *State) Block(r addr.Resource) *config.Resource { return s.Eval.Tree().Resource(r) }
