package rules

import (
	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

var providerChanged = &Rule{
	ID:       "provider-changed",
	Severity: report.High,
	Summary:  "A provider now looks in another account, project or region",
	Doc: Doc{
		Why: "When a provider is pointed elsewhere, the refresh does not find the state's objects and drops them " +
			"without a word. The plan shows plain creates, and the old objects run on unmanaged. The rule fires when " +
			"objects go missing and the change edits their provider, or gives them another. Arguments that only " +
			"tune a provider, such as default tags and retries, do not count.\n\n" +
			"In a plan made with `-refresh=false`, an object counts as missing if its ARN is of the old account or " +
			"region. Where no plan shows a missing object, a new account, project, subscription or region is a low " +
			"finding.",
		Example:  " provider \"aws\" {\n-  region = \"eu-west-1\"\n+  region = \"eu-central-1\"\n }",
		Language: "diff",
		Remedy: "Undo the edit. To move for real, add a provider with an `alias` for the new place, create the new " +
			"objects through it, copy the data, and then destroy the old ones.",
	},
	Run: func(p *Pass) {
		told := map[string]bool{}
		for c := range p.Causes(fate.OtherAccount) {
			told[c.State.Root] = true
			p.Explain(c, report.Finding{
				Place: c.Switch.Place, Subject: c.Switch.Provider.String(), Cause: c.Switch.Place.Position(),
				Message: report.Say("%s, and a refresh no longer finds %s. What drops out of the state lives on "+
					"unmanaged in the old place, and what stands in for it has none of its contents.",
					switchText(c.State, *c.Switch), report.List(worstFirst(c), maxNamed)),
				Advice: report.Say("Undo the edit. To move for real, create the new objects through a second " +
					"provider with an `alias`, copy the data, and then destroy the old ones."),
			})
		}
		for _, root := range p.Head.Roots() {
			if !told[root] && p.Head.RootSign(root) != config.NotApplied {
				reportSwitches(p, p.Head.Tree(root, ""), p.Base.Tree(root, ""))
			}
		}
	},
}

// reportSwitches names the providers of a root that plainly point elsewhere.
func reportSwitches(p *Pass, head, base *config.Tree) {
	if head == nil || base == nil {
		return
	}
	now, before := state.NewAccounts(head, ""), state.NewAccounts(base, "")
	compared := map[[2]*state.Account]bool{}
	for at := range head.ManagedBlocks() {
		if base.Resource(at) == nil {
			continue
		}
		pair := [2]*state.Account{before.Of(at), now.Of(at)}
		if compared[pair] {
			continue
		}
		compared[pair] = true
		if how, ok := pair[1].SwitchFrom(pair[0]); ok && how.From != "" {
			p.Report(report.Finding{
				Severity: report.Low, StateID: report.StateID{Root: head.Dir}, Place: how.Place,
				Subject: how.Provider.String(), Cause: how.Place.Position(),
				Message: report.Say("%s. Objects that exist already, such as %s, do not move with it.",
					switchText(nil, how), at),
				Advice: report.Say("Check in a plan with a refresh that the objects are still found."),
			})
		}
	}
}

// switchText says how a provider changes. The state, if any, may hold a value secret.
func switchText(s *State, how state.Switch) report.Text {
	if how.From == "" || s != nil && (s.Judge.Private(how.From) || s.Judge.Private(how.To)) {
		return report.Say("The %s of the provider %s changes", how.Argument, how.Provider)
	}
	return report.Say("The provider %s now points at %s instead of %s (%s)", how.Provider, how.To, how.From,
		how.Argument)
}

var deletedOutside = &Rule{
	ID:       "deleted-outside",
	Severity: report.Low,
	Summary:  "An object has gone missing, and is created again empty",
	Doc: Doc{
		Why: "The state lists the object, but the refresh did not find it, and the plan shows only a create. Either " +
			"someone deleted it, or the plan's credentials lead to another account. Applying hides both. The finding " +
			"is high unless the object's configuration remakes it whole.",
		Example:  "# aws_db_instance.orders has been deleted\n# aws_db_instance.orders will be created",
		Language: "text",
		Remedy: "Check which account the plan ran in. If the object is really gone, restore it from a backup and " +
			"import it.",
	},
	Run: func(p *Pass) {
		for c := range p.Causes(fate.DeletedOutside) {
			p.Explain(c, recreatedFinding(c.Objects[0]))
		}
	},
}

func recreatedFinding(object *fate.Fate) report.Finding {
	what := report.Say("%s is in the state, but the refresh did not find it. The plan creates it again",
		object.Gone.Addr)
	if object.Gone.Addr != object.Object {
		what = report.Say("%s as %s", what, object.Object)
	}
	f := report.Finding{
		Severity: report.Low, Cause: "gone", Message: report.Say("%s.", what),
		Advice: report.Say("If it was not deleted on purpose, check which account the plan ran in."),
	}
	if object.Precious() {
		f.Cause += " for good"
		f.Message = report.Say("%s, with nothing of what the old one held.", what)
		f.Advice = report.Say("Check which account the plan ran in. " +
			"If the object is really gone, restore it from a backup and import it, or accept the loss.")
	}
	return f
}
