package rules

import (
	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

var moveBlockDeleted = &Rule{
	ID:       "move-block-deleted",
	Severity: report.Medium,
	Summary:  "A moved block is deleted while some state may still need it",
	Doc: Doc{
		Why: "A block has done its work only in the states that have applied it. Any other workspace, or a consumer " +
			"of the module who upgrades later, gets a destroy and a create. The finding is high if a plan already " +
			"shows that. Otherwise a folder gets one finding for all its blocks.\n\n" +
			"There is no finding for a block that only changes file, that leaves with its resource, that never " +
			"worked, or whose move Terraform makes unasked (a resource gains or loses `count`). Nor is there one if " +
			"the root has a plan for every state that it seems to have, or has only the one remote state that its " +
			"backend names.",
		Example: "# Deleted from modules/queue:\nmoved {\n  from = aws_sqs_queue.queue\n  to   = aws_sqs_queue.this\n}",
		Remedy: "Keep the block until every state has applied it. A published module keeps its blocks until its " +
			"next major version.",
	},
	Run: func(p *Pass) {
		fixes, title := newFixes(p), report.Say("Put the block back")
		for c := range p.Causes(fate.BlockDeleted) {
			move := c.Move
			b := move.Deletion.Block
			f := report.Finding{
				Severity: report.High, Cause: blockCause(b.Block),
				Message: report.Say("%s will be destroyed: this state still needs the deleted block that moved %s to "+
					"%s.", move.Object.Addr, b.From, b.To),
				Advice: report.Say("Put the block back, and apply it here before deleting it."),
			}
			if move.Offered() && len(move.Want.Blocks) > 0 {
				f.Place, f.Fix = move.Want.Blocks[0].Place, fixes.of(move.Want.Blocks[0], title, move)
			} else {
				place, edits := p.Fates.Repository.Restore(b)
				f.Place, f.Fix = place, fixOf(title, edits)
			}
			p.explainLoss(c, f)
		}
		reportCleanUps(p, title)
	},
}

// reportCleanUps gives each folder one finding for the blocks that it loses, and
// that no plan has shown to be needed or spent.
func reportCleanUps(p *Pass, title report.Text) {
	var firsts []*fate.Deletion
	blocks := map[string][]*config.Moved{}
	for _, d := range p.Fates.Deletions {
		if d.Needed || !d.Unchecked {
			continue
		}
		if blocks[d.Dir] = append(blocks[d.Dir], d.Block); len(blocks[d.Dir]) == 1 {
			firsts = append(firsts, d)
		}
	}
	for _, d := range firsts {
		place, edits := p.Fates.Repository.Restore(blocks[d.Dir]...)
		f := report.Finding{
			Address: d.Block.From.String(), Place: place, Cause: d.Dir, Subject: d.Dir, Fix: fixOf(title, edits),
			Message: report.Say("The block that moved %s to %s is deleted. A state that has not applied it will "+
				"destroy the object.", d.Block.From, d.Block.To),
			Advice: report.Say("Keep the history until every caller has applied it; in a published module, until the " +
				"next major version."),
		}
		if all := blocks[d.Dir]; len(all) > 1 {
			sources := make([]addr.Endpoint, len(all))
			for i, b := range all {
				sources[i] = b.From
			}
			f.Message = report.Say("%s are deleted, those for %s. A state that has not applied them will destroy "+
				"those objects.",
				report.Count(len(all), "`moved` block"), report.List(sources, maxNamed))
			f.Binding = digest(d.Dir, report.List(sources, len(sources)).String())
		}
		if !d.Shared {
			f.Root, f.Advice = d.Dir, report.Say("Keep the history, unless every state of this root has applied it.")
		}
		p.Report(f)
	}
}
