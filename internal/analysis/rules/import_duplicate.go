package rules

import (
	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var importDuplicate = &Rule{
	ID:       "import-duplicate",
	Severity: report.High,
	Summary:  "An imported object is also bound to another address",
	Doc: Doc{
		Why: "Neither tool checks that an imported object is new to the state. Two addresses for one object undo " +
			"each other's changes, and destroying either destroys both. If the other address is destroyed by the " +
			"same plan, so is the object just imported. Objects of one name in different accounts or regions are " +
			"told apart. Across states, only an id that is unique everywhere counts, such as an ARN.",
		Example: `import {
  to = aws_s3_bucket.logs
  id = "acme-logs" # already managed as aws_s3_bucket.archive
}`,
		Remedy: "Keep one address for each object. To rename an object within a state, use a `moved` block. To " +
			"hand it over, forget the old address with `removed` and `destroy = false`.",
	},
	Standing: true,
	Run: func(p *Pass) {
		for c := range p.Causes(fate.DuplicateImport) {
			p.Explain(c, duplicateImportFinding(p, c.State, c.Change, c.Other))
		}
		for _, root := range p.unplannedRoots(p.Head.Roots()) {
			reportDuplicateBlocks(p, root)
		}
	},
}

func duplicateImportFinding(p *Pass, s *State, imported *plan.Change, twin fate.Object) report.Finding {
	other := report.Say("%s", twin.Addr)
	if twin.State != s {
		other = report.Say("%s in %s", twin.Addr, twin.State.StateID)
	}
	f := report.Finding{Place: p.placeOfImport(s, imported.Addr), Cause: objectCause(s, imported)}
	switch {
	case twin.Importing != nil:
		f.Message = report.Say("One object is imported twice, as %s and as %s. Destroying either will destroy both.",
			other, imported.Addr)
		f.Advice = report.Say("Correct the id of one `import` block, or delete the block.")
	case !twin.Action.Destroys():
		f.Message = report.Say("%s imports an object that is already managed as %s. Destroying either will destroy "+
			"both.", imported.Addr, other)
		f.Advice = report.Say("Correct the id. To give the object a new address instead, use a `moved` block, or " +
			"forget the old one with `removed` and `destroy = false`.")
	default:
		f.Message = report.Say("%s imports the very object that is destroyed as %s. The apply will leave the state "+
			"pointing at nothing.", imported.Addr, other)
		f.Advice = report.Say("Forget the old address instead of destroying it.")
		code := moves.RemovedHCL(addr.Endpoint{Instance: twin.Addr}.Block()) + "\n"
		if twin.Action == plan.Delete && twin.State == s && twin.Addr.Type == imported.Addr.Type {
			f.Advice = report.Say("Put a `moved` block in the place of the import.")
			code = moves.MovedHCL(addr.Endpoint{Instance: twin.Former()}, addr.Endpoint{Instance: imported.Addr}) + "\n"
		}
		if twin.Action == plan.Delete {
			f.Snippets = []report.Snippet{{Language: "hcl", Code: code}}
		} else {
			f.Advice = report.Say("Correct the id, or keep %s from being replaced.", twin.Addr)
		}
	}
	f.Cause += " " + twin.Action.String()
	return f
}

// reportDuplicateBlocks finds what the files alone show: two blocks with one
// target, or with one constant id for the same type and provider.
func reportDuplicateBlocks(p *Pass, root string) {
	type object struct{ resourceType, provider, id string }
	tree := p.Head.Tree(root, "")
	module := tree.Module(addr.Module{})
	if module == nil {
		return
	}
	byTarget, byID := map[addr.Instance]bool{}, map[object]addr.Instance{}
	for _, block := range module.Imports {
		if block.Computed || block.ForEach != nil || block.To.IsZero() {
			continue
		}
		to := block.To.Instance
		f := report.Finding{
			StateID: report.StateID{Root: root}, Address: to.String(),
			Place: config.Place(block.DefRange), Subject: "blocks",
		}
		if byTarget[to] {
			f.Message = report.Say("Two `import` blocks have the target %s, so the plan will fail.", to)
			f.Advice = report.Say("Delete one of them, or correct its `to`.")
			p.Report(f)
			continue
		}
		byTarget[to] = true
		node, provider, _ := tree.ProviderOf(to.Resource)
		if block.ID == "" || node == nil || fate.IsTrigger(tree.Resource(to.Resource)) {
			continue
		}
		key := object{to.Type, node.Path.String() + " " + provider.String() + " " + block.Provider.String(), block.ID}
		if first, seen := byID[key]; seen {
			f.Message = report.Say("One id is imported twice, as %s and as %s. Destroying either will destroy both.",
				first, to)
			f.Advice = report.Say("Correct the id of one `import` block, or delete the block.")
			p.Report(f)
		} else {
			byID[key] = to
		}
	}
}
