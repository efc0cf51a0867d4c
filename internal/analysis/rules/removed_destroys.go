package rules

import (
	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var removedDestroys = &Rule{
	ID:       "removed-destroys",
	Severity: report.High,
	Summary:  "A removed block destroys the real object",
	Doc: Doc{
		Why: "A `removed` block reads like a way to stop managing an object, but Terraform destroys the object " +
			"unless the block says `destroy = false`. OpenTofu forgets it instead. The finding is low if the block " +
			"says `destroy = true` and the object holds no data. Without a plan, only a new block is reported. One " +
			"that says nothing is then medium if the files do not show which tool is used, as in a published module.",
		Example: `removed {
  from = aws_db_instance.orders
}`,
		Remedy: "Add `lifecycle { destroy = false }` to keep the object. If it is meant to go, say `destroy = true`.",
	},
	Run: func(p *Pass) {
		for c := range p.Causes(fate.RemovedBlock) {
			f := removedDestroysFinding(p, c.Removed, c.Change.Addr)
			if c.State.Published && !c.Removed.Destroy {
				f.Message = report.Say("%s %s", f.Message, onlyTerraformDestroys)
			}
			p.explainLoss(c, f)
		}
		for _, root := range p.unplannedRoots(p.Head.Roots()) {
			if p.Head.RootSign(root) == config.PlainlyRoot { // any other is predicted as a published module
				reportUnplannedRemovals(p, root)
			}
		}
	},
}

// reportUnplannedRemovals judges a root's new removed blocks by the resources
// that its base commit declares.
func reportUnplannedRemovals(p *Pass, root string) {
	now := fate.RemovedBlocksOf(p.Head.Tree(root, ""))
	if len(now) == 0 {
		return
	}
	base, tool := p.Base.Tree(root, ""), p.toolOf(root)
	for at := range base.ManagedBlocks() {
		block := now.Covering(at)
		if block == nil ||
			!block.Destroy && (block.Nested("lifecycle").Attr("destroy") != nil || tool == plan.OpenTofu) {
			continue
		}
		f := removedDestroysFinding(p, block, at.Instance(addr.Key{}))
		f.Root, f.Address = root, at.String()
		if tool == "" && !block.Destroy {
			f.Severity, f.Message = report.Medium, report.Say("%s %s", f.Message, onlyTerraformDestroys)
		} else if p.Fates.StakeOf(at.Type) == catalog.Data {
			f.Severity, f.HoldsData, f.Message = report.High, true, report.Say("%s The data in it is lost.", f.Message)
		}
		p.Report(f)
	}
}

const onlyTerraformDestroys = report.Prose("That is so under Terraform; OpenTofu would forget it.")

// toolOf returns the tool that runs a root, or "" if the files do not show it.
func (p *Pass) toolOf(root string) plan.Tool {
	if r := p.Versions.Head.Root(root); r != nil && (r.ToolKnown || r.Lock != nil || r.Tool == plan.OpenTofu) {
		return r.Tool
	}
	return ""
}

func removedDestroysFinding(p *Pass, block *config.Removed, at addr.Instance) report.Finding {
	f := report.Finding{
		Place: config.Place(block.DefRange),
		Cause: blockCause(block.Block),
		Message: report.Say("%s will be destroyed, not just forgotten: "+
			"its `removed` block does not say `destroy = false`.", at),
		Advice: report.Say("To keep the real object, say `destroy = false`. " +
			"If it is meant to go, say `destroy = true`."),
		Fix: fixOf(report.Say("Keep the real object"), setLifecycle(p.Head, block.Block, "destroy", "false")),
	}
	if block.Destroy {
		f.Severity, f.Place = report.Low, config.Place(block.Nested("lifecycle").RangeOf("destroy"))
		f.Message = report.Say("%s will be destroyed, as `destroy = true` in its `removed` block asks.", at)
		f.Advice = report.Say("If the real object should stay, say `destroy = false`.")
	}
	if !block.Destroy && p.Fates.StakeOf(at.Type) != catalog.Remade {
		f.Advice = report.Say("To keep the real object, say `destroy = false`. If it is meant to go, accept the loss.")
	}
	if f.Fix == nil {
		f.Snippets = []report.Snippet{{
			Title: report.Say("In the `removed` block"), Language: "hcl", Code: "lifecycle {\n  destroy = false\n}\n",
		}}
		if block.File.JSON {
			f.Snippets[0].Language, f.Snippets[0].Code = "json", `"lifecycle": {"destroy": false}`+"\n"
		}
	}
	return f
}

func (p *Pass) removalsIn(s *State) fate.RemovedBlocks {
	return perState(p, s, func() fate.RemovedBlocks { return fate.RemovedBlocksOf(s.Head) })
}
