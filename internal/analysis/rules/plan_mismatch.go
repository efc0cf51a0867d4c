package rules

import (
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
)

var planMismatch = &Rule{
	ID:       "plan-mismatch",
	Severity: report.High,
	Summary:  "The plan was made from other source, another commit or another root",
	Doc: Doc{
		Why: "A plan says what applying its own source would do. One of the base branch, of an earlier commit or of " +
			"another root says nothing of this change, however quiet it is. planward compares the blocks, constants, " +
			"references and values that a plan records with the source, and a packed plan's commit with the " +
			"checkout. What the base branch has gained since, and what Terragrunt generates, make no mismatch. Where " +
			"there is no root module at all, a plan is reviewed alone.",
		Example:  "git checkout main && terraform plan -out=tfplan",
		Language: "sh",
		Remedy:   "Plan the change itself, in the root that the plan is named for.",
	},
	Run: func(p *Pass) {
		for _, s := range p.States {
			if m := s.Mismatch; m != nil {
				message, advice := wordMismatch(s.StateID, m)
				p.Report(report.Finding{
					StateID: s.StateID, Binding: m.Differs + "\x00" + m.Other, Advice: advice,
					Message: report.Say("%s It does not show what this change does.", message),
				})
			}
		}
	},
}

func wordMismatch(id report.StateID, m *state.Mismatch) (message, advice report.Text) {
	advice = report.Say("Plan again, from a checkout of this change.")
	commit := m.Other[:min(len(m.Other), 12)]
	switch {
	case m.Kind == state.BaseSource:
		return report.Say("The plan of %s has %s as it was before this change.", id, m.Differs), advice
	case m.Kind == state.OtherSource:
		return report.Say("The plan of %s was made from other source: %s differs.", id, m.Differs), advice
	case m.Kind == state.UnwrittenMove:
		return report.Say("The plan of %s moves an object to %s, and no `moved` block does.", id, m.Differs), advice
	case m.Kind == state.OtherCommit && m.Differs == "":
		return report.Say("The plan of %s is of commit %s, which this checkout does not have.", id, commit), advice
	case m.Kind == state.OtherCommit:
		return report.Say("The plan of %s is of commit %s, and %s has changed since.", id, commit, m.Differs), advice
	case m.Kind == state.OtherRoot:
		return report.Say("The plan given for %s was made in %s.", id, m.Other),
			report.Say("Name each plan after the root in which it was made, and plan %s too.", id)
	case m.Other != "":
		return report.Say("The plan is named for %s, which is no root of this repository.", m.Other),
			report.Say("Name the root from the repository's top.")
	}
	return report.Say("The plan was made from other source: it fits no root of this repository."),
		report.Say("Plan again, from a checkout of this change. To review a plan alone, give `--head` an empty folder.")
}
