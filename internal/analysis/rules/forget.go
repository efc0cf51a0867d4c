package rules

import (
	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var forgetRule = &Rule{
	ID:       "forget",
	Severity: report.Low,
	Summary:  "An object leaves the state and lives on unmanaged",
	Doc: Doc{
		Why: "A forgotten object is not destroyed. It goes on running and costing money, and no plan mentions it " +
			"again. OpenTofu also forgets when a `removed` block says nothing about `destroy`, and a provider does " +
			"when the object has `skip_destroy`, `deletion_policy = \"ABANDON\"` or the like.",
		Example: `removed {
  from = aws_s3_bucket.logs

  lifecycle {
    destroy = false
  }
}`,
		Remedy: "Import the object where it is managed from now on, or delete it by other means. The finding gives " +
			"the `import` block that would undo it.",
	},
	Run: func(p *Pass) {
		for c := range p.Causes(fate.PlainForget) {
			p.Explain(c, forgetFinding(p, c.Objects[0]))
		}
	},
}

func forgetFinding(p *Pass, object *fate.Fate) report.Finding {
	s, c := object.State, object.Change
	f := report.Finding{Cause: objectCause(s, c), Subject: c.Deposed}
	if block := p.removalsIn(s).Covering(c.Addr.Resource); block != nil {
		f.Place, f.Cause = config.Place(block.DefRange), blockCause(block.Block)
	}
	if call := missingCall(s, c.Addr.Module); !call.IsRoot() && f.File == "" {
		f.Cause = call.Block().String()
	}
	switch heir, ok := object.Heir, object.Outcome == fate.HandedOver; {
	case ok && heir.State == s:
		f.Cause = "imported"
		f.Message = report.Say("%s leaves the state, and the same object is imported as %s.", c.Addr, heir.Addr)
		return f
	case ok:
		f.Cause = "imported from " + s.Root + " in " + heir.State.Root // a whole split is one entry
		f.Message = report.Say("%s leaves this state, and the same object is imported as %s in %s.", c.Addr, heir.Addr,
			heir.State.StateID)
		f.Advice = report.Say("Apply %s first, then %s: after only one, the object is in both states or in neither.",
			heir.State.StateID, s.StateID)
		return f
	case object.Namesake != nil:
		f.Message = report.Say("%s leaves the state. The real object is not destroyed.", c.Addr)
		return f // the finding on the collision has the remedy
	case c.Action.Destroys():
		f.Cause += " outlives"
		f.Message = report.Say("The plan shows %s as %s, but %s. The real object lives on unmanaged.", c.Addr,
			fateOf(c), whyItOutlives(c))
		f.Advice = report.Say("Import it where it is managed from now on, or delete it by other means.")
		if c.Action.Replaces() {
			f.Advice = report.Say("Delete the old object by other means once nothing needs it.")
		}
	case c.Action.Replaces():
		f.Message = report.Say("%s gets a new object (%s). The old one leaves the state and lives on unmanaged.",
			c.Addr, forcedBy(s, c))
		f.Advice = report.Say("Delete the old object by other means once nothing needs it.")
	default:
		f.Message = report.Say("%s leaves the state. The real object is not destroyed, and this root no longer "+
			"manages it.", c.Addr)
		f.Advice = report.Say("Import it where it is managed from now on, or delete it by other means.")
	}
	to := c.Addr
	if c.Moved() {
		to = c.Previous
	}
	if c.Action.Replaces() || c.Deposed != "" {
		to.Name += "_old" // its own address is taken
	}
	if block, ok := p.Fates.Replayed(s).ImportBlock(c, to); ok {
		title := report.Say("To take it back later, declare it again and add this to the root module")
		f.Snippets = []report.Snippet{{Title: title, Language: "hcl", Code: block}}
	}
	return f
}

func whyItOutlives(c *plan.Change) report.Text {
	if attr, _ := catalog.Outlives(c.Addr.Type, c.Before()); attr != "" {
		return report.Say("its %s makes the provider only drop it from the state", attr)
	}
	return report.Say("the provider only drops an object of its type from the state")
}
