package rules

import (
	"slices"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

var crossStateMove = &Rule{
	ID:       "cross-state-move",
	Severity: report.High,
	Summary:  "Objects leave one root and are created or imported in another",
	Doc: Doc{
		Why: "A `moved` block works within one state. When code goes to another root, the old root destroys the real " +
			"objects, whether the new root creates copies or has just imported them. If the old root only forgets " +
			"them, the new one still creates copies. A whole split or merge is one finding. The plans of both roots " +
			"must be in the review for it to be seen.",
		Example: "# Deleted from platform/ and added to app/:\n" +
			"resource \"aws_s3_bucket\" \"assets\" {\n  bucket = \"acme-assets\"\n}",
		Remedy: "Add `removed` blocks with `destroy = false` to the old root, and `import` blocks to the new one; " +
			"`planward fix` writes both. Apply the new root first, so that no object is ever unmanaged. For an " +
			"object that no import keeps whole, such as a password, the finding gives `state mv` commands.",
	},
	Run: func(p *Pass) {
		for c := range p.Causes(fate.ChangedRoot) {
			f := migrationFinding(c, report.Say("Hand the objects over"))
			f.Message, f.Advice = splitMessage(c.Handovers), report.Say("%s %s", f.Advice, applyOrder(c.Handovers))
			p.explainMigration(c, f)
		}
	},
}

// explainTypeChanges reports the objects that come back under a type which no
// moved block reaches. It is part of missed-move.
func explainTypeChanges(p *Pass) {
	for c := range p.Causes(fate.Retyped) {
		f, h := migrationFinding(c, report.Say("Carry it over to the new type")), c.Handovers[0]
		what := report.Say("%s will be destroyed and %s created, but they look like one object.",
			h.Object.Addr, report.List(plan.Addresses(h.Heirs), maxNamed))
		if h.Heirs[0].Importing != nil && h.Object.Action == plan.Delete {
			what = report.Say("%s will be destroyed, though %s imports the same object.", h.Object.Addr,
				h.Heirs[0].Addr)
		} else if h.Object.Action == plan.Forget {
			what = report.Say("%s leaves the state, and nothing imports it: %s is created anew beside it.",
				h.Object.Addr, report.List(plan.Addresses(h.Heirs), maxNamed))
		}
		if more := len(c.Handovers) - 1; more > 0 {
			what = report.Say("%s The same goes for %s.", what, report.Count(more, "more instance"))
		}
		f.Message = report.Say("%s No `moved` block can make that change of type here.", what)
		p.explainMigration(c, f)
	}
}

func (p *Pass) explainMigration(c *fate.Cause, f report.Finding) {
	for _, object := range c.Objects {
		if object.Follows == nil {
			binding, _ := bind("", object)
			f.Parts = append(f.Parts, report.Part{
				StateID: object.State.StateID, Address: object.Object.String(), Binding: binding,
			})
		}
	}
	f.Advice = report.Say("%s%s", f.Advice, obstacles(c.Handovers))
	if len(c.Handovers) == 1 {
		p.explainLoss(c, f)
	} else {
		p.Explain(c, f)
	}
}

// migrationFinding returns the fix or the blocks to paste, and the advice that goes with them.
func migrationFinding(c *fate.Cause, title report.Text) report.Finding {
	m, first := c.Migration, c.Migration.Handovers[0]
	f := report.Finding{
		Cause: "migration " + first.From.Root + " " + first.Object.Addr.String(),
		Place: c.Handovers[0].To.PlaceOf(c.Handovers[0].Heirs[0].Addr),
	}
	switch {
	case len(m.Edits) > 0:
		f.Fix = &report.Fix{Title: title, Edits: m.Edits, Automatic: true}
		f.Advice = report.Say("Check the pairing, then add the suggested blocks.")
	case len(m.Blocks) > 0:
		f.Snippets = hclSnippets("In %s", m.Blocks)
		f.Advice = report.Say("Check the pairing, then add the blocks by hand: %s.", m.Manual)
	case !slices.ContainsFunc(c.Handovers, func(h *moves.Handover) bool { return h.Obstacle.Kind != 0 }):
		f.Advice = report.Say("The source has gained the blocks since this plan was made. Plan again.")
	default:
		f.Advice = report.Say("Check the pairing.")
	}
	f.Snippets = append(f.Snippets, hclSnippets("To finish by hand, in %s", m.Drafts)...)
	if script := moves.StateCommands(c.Handovers); script != "" {
		f.Snippets = append(f.Snippets, report.Snippet{
			Title:    report.Say("Just before the merge, run this from the repository's top and plan again"),
			Language: "sh", Code: script,
		})
	}
	return f
}

func hclSnippets(title string, blocks []moves.RootBlocks) []report.Snippet {
	var snippets []report.Snippet
	for _, b := range blocks {
		snippets = append(snippets, report.Snippet{Title: report.Say(title, b.Root), Language: "hcl", Code: b.HCL})
	}
	return snippets
}

func splitMessage(handovers []*moves.Handover) report.Text {
	if h := handovers[0]; len(handovers) == 1 {
		old, heir := h.Object.Addr, h.Heirs[0]
		switch {
		case h.Object.Action == plan.Forget:
			return report.Say("%s leaves the state of %s, but %s does not import it: it creates %s anew. %s",
				old, h.From.StateID, h.To.StateID, heir.Addr, createConflict)
		case heir.Importing != nil:
			return report.Say("%s will be destroyed in %s, though %s imports the same object as %s.",
				old, h.From.StateID, h.To.StateID, heir.Addr)
		}
		return report.Say("%s will be destroyed in %s, while %s creates what looks like the same object as %s.",
			old, h.From.StateID, h.To.StateID, heir.Addr)
	}
	var destroyed, forgotten []addr.Instance
	for _, h := range handovers {
		if h.Object.Action == plan.Forget {
			forgotten = append(forgotten, h.Object.Addr)
		} else {
			destroyed = append(destroyed, h.Object.Addr)
		}
	}
	givers, takers := sides(handovers)
	message := report.Say("The code of %s goes from %s to %s, but the objects do not.",
		report.Count(len(handovers), "object"), report.List(givers, maxNamed), report.List(takers, maxNamed))
	if len(destroyed) > 0 {
		message = report.Say("%s %s will be destroyed.", message, report.List(destroyed, maxNamed))
	}
	if len(forgotten) > 0 {
		message = report.Say("%s %s will be forgotten and not imported. %s", message, report.List(forgotten, maxNamed),
			createConflict)
	}
	return message
}

const createConflict = report.Prose(
	"The apply will fail on the name, or leave the old object unmanaged beside an empty one.")

// sides returns the states that give objects, and those that take some.
func sides(handovers []*moves.Handover) (givers, takers []report.StateID) {
	for _, h := range handovers {
		if !slices.Contains(givers, h.From.StateID) {
			givers = append(givers, h.From.StateID)
		}
		if !slices.Contains(takers, h.To.StateID) {
			takers = append(takers, h.To.StateID)
		}
	}
	return givers, takers
}

// applyOrder puts the states that import before those that only let go, so
// that each object is in some state at all times.
func applyOrder(handovers []*moves.Handover) report.Text {
	givers, takers := sides(handovers)
	both := slices.DeleteFunc(slices.Clone(takers), func(s report.StateID) bool { return !slices.Contains(givers, s) })
	if len(both) == len(givers) && len(both) == len(takers) {
		return report.Say("Apply %s one right after the other.", report.List(both, len(both)))
	}
	inBoth := func(s report.StateID) bool { return slices.Contains(both, s) }
	takers, givers = slices.DeleteFunc(takers, inBoth), slices.DeleteFunc(givers, inBoth)
	var order report.Text
	for _, turn := range [][]report.StateID{takers, both, givers} {
		switch states := report.List(turn, len(turn)); {
		case len(turn) == 0:
		case order == nil:
			order = report.Say("Apply %s first", states)
		default:
			order = report.Say("%s, then %s", order, states)
		}
	}
	return report.Say("%s.", order)
}

// obstacles calls out the objects that get no blocks, with the way to keep
// each. Every sentence starts with a space.
func obstacles(handovers []*moves.Handover) report.Text {
	var reasons []report.Text
	objects := map[string][]addr.Instance{} // by reason
	for _, h := range handovers {
		if h.Obstacle.Kind == 0 {
			continue
		}
		reason := obstacleText(h)
		if objects[reason.String()] == nil {
			reasons = append(reasons, reason)
		}
		objects[reason.String()] = append(objects[reason.String()], h.Object.Addr)
	}
	var text report.Text
	for _, reason := range reasons {
		text = report.Say("%s No block is written for %s: %s", text, report.List(objects[reason.String()], maxNamed),
			reason)
	}
	return text
}

func obstacleText(h *moves.Handover) report.Text {
	o, newType := h.Obstacle, h.Heirs[0].Addr.Type
	keep := report.Say("Use the `state mv` commands instead.")
	if h.Object.Addr.Type != newType {
		keep = report.Say("Keep the old type, or accept the loss.")
	}
	lookUp := report.Say("Look it up in the provider's documentation.")
	if page := catalog.ImportOf(newType).Page; page != "" {
		lookUp = report.Say("Its form is at %s.", page)
	}
	switch o.Kind {
	case moves.SecretInState:
		return report.Say("an import would lose or disclose a secret that only the state holds. %s", keep)
	case moves.NoImport:
		return report.Say("%s cannot be imported whole. %s", newType, keep)
	case moves.LosesArgument:
		return report.Say("an import loses %s, so it would be replaced. %s", o.Attr, keep)
	case moves.OldRelease:
		return report.Say("releases before 1.7 have no `removed` block. Use the commands instead.")
	case moves.UnknownForm:
		return report.Say("the form of the import id of %s is unknown to planward. %s", newType, lookUp)
	case moves.MissingValue:
		return report.Say("the import id needs its %s, which the plan lacks. %s", o.Attr, lookUp)
	case moves.HiddenValue:
		return report.Say("the import id needs its %s, which may be secret. %s", o.Attr, lookUp)
	case moves.ElementLeft:
		return report.Say("not all of its %s come back, and those would live on unmanaged. Take them out in an "+
			"earlier change.", o.Attr)
	case moves.OtherState:
		return report.Say("a block would also hold in %s, which does not hand that object over.", o.With)
	}
	return report.Say("its `removed` block destroys it. Say `destroy = false` there.")
}
