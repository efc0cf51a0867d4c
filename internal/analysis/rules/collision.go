package rules

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var createBeforeDestroyCollision = &Rule{
	ID:       "create-before-destroy-collision",
	Severity: report.High,
	Summary:  "A replacement must exist beside the old object under the same unique name",
	Doc: Doc{
		Why: "With `create_before_destroy` the new object is made while the old one exists. If both have the same unique name, the apply fails halfway. " +
			"Where the provider overwrites instead, destroying the old object then deletes the new one. A resource also inherits the setting from anything that depends on it. " +
			"The rule knows the unique names of the types in planward's catalogue.",
		Example: `resource "aws_security_group" "web" {
  name        = "web"
  description = "Web servers" # a change forces a replacement

  lifecycle {
    create_before_destroy = true
  }
}`,
		Remedy: "Change the name with the replacement, or let the provider complete it with an argument such as `name_prefix`. Otherwise drop `create_before_destroy` and accept the gap.",
	},
	Run: func(p *Pass) {
		for _, s := range p.States {
			for _, c := range s.Plan.Changes {
				if !c.Action.Replaces() || c.Action == plan.DeleteCreate {
					continue
				}
				name := sharedName(c)
				if name == nil || followsOwned(p, s, c) {
					continue
				}
				if owner := s.Owner(c); owner == nil || owner.Severity < report.High {
					p.ownLoss(s, collisionFinding(p, s, c, name), c)
				} else if owner.Address == c.Addr.String() {
					owner.Message = report.Say("%s The new object is created first under the same %s, so the two will collide.", owner.Message, name)
				}
			}
		}
	},
}

// followsOwned reports whether a replacement only follows from a loss that a
// rule has explained already. Mending that one spares this object.
func followsOwned(p *Pass, s *State, c *plan.Change) bool {
	loss := p.tracerOf(s).Why(c).Loss
	return loss != nil && s.Owner(loss) != nil && s.Owner(loss).Rule != p.rule.ID
}

// sharedName returns the unique name that a replacement keeps, or nil if the
// new object has another name or lives in another place.
func sharedName(c *plan.Change) plan.Path {
	unique := catalog.UniqueNames(c.Addr.Type)
	if len(unique) == 0 {
		return nil
	}
	var name plan.Path
	for path, before := range c.Before().Leaves() {
		attr, after := path.Unindexed(), c.After().At(path)
		same := after.Known() && plan.Equal(before, after)
		switch {
		case slices.Contains(unique, attr):
			if same && !before.Empty() {
				name = slices.Clone(path)
			}
		case same || !scopesName(c.Addr.Type, attr):
		case after.Known() || slices.ContainsFunc(c.ReplacePaths, path.HasPrefix):
			return nil // what is merely computed again stays as it was
		}
	}
	return name
}

// scopesName reports whether two objects that differ in attr may share a name.
func scopesName(resourceType, attr string) bool {
	if attr == "availability_zone" || strings.HasPrefix(resourceType, "azurerm_") && (attr == "location" || attr == "zone") {
		return false
	}
	return catalog.RoleOf(resourceType, attr) >= catalog.Place && !catalog.IsPrefix(attr)
}

func collisionFinding(p *Pass, s *State, c *plan.Change, name plan.Path) report.Finding {
	same := report.Say("%s", name)
	if value, ok := s.Plan.Show(c.Addr.Type, name, c.Before().At(name)); ok {
		same = report.Say("%s, %s", name, value)
	}
	f := report.Finding{
		Cause: s.objectCause(c), Place: s.placeOfArgument(c, []plan.Path{name}),
		Message: report.Say("%s is replaced (%s), and the new object is created first with the same %s. The apply will fail on the name, or destroy the new object along with the old.",
			c.Addr, s.forcedBy(c), same),
		Advice: report.Say("Change %s with the replacement, or drop `create_before_destroy`.", name),
	}
	switch r := s.Head.Resource(c.Addr.Resource); {
	case c.Action.Forgets():
		f.Message = report.Say("%s gets a new object (%s) while the old one lives on with the same %s. The apply will fail on the name, or overwrite the old object.", c.Addr, s.forcedBy(c), same)
		f.Advice = report.Say("Change %s with the replacement.", name)
	case r != nil && r.Lifecycle.CreateBeforeDestroy:
		at := r.Lifecycle.Expr("create_before_destroy").Range()
		f.Place, f.Fix = config.Place(at), fixOf(report.Say("Destroy the old object first"), spliceText(p.Head, at, "false"))
	case r != nil:
		f.Advice = report.Say("Change %s with the replacement, or drop `create_before_destroy` from the dependent that passes it on.", name)
		for _, dependent := range p.dependentsIn(s).Of(c.Addr) {
			if d := s.Head.Resource(dependent); d != nil && d.Lifecycle.CreateBeforeDestroy {
				f.Advice = report.Say("Change %s with the replacement, or drop `create_before_destroy` from %s, which passes it on to what it depends on.", name, dependent)
				break
			}
		}
	}
	return f
}
