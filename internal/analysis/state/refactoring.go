package state

import (
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// endpoints are the resource blocks and module calls that some kind of block names.
type endpoints map[addr.Endpoint]bool

// cover reports whether one of them is an object's block or a call above it.
func (all endpoints) cover(at addr.Instance) bool {
	block := at.Block()
	return all[addr.Endpoint{Instance: addr.Instance{Resource: block}}] ||
		slices.ContainsFunc(block.Module.Lineage(), func(m addr.Module) bool { return all[addr.ModuleEndpoint(m)] })
}

// refactorings are what the moved, removed and import blocks of a root allow a plan to do.
type refactorings struct{ movedFrom, movedTo, forgotten, imported endpoints }

func (r refactorings) add(t *config.Tree) {
	if t == nil {
		return
	}
	for _, n := range t.Nodes() {
		if n.Module == nil || n.Module.Partial { // it may have any block
			for _, all := range []endpoints{r.movedFrom, r.movedTo, r.forgotten, r.imported} {
				all[addr.ModuleEndpoint(n.Path)] = true
			}
			continue
		}
		for _, moved := range n.Module.Moved {
			r.movedFrom[moved.From.In(n.Path).Block()], r.movedTo[moved.To.In(n.Path).Block()] = true, true
		}
		for _, removed := range n.Module.Removed {
			if !removed.DestroySet || !removed.Destroy { // the tools differ in their default
				r.forgotten[removed.From.In(n.Path).Block()] = true
			}
		}
		for _, block := range n.Module.Resources {
			if block.Lifecycle.Attr("destroy") != nil {
				r.forgotten[addr.Endpoint{Instance: block.Addr.Instance(addr.Key{})}.In(n.Path)] = true
			}
		}
		for _, imported := range n.Module.Imports {
			r.imported[imported.To.In(n.Path).Block()] = true
		}
	}
}

// unwrittenBlock finds an object that a plan moves, forgets or imports, although no block of the head or of the base
// branch says so. A plan of the source itself would destroy or create it.
func unwrittenBlock(p *plan.Plan, head, base, tip *config.Tree) *Mismatch {
	if head.TooLarge || head.Unit != nil && head.Unit.Generates {
		return nil
	}
	written := refactorings{endpoints{}, endpoints{}, endpoints{}, endpoints{}}
	written.add(head)
	written.add(tip)
	// OpenTofu's state remembers that a block said destroy = false.
	remembered := func(at addr.Resource) bool {
		block := base.Resource(at)
		return p.Tool != plan.Terraform && (block == nil || block.Lifecycle.Attr("destroy") != nil)
	}
	for _, c := range p.Changes {
		at := c.Addr.Block()
		switch {
		// Within one block, Terraform makes some moves by itself.
		case c.Moved() && c.Previous.Block() != at && !written.movedTo.cover(c.Addr):
			return &Mismatch{Kind: UnwrittenMove, Differs: at.String()}
		case c.Moved() && c.Previous.Block() != at && !written.movedFrom.cover(c.Previous):
			return &Mismatch{Kind: OtherSource, Differs: "moved.from = " + c.Previous.Block().String()}
		case c.Action == plan.Forget && !written.forgotten.cover(c.Addr) && !written.forgotten.cover(c.Former()) &&
			!remembered(at):
			return &Mismatch{Kind: OtherSource, Differs: "removed.from = " + at.String()}
		case c.Importing != nil && !written.imported.cover(c.Addr):
			return &Mismatch{Kind: OtherSource, Differs: "import.to = " + at.String()}
		}
	}
	return nil
}
