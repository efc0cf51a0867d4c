package rules

import (
	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

var moveNoEffect = &Rule{
	ID:       "move-no-effect",
	Severity: report.High,
	Summary:  "A moved block misses the object that it was meant to save",
	Doc: Doc{
		Why: "Terraform does not check that a block matches anything. With a slip in `from`, or in the wrong " +
			"module, the block is ignored. With a slip in `to` or a missing key, the object is moved and then " +
			"destroyed. If the target is taken, the block is skipped. A block also stops Terraform from adding " +
			"`[0]` by itself when a resource gains `count`. A block that has been applied, or that serves another " +
			"state, is no finding.",
		Example: "resource \"aws_sqs_queue\" \"jobs\" {\n  count = 1\n}\n\nmoved {\n  from = aws_sqs_queue.queue\n" +
			"  to   = aws_sqs_queue.jobs # wants [0]\n}",
		Remedy: "Correct the block as suggested; `planward fix` does so in place.",
	},
	Run: func(p *Pass) {
		fixes := newFixes(p)
		for c := range p.Causes(fate.IdleMove) {
			s, move := c.State, c.Move
			f := report.Finding{
				Message: noEffectMessage(move), Advice: noEffectAdvice(move),
				Cause: objectCause(s, move.Object),
			}
			var key any = move
			if b := move.Mistake.Block; b != nil {
				f.Place, f.Cause = config.Place(b.RangeOf(faultyArgument(move.Mistake))), blockCause(b.Block)
				if move.Mistake.Correctable() {
					key = b
				}
			}
			f.Fix = fixes.of(key, report.Say("Correct the move"), move)
			p.explainLoss(c, f)
		}
		reportKeylessTargets(p)
	},
}

func faultyArgument(m *moves.Mistake) string {
	if m.Kind == moves.BadSource || m.Kind == moves.WrongModule {
		return "from"
	}
	return "to"
}

func noEffectMessage(move *fate.Move) report.Text {
	c, m := move.Object, move.Mistake
	switch m.Kind {
	case moves.BadSource:
		return report.Say("%s will be destroyed: its `moved` block says %s, which matches nothing in the state.",
			c.Addr, m.From)
	case moves.Retargeted:
		return report.Say("%s will be destroyed: the `moved` block from %s used to end there, and its new `to` "+
			"does nothing for an object that has made that move.", c.Addr, m.From)
	case moves.WrongModule:
		return report.Say("%s will be destroyed: a `moved` block's addresses start at its own module, so this one "+
			"looks for %s.", c.Addr, m.From.In(m.In))
	case moves.BadTarget:
		return report.Say("%s will be moved to %s and destroyed there, as nothing declares that address.", c.Previous,
			c.Addr)
	case moves.BadKey:
		if call := keylessCall(move.State(), m); call != nil {
			return report.Say("%s will be moved to %s and destroyed there: %s", c.Previous, c.Addr, keylessReason(call))
		}
		return report.Say("%s will be moved to %s and destroyed there, as the configuration has no instance with "+
			"that key.", c.Previous, c.Addr)
	case moves.LostIndex:
		return report.Say("%s will be moved to %s and destroyed there: when its module moves, Terraform does not add "+
			"or drop `[0]` by itself.", c.Previous, c.Addr)
	}
	taken, _ := m.Carry(c.Addr)
	return report.Say("%s will be destroyed: its `moved` block is skipped, as the state already has an object at %s.",
		c.Addr, occupiedAt(m, taken))
}

// occupiedAt returns as much of an address as has to be free for a move.
func occupiedAt(m *moves.Mistake, at addr.Instance) addr.Endpoint {
	switch {
	case m.To.IsModule():
		return addr.ModuleEndpoint(at.Module)
	case m.Whole():
		at.Key = addr.Key{}
	}
	return addr.Endpoint{Instance: at}
}

func noEffectAdvice(move *fate.Move) report.Text {
	m := move.Mistake
	switch call := keylessCall(move.State(), m); {
	case call != nil && !move.Offered():
		return keylessAdvice(call)
	case move.Pair == nil && m.Kind == moves.Occupied:
		return report.Say("Move it to a free address, or move the other object away first. If it is meant to go, " +
			"delete the block.")
	case move.Pair == nil:
		return report.Say("Point `to` at the address that the object has now. If it is meant to go, delete the block.")
	case !move.Offered() || len(move.Want.Blocks) == 0:
		return report.Say("It belongs at %s. %s", move.Want.To, withoutBlock(move))
	case m.Kind == moves.LostIndex:
		return report.Say("Add a block that moves it on to %s.%s", move.Want.To, stillReplaced(move))
	case m.Kind == moves.Retargeted:
		b := move.Want.Blocks[0]
		return report.Say("Keep that block, and add one that moves %s to %s.%s", b.From, b.To, stillReplaced(move))
	case m.Block == nil:
		return report.Say("Make the block end at %s, or add one that moves it on from there.%s", move.Want.To,
			stillReplaced(move))
	}
	b := move.Want.Blocks[0]
	if b.Corrects == nil {
		return report.Say("Move %s to %s with a block in %s instead.%s", b.From, b.To, b.Place.File,
			stillReplaced(move))
	}
	return report.Say("Correct the block to move %s to %s.%s", b.From, b.To, stillReplaced(move))
}

var removedNoEffect = &Rule{
	ID:       "removed-no-effect",
	Severity: report.High,
	Summary:  "A removed block misses the object that it was meant to keep",
	Doc: Doc{
		Why: "A `removed` block whose `from` matches nothing is ignored without a word, and the object that it " +
			"should have left alone is destroyed. The usual causes are a slip in the name, a missing module path, " +
			"and naming an address that a `moved` block has just vacated.",
		Example: "# The resource was aws_s3_bucket.logs.\nremoved {\n  from = aws_s3_bucket.log\n\n  lifecycle {\n" +
			"    destroy = false\n  }\n}",
		Remedy: "Correct `from`, as `planward fix` does, and check that the plan then says that the object is no " +
			"longer managed.",
	},
	Run: func(p *Pass) {
		for c := range p.Causes(fate.IdleRemoval) {
			miss, b := c.Miss, c.Miss.Block
			f := report.Finding{
				Place: config.Place(b.RangeOf("from")), Cause: blockCause(b.Block),
				Advice: report.Say("Change `from` to %s.", miss.From),
			}
			if miss.Elsewhere {
				f.Advice = report.Say("Put the block in the root module, with `from = %s`.", miss.From)
			} else {
				f.Fix = fixOf(report.Say("Correct the address"),
					moves.SetAddresses(b.Block, map[string]string{"from": miss.From.String()}))
			}
			if f.Fix == nil {
				f.Snippets = []report.Snippet{{Language: "hcl", Code: moves.RemovedHCL(miss.From) + "\n"}}
			} else {
				f.Fix.Automatic = true
			}
			f.Message = report.Say("%s will be destroyed: the `removed` block that should keep it says %s, which "+
				"matches nothing.", c.Change.Addr, b.From)
			p.explainLoss(c, f)
		}
	},
}
