package rules

import (
	"iter"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var removedDestroys = &Rule{
	ID:       "removed-destroys",
	Severity: report.High,
	Summary:  "A removed block destroys the real object",
	Doc: Doc{
		Why: "A `removed` block reads like a way to stop managing an object, but Terraform destroys the object unless the block says `destroy = false`. OpenTofu forgets it instead. " +
			"The finding is low if the block says `destroy = true` and the object holds no data. Without a plan, only a new block that says `destroy = true` is reported, or one that says nothing in a root that is known to use Terraform.",
		Example: `removed {
  from = aws_db_instance.orders
}`,
		Remedy: "Add `lifecycle { destroy = false }` to keep the object. If it is meant to go, say `destroy = true`.",
	},
	Run: func(p *Pass) {
		for _, s := range p.States {
			for c := range s.Unowned() {
				if c.Action != plan.Delete {
					continue
				}
				if block := p.removalsIn(s).covering(c.Addr.Resource); block != nil && (block.Destroy || !block.DestroySet) {
					p.ownLoss(s, removedDestroysFinding(p, block, c.Addr), c)
				}
			}
		}
		for _, root := range p.unplannedRoots(p.Head.Roots()) {
			reportUnplannedRemovals(p, root)
		}
	},
}

// reportUnplannedRemovals judges a root's new removed blocks by the resources
// that its base commit declares.
func reportUnplannedRemovals(p *Pass, root string) {
	now := removalsOf(p.Head.Tree(root, ""))
	if len(now) == 0 {
		return
	}
	base := p.Base.Tree(root, "")
	for at := range managedBlocks(base) {
		block := now.covering(at)
		if block == nil || !block.Destroy && (block.Nested("lifecycle").Attr("destroy") != nil || !p.usesTerraform(root)) {
			continue
		}
		f := removedDestroysFinding(p, block, at.Instance(addr.Key{}))
		f.Root, f.Address = root, at.String()
		if p.HoldsData(at.Type) {
			f.Severity, f.HoldsData, f.Message = report.High, true, report.Say("%s The data in it is lost.", f.Message)
		}
		p.Report(f)
	}
}

// usesTerraform reports whether the files show that a root is not run by OpenTofu.
func (p *Pass) usesTerraform(root string) bool {
	r := p.inventory().Head.Root(root)
	return r != nil && r.Tool == plan.Terraform && (r.ToolKnown || r.Lock != nil)
}

func removedDestroysFinding(p *Pass, block *config.Removed, at addr.Instance) report.Finding {
	f := report.Finding{
		Place:   config.Place(block.DefRange),
		Cause:   blockCause(block.Block),
		Message: report.Say("%s will be destroyed, not just forgotten: its `removed` block does not say `destroy = false`.", at),
		Advice:  report.Say("To keep the real object, say `destroy = false`. If it is meant to go, say `destroy = true`."),
		Fix:     fixOf(report.Say("Keep the real object"), setLifecycle(p.Head, block.Block, "destroy", "false")),
	}
	if block.Destroy {
		f.Severity, f.Place = report.Low, config.Place(block.Nested("lifecycle").RangeOf("destroy"))
		f.Message = report.Say("%s will be destroyed, as `destroy = true` in its `removed` block asks.", at)
		f.Advice = report.Say("If the real object should stay, say `destroy = false`.")
	}
	if f.Fix == nil {
		f.Snippets = []report.Snippet{{Title: report.Say("In the `removed` block"), Language: "hcl", Code: "lifecycle {\n  destroy = false\n}\n"}}
		if block.File.JSON {
			f.Snippets[0].Language, f.Snippets[0].Code = "json", `"lifecycle": {"destroy": false}`+"\n"
		}
	}
	return f
}

// removals are a tree's removed blocks, by what they name from the root.
type removals map[addr.Endpoint]*config.Removed

func (p *Pass) removalsIn(s *State) removals {
	return perState(p, s, func() removals { return removalsOf(s.Head) })
}

func removalsOf(tree *config.Tree) removals {
	all := removals{}
	for _, n := range tree.Nodes() {
		if n.Module == nil {
			continue
		}
		for _, block := range n.Module.Removed {
			if len(block.Faults) == 0 {
				all[block.From.In(n.Path)] = block
			}
		}
	}
	return all
}

// covering returns the block that names r or a module around it, or nil.
func (all removals) covering(r addr.Resource) *config.Removed {
	if len(all) == 0 {
		return nil
	}
	r = r.Block()
	block := all[addr.Endpoint{Instance: r.Instance(addr.Key{})}]
	for m := r.Module; block == nil && !m.IsRoot(); m, _ = m.Parent() {
		block = all[addr.ModuleEndpoint(m)]
	}
	return block
}

// managedBlocks yields a tree's resource blocks with their addresses from the root.
func managedBlocks(tree *config.Tree) iter.Seq2[addr.Resource, *config.Resource] {
	return func(yield func(addr.Resource, *config.Resource) bool) {
		for _, n := range tree.Nodes() {
			if n.Module == nil {
				continue
			}
			for _, r := range n.Module.Resources {
				at := r.Addr
				if at.Module = n.Path; at.Mode == addr.Managed && !yield(at, r) {
					return
				}
			}
		}
	}
}
