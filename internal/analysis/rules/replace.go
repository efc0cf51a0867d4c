package rules

import (
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
)

var replaceRule = &Rule{
	ID:       "replace",
	Severity: report.Medium,
	Summary:  "An object is replaced",
	Doc: Doc{
		Why: "The plan destroys an object and creates another in its place. The finding traces the attribute that forces this through locals, variables, modules and other objects to its first cause: " +
			"an edit, a variable's value, a taint, `-replace` or `replace_triggered_by`. An object that is replaced only because another is lost has no finding of its own, and is listed under that one. " +
			"The finding is high if any of them holds data.",
		Example: `resource "aws_db_instance" "main" {
  identifier        = "orders"
  storage_encrypted = true # was false
}`,
		Remedy: "Undo the first cause. If the replacement is intended, save the data beforehand and plan for the time in which the object is missing.",
	},
	Run: func(p *Pass) {
		for _, s := range p.States {
			for c := range s.Unowned() {
				if c.Action.Replaces() {
					p.ownLoss(s, report.Finding{
						Place:   s.placeOfArgument(c, c.ReplacePaths),
						Cause:   s.objectCause(c),
						Message: report.Say("%s will be replaced: %s.", c.Addr, s.forcedBy(c)),
					}, c)
				}
			}
		}
	},
}

// forcedBy gives the plan's own reason for a replacement.
func (s *State) forcedBy(c *plan.Change) report.Text {
	switch {
	case c.Reason == plan.ReplaceTainted:
		return report.Say("it is tainted")
	case c.Reason == plan.ReplaceByRequest:
		return report.Say("the plan was made with `-replace`")
	case c.Reason == plan.ReplaceByTriggers:
		return report.Say("something in its `replace_triggered_by` changes")
	case len(c.ReplacePaths) > 0:
		return report.Say("%s cannot change in place", report.List(s.pathNames(c.ReplacePaths), maxNamed))
	}
	return report.Say("the plan does not say why")
}
