package rules

import (
	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var createBeforeDestroyCollision = &Rule{
	ID:       "create-before-destroy-collision",
	Severity: report.High,
	Summary:  "A replacement must exist beside the old object under the same unique name",
	Doc: Doc{
		Why: "With `create_before_destroy` the new object is made while the old one exists. If both have the same " +
			"unique name, the apply fails halfway. Where the provider overwrites instead, destroying the old " +
			"object then deletes the new one. A resource also inherits the setting from anything that depends on " +
			"it. An object that a `removed` block forgets keeps its name too, so a create of that name collides. " +
			"The rule knows the unique names of the types in planward's catalogue.",
		Example: `resource "aws_security_group" "web" {
  name        = "web"
  description = "Web servers" # a change forces a replacement

  lifecycle {
    create_before_destroy = true
  }
}`,
		Remedy: "Change the name with the replacement, or let the provider complete it with an argument such as " +
			"`name_prefix`. Otherwise drop `create_before_destroy` and accept the gap.",
	},
	Run: func(p *Pass) {
		for c := range p.Causes(fate.Collision) {
			p.explainLoss(c, collisionFinding(p, c.State, c.Change, c.Objects[0].Collides))
		}
		// An old object that is only forgotten is in the way for good.
		for c := range p.Causes(fate.PlainForget) {
			if name := c.Objects[0].Collides; name != nil {
				var f report.Finding
				if created := c.Objects[0].Namesake; created != nil {
					f = namesakeFinding(c.State, c.Change, created, name)
				} else {
					f = collisionFinding(p, c.State, c.Change, name)
				}
				f.StateID, f.Address = c.State.StateID, c.Change.Addr.String()
				p.Report(f)
			}
		}
	},
}

// uniqueName gives the attribute that two objects share, with its value if that may be shown.
func uniqueName(s *State, old *plan.Change, unique plan.Path) report.Text {
	if value, ok := s.Judge.Name(old.Addr.Type, unique, old.Before().At(unique)); ok {
		return report.Say("%s, %s", s.Judge.Path(unique), value)
	}
	return report.Say("%s", s.Judge.Path(unique))
}

func namesakeFinding(s *State, old, created *plan.Change, unique plan.Path) report.Finding {
	return report.Finding{
		Cause: objectCause(s, created), Place: placeOfArgument(s, created, []plan.Path{unique}),
		Message: report.Say("%s is forgotten and lives on, and %s is created with the same %s. The apply will fail "+
			"on the name, or overwrite the old object.", old.Addr, created.Addr, uniqueName(s, old, unique)),
		Advice: report.Say("If they are one object, replace the `removed` block with a `moved` block from %s to %s. "+
			"Otherwise change %s.", old.Addr, created.Addr, s.Judge.Path(unique)),
	}
}

func collisionFinding(p *Pass, s *State, c *plan.Change, unique plan.Path) report.Finding {
	name, same := s.Judge.Path(unique), uniqueName(s, c, unique)
	f := report.Finding{
		Cause: objectCause(s, c), Place: placeOfArgument(s, c, []plan.Path{unique}),
		Message: report.Say("%s is replaced (%s), and the new object is created first with the same %s. The apply "+
			"will fail on the name, or destroy the new object along with the old.", c.Addr, forcedBy(s, c), same),
		Advice: report.Say("Change %s with the replacement, or drop `create_before_destroy`.", name),
	}
	switch r := s.Head.Resource(c.Addr.Resource); {
	case c.Action.Forgets():
		f.Message = report.Say("%s gets a new object (%s) while the old one lives on with the same %s. The apply "+
			"will fail on the name, or overwrite the old object.", c.Addr, forcedBy(s, c), same)
		f.Advice = report.Say("Change %s with the replacement.", name)
	case r != nil && r.Lifecycle.CreateBeforeDestroy:
		at := r.Lifecycle.Expr("create_before_destroy").Range()
		f.Place, f.Fix = config.Place(at),
			fixOf(report.Say("Destroy the old object first"), spliceText(p.Head, at, "false"))
	case r != nil:
		f.Advice = report.Say("Change %s with the replacement, or drop `create_before_destroy` from the dependent "+
			"that passes it on.", name)
		for _, dependent := range p.Fates.Dependents(s, c.Addr) {
			if d := s.Head.Resource(dependent); d != nil && d.Lifecycle.CreateBeforeDestroy {
				f.Advice = report.Say("Change %s with the replacement, or drop `create_before_destroy` from %s, "+
					"which passes it on to what it depends on.", name, dependent)
				break
			}
		}
	}
	return f
}
