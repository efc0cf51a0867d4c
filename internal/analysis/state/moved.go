package state

import (
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// unwrittenMove returns an object that a plan moves, although no moved block
// of the head or of the base branch leads to it. A plan of the source itself would destroy it.
func unwrittenMove(p *plan.Plan, head, tip *config.Tree) *plan.Change {
	if head.TooLarge || head.Unit != nil && head.Unit.Generates {
		return nil
	}
	targets := map[addr.Endpoint]bool{}
	for _, t := range []*config.Tree{head, tip} {
		if t == nil {
			continue
		}
		for _, n := range t.Nodes() {
			if n.Module == nil || n.Module.Partial { // it may have any block
				targets[addr.ModuleEndpoint(n.Path)] = true
				continue
			}
			for _, moved := range n.Module.Moved {
				targets[moved.To.In(n.Path).Block()] = true
			}
		}
	}
	for _, c := range p.Changes {
		// Within one block, Terraform makes some moves by itself.
		if !c.Moved() || c.Previous.Block() == c.Addr.Block() {
			continue
		}
		block := c.Addr.Block()
		leadsHere := func(m addr.Module) bool { return targets[addr.ModuleEndpoint(m)] }
		if !targets[addr.Endpoint{Instance: addr.Instance{Resource: block}}] &&
			!slices.ContainsFunc(block.Module.Lineage(), leadsHere) {
			return c
		}
	}
	return nil
}
