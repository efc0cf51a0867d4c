package state

import (
	"strings"

	tfjson "github.com/hashicorp/terraform-json"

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

// Shown returns an attribute of an object as it is now, if it is safe to show.
func (s *State) Shown(c *plan.Change, attr string) (string, bool) {
	return s.Judge.Name(c.Addr.Type, plan.PathOf(attr), c.Before().Attr(attr))
}

// GlobalID returns what names an object in every account, region and state, or
// "". A bare name does not: each environment may have its own.
func (s *State) GlobalID(c *plan.Change) string {
	for _, attr := range []string{"arn", "self_link"} {
		if handle, ok := s.Shown(c, attr); ok {
			return handle
		}
	}
	id, _ := s.Shown(c, "id")
	if strings.HasPrefix(id, "/subscriptions/") || strings.HasPrefix(id, "projects/") {
		return id
	}
	return ""
}

// Planned returns a resource block from the plan's own outline of its
// configuration, or nil. That covers downloaded modules and needs no source.
func (s *State) Planned(r addr.Resource) *tfjson.ConfigResource { return s.planned()[r.Block()] }

type plannedBlocks map[addr.Resource]*tfjson.ConfigResource

func (blocks plannedBlocks) add(path addr.Module, m *tfjson.ConfigModule) plannedBlocks {
	for _, r := range m.Resources {
		if at, ok := config.PlannedAddr(r); ok {
			at.Module = path
			blocks[at] = r
		}
	}
	for name, call := range m.ModuleCalls {
		blocks.add(path.Child(name, addr.Key{}), call.Module)
	}
	return blocks
}
