package rules

import (
	"cmp"
	"iter"
	"slices"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// An importSite is an import block at one place in a tree of modules.
type importSite struct {
	*config.Import
	in     addr.Module   // the module that holds it, without keys
	target addr.Instance // from the root
}

func importSites(tree *config.Tree) iter.Seq[importSite] {
	return func(yield func(importSite) bool) {
		for _, n := range tree.Nodes() {
			if n.Module == nil {
				continue
			}
			for _, block := range n.Module.Imports {
				if !block.To.IsZero() && !yield(importSite{block, n.Path, block.To.In(n.Path).Instance}) {
					return
				}
			}
		}
	}
}

// blockInstances are a plan's current managed objects, by their blocks.
type blockInstances map[addr.Resource][]*plan.Change

func (p *Pass) instancesOf(s *State, r addr.Resource) []*plan.Change {
	return perState(p, s, func() blockInstances {
		all := blockInstances{}
		for _, c := range s.Plan.Changes {
			if block := c.Addr.Block(); block.Mode == addr.Managed && c.Deposed == "" {
				all[block] = append(all[block], c)
			}
		}
		return all
	})[r.Block()]
}

// targets returns the objects that the block may be meant for.
func (site importSite) targets(p *Pass, s *State) []*plan.Change {
	switch {
	case site.Computed:
		return p.instancesOf(s, site.target.Resource)
	case !site.in.IsRoot():
		return slices.DeleteFunc(slices.Clone(p.instancesOf(s, site.target.Resource)), func(c *plan.Change) bool {
			return c.Addr.Key != site.target.Key
		})
	}
	if c := s.Plan.Change(site.target); c != nil {
		return []*plan.Change{c}
	}
	return nil
}

// isApplied reports whether every object that the block may name is in the state.
func (site importSite) isApplied(p *Pass, s *State) bool {
	if s.Head == nil || s.Plan.Errored {
		return false
	}
	targets := site.targets(p, s)
	if len(targets) == 1 && site.meansAnotherObject(s, targets[0]) {
		return false
	}
	return len(targets) > 0 && !slices.ContainsFunc(targets, func(c *plan.Change) bool {
		return c.Importing != nil || c.Action == plan.Create || c.Action == plan.Delete && !site.Computed
	})
}

// importPlaces are where a tree imports each instance, or each block if the
// key is computed.
type importPlaces map[addr.Instance]report.Place

// placeOfImport returns the block that imports an object, or else the object's own.
func (p *Pass) placeOfImport(s *State, at addr.Instance) report.Place {
	places := perState(p, s, func() importPlaces {
		places := importPlaces{}
		for site := range importSites(s.Head) {
			places[site.target] = config.Place(site.DefRange)
		}
		return places
	})
	return cmp.Or(places[at], places[at.Block().Instance(addr.Key{})], s.PlaceOf(at))
}
