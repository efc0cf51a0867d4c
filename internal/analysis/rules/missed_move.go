package rules

import (
	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
)

var missedMove = &Rule{
	ID:       "missed-move",
	Severity: report.High,
	Summary:  "A destroy and a create look like one object",
	Doc: Doc{
		Why: "Terraform knows an object by its address. After a rename, a move into a module or a change of keys, " +
			"it destroys the object at the old address and creates another at the new one, unless a `moved` block " +
			"joins them. Where several objects are too alike to tell which became which, the finding lists them, " +
			"offers no block, and has the severity of their loss.",
		Example: "# Was: resource \"aws_db_instance\" \"db\"\nresource \"aws_db_instance\" \"orders\" {\n  " +
			"identifier = \"orders\"\n}",
		Remedy: "Check the pairing, then add the suggested block; `planward fix` writes it. Settle objects that " +
			"are too alike with `--pair FROM=TO`. Where the object comes back as a type that its provider cannot " +
			"convert it to, the blocks are `removed` and `import`. Terraform before 1.1 has no `moved` block: " +
			"`planward fix --commands` prints `state mv` lines instead.",
	},
	Run: func(p *Pass) {
		fixes := newFixes(p)
		for c := range p.Causes(fate.MissedMove) {
			p.Explain(c, missedMoveFinding(c.State, c.Move, fixes))
		}
		explainTypeChanges(p)
		var question *fate.Question
		var candidates report.Text
		for c := range p.Causes(fate.Ambiguous) {
			if c.Question != question {
				question, candidates = c.Question, report.List(plan.Addresses(c.Question.New), maxNamed)
			}
			p.Explain(c, ambiguousFinding(c, candidates))
		}
	},
}

var (
	addMovedTitle  = report.Say("Add the `moved` block")
	addMovedAdvice = report.Say("Check the pairing, then add the `moved` block.")
)

func missedMoveFinding(s *State, move *fate.Move, fixes fixes) report.Finding {
	old, to := move.Object.Addr.String(), move.Want.To
	f := report.Finding{
		Address: old,
		Message: report.Say("%s will be destroyed and %s created, but they look like one object.", old, to),
	}
	if move.Object.Action != plan.Delete || move.Pair.New.Action != plan.Create {
		f.Message = report.Say("%s looks like %s, but without a `moved` block Terraform takes index 0 for the old "+
			"object.", move.Want.From(), to)
	}
	if !move.Offered() || len(move.Want.Blocks) == 0 {
		f.Place, f.Advice = s.PlaceOf(to), withoutBlock(move)
		return f
	}
	blocks := move.Want.Blocks
	first, last := blocks[0], blocks[len(blocks)-1]
	f.Cause, f.Advice, f.Fix = last.Cause(), addMovedAdvice, fixes.of([2]*moves.Block{first, last}, addMovedTitle, move)
	if first.Sourced {
		f.Place = first.Place // without it, no later block reaches the object
	}
	if move.Want.State.PredatesMoved {
		f.Advice = report.Say("Terraform %s has no `moved` block. Check the pairing, then run the lines of `planward "+
			"fix --commands`.", s.Plan.Version)
	} else if replaced := stillReplaced(move); replaced != nil {
		f.Advice = report.Say("%s%s", f.Advice, replaced)
	}
	return f
}

func ambiguousFinding(c *fate.Cause, candidates report.Text) report.Finding {
	g := c.Question
	f := report.Finding{
		Severity: report.Medium, // nothing is known to be a move, so the stake decides
		Place:    c.State.PlaceOf(g.New[0].Addr), Cause: "ambiguous " + g.Old[0].Addr.String(),
		Message: report.Say("%s will be destroyed, and may have become one of %s: they are too alike to pair.",
			c.Change.Addr, candidates),
		Advice: report.Say("Say which it became with `--pair FROM=TO`, or write the `moved` block yourself."),
	}
	if len(g.New) == 1 {
		f.Message = report.Say("%s will be destroyed, and may have become %s: other destroyed objects fit that as "+
			"well.", c.Change.Addr, candidates)
	}
	if len(g.Settle) > 0 {
		f.Advice = report.Say("%s %s", g.Settle, f.Advice)
	}
	return f
}
