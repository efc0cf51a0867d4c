package rules

import (
	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/backend"
)

var stateChanged = &Rule{
	ID:       "state-changed",
	Severity: report.High,
	Summary:  "A root now points at another state",
	Doc: Doc{
		Why: "An edit to a backend moves nothing. The old state stays where it is with all its objects, and a plan " +
			"against the new one creates them again. The rule reads `backend` and `cloud` blocks, Terragrunt's " +
			"`remote_state` and `generate`, files for `-backend-config`, and the workspaces that workflows " +
			"select.\n\nThe finding is high if the plan creates again what the root already declared, or " +
			"finds the objects of another root. It is low if the plan shows that the state was migrated. " +
			"Without a plan it is medium, or low for a root's first backend.",
		Example:  " backend \"s3\" {\n-  key = \"ledger.tfstate\"\n+  key = \"finance/ledger.tfstate\"\n }",
		Language: "diff",
		Remedy:   "Undo the edit, or copy the state to its new place with `init -migrate-state` and plan again.",
	},
	Run: func(p *Pass) {
		for c := range p.Causes(fate.OtherState) {
			p.Explain(c, stateChangedFinding(c))
		}
	},
}

func stateChangedFinding(c *fate.Cause) report.Finding {
	s, moved := c.State, c.Relocation
	what := report.Say("%s now points at another state: %s.", s.StateID, settingChange(moved.Difference))
	f := report.Finding{
		Place: moved.Place, Subject: moved.Was.Name, Cause: moved.Place.Position(),
		Binding: digest(moved.Setting, moved.From, moved.To),
		Advice: report.Say("Undo the edit, or copy the state to its new place with `init -migrate-state` and plan " +
			"again."),
	}
	switch {
	case s.FromSource():
		f.Message = report.Say("%s Unless the old state is migrated, what it manages (%s) is left behind "+
			"and created again.", what, report.List(fate.Contents(s.Base), maxNamed))
		f.Severity = report.Medium // the edit calls for a plan, which will tell
		if moved.Setting == "backend" && moved.From == "local" {
			f.Severity = report.Low // most roots get their first backend before they have a state
		}
	case len(c.Objects) > 0:
		f.Message = report.Say("%s The new state lacks %s, which the old one goes on holding with no code to "+
			"manage it. The plan starts again from nothing.", what, report.List(worstFirst(c), maxNamed))
	case moved.Foreign:
		f.Message = report.Say("%s That state belongs to another root or environment.", what)
		f.Advice = report.Say("Check that it is this root's own state, and not another's.")
	default:
		f.Severity, f.Message = report.Low, report.Say("%s The plan shows that the state was migrated.", what)
		f.Advice = report.Say("Once this is applied, delete the old state, so that nobody applies it again.")
	}
	f.Cause += " " + f.Severity.String()
	return f
}

// settingChange says how a backend differs from what it was.
func settingChange(d backend.Difference) report.Text {
	switch {
	case d.From == "" || d.To == "":
		return report.Say("its backend's %s changes", d.Setting)
	case d.Setting == "backend":
		return report.Say("its backend changes from %s to %s", d.From, d.To)
	}
	return report.Say("its backend's %s changes from %s to %s", d.Setting, d.From, d.To)
}

// strandedFinding is the plainest word on an object that is left behind.
func strandedFinding(object *fate.Fate) report.Finding {
	return report.Finding{
		Severity: report.Low, Address: object.Object.String(), Subject: "stranded", Cause: "stranded",
		Message: report.Say("%s is left behind: the root no longer uses the state or the account that has it.",
			object.Object),
		Advice: report.Say("Point the root back, migrate its state, or destroy the object first."),
	}
}
