package rules

import (
	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/report"
)

var moveBlockDeleted = &Rule{
	ID:       "move-block-deleted",
	Severity: report.Medium,
	Summary:  "A moved block is deleted while some state may still need it",
	Doc: Doc{
		Why: "A block has done its work only in the states that have applied it. Any other workspace, or a consumer of the module who upgrades " +
			"later, gets a destroy and a create. The finding is high if a plan already shows that. There is none for a block that only " +
			"changes file, that leaves with its resource, or whose move Terraform makes unasked (a resource gains or loses `count`). " +
			"Nor is there one if the root has a plan for every state that it seems to have, or has only the one remote state that its backend names.",
		Example: "# Deleted from modules/queue:\nmoved {\n  from = aws_sqs_queue.queue\n  to   = aws_sqs_queue.this\n}",
		Remedy:  "Keep the block until every state has applied it. A published module keeps its blocks until its next major version.",
	},
	Run: func(p *Pass) {
		fixes, title := newFixes(p), report.Say("Put the block back")
		for c := range p.Causes(fate.BlockDeleted) {
			l := c.Move
			b := l.Deletion.Block
			f := report.Finding{
				Severity: report.High, Cause: blockCause(b.Block),
				Message: report.Say("%s will be destroyed: this state still needs the deleted block that moved %s to %s.", l.Object.Addr, b.From, b.To),
				Advice:  report.Say("Put the block back, and apply it here before deleting it."),
			}
			if l.Offered() && len(l.Want.Blocks) > 0 {
				f.Place, f.Fix = l.Want.Blocks[0].Place, fixes.of(l.Want.Blocks[0], title, l)
			} else {
				restored := p.Fates.Repository.Restore(b)
				f.Place, f.Fix = restored.Place, fixOf(title, restored.Edits)
			}
			p.explainLoss(c, f)
		}
		for _, d := range p.Fates.Deletions {
			if d.Needed || !d.Unchecked {
				continue
			}
			restored := p.Fates.Repository.Restore(d.Block)
			f := report.Finding{
				Address: d.Block.From.String(), Place: restored.Place, Cause: d.Dir, Subject: d.Dir, Fix: fixOf(title, restored.Edits),
				Message: report.Say("The block that moved %s to %s is deleted. A state that has not applied it will destroy the object.", d.Block.From, d.Block.To),
				Advice:  report.Say("Keep the block until every caller has applied it; in a published module, until the next major version."),
			}
			if !d.Shared {
				f.Root, f.Advice = d.Dir, report.Say("Keep the block, unless every state of this root has applied it.")
			}
			p.Report(f)
		}
	},
}
