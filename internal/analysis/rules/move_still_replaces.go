package rules

import (
	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
)

var moveStillReplaces = &Rule{
	ID:       "move-still-replaces",
	Severity: report.High,
	Summary:  "A moved object is replaced all the same",
	Doc: Doc{
		Why: "A `moved` block changes an address and nothing else. If the same change edits an argument that " +
			"cannot be updated, the object is destroyed and created again at its new address, and the block makes " +
			"the change look safer than it is.",
		Example: "resource \"aws_db_instance\" \"orders\" {\n  db_name = \"orders\" # was \"main\"\n}\n\nmoved {\n" +
			"  from = aws_db_instance.main\n  to   = aws_db_instance.orders\n}",
		Remedy: "Put the forcing argument back as it was. If the replacement is meant, make it in a change of its own.",
	},
	Run: func(p *Pass) {
		for c := range p.Causes(fate.StillReplaced) {
			p.explainLoss(c, stillReplacesFinding(c.State, c.Change))
		}
	},
}

func stillReplacesFinding(s *State, c *plan.Change) report.Finding {
	f := report.Finding{Place: placeOfArgument(s, c, c.ReplacePaths), Cause: objectCause(s, c)}
	why := report.Say("the plan gives no reason")
	f.Advice = report.Say("If the replacement is meant, make it in a change of its own.")
	switch {
	case c.Reason == plan.ReplaceTainted:
		why, f.Advice = report.Say("it is tainted"), report.Say("If the object is sound, `untaint` it and plan again.")
	case c.Reason == plan.ReplaceByRequest:
		why, f.Advice = report.Say("the plan was made with `-replace`"),
			report.Say("Plan again without `-replace`, unless that is meant.")
	case c.Reason == plan.ReplaceByTriggers:
		why = report.Say("its `replace_triggered_by` fires")
	case len(c.ReplacePaths) > 0:
		forcing := report.List(pathNames(s, c.ReplacePaths), 4)
		why, f.Advice = report.Say("%s cannot be changed in place", forcing),
			report.Say("Put %s back as it was. %s", forcing, f.Advice)
	}
	f.Message = report.Say("%s is moved to %s, but will still be replaced: %s.", c.Previous, c.Addr, why)
	return f
}
