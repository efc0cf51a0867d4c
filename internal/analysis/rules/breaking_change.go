package rules

import (
	"github.com/planward/planward/internal/report"
)

var breakingChange = &Rule{
	ID:       "breaking-change",
	Severity: report.Low,
	Summary:  "A change to a published module breaks its callers",
	Doc: Doc{
		Why: "A module that no root here calls is taken to be published. Its callers must edit their code, or lose " +
			"an object, when a variable is removed, required, narrowed or given another default, an output is " +
			"removed or made sensitive, a version floor rises, or an address changes without a `moved` block.\n\n" +
			"Every review says whether such a module's change is a patch, a feature or breaking. Set this rule to " +
			"`high` to make a break need an acceptance.",
		Example: `variable "retention_days" {
  type    = number
  default = 7 # was 30
}`,
		Remedy: "Release it as a new major version, with the upgrade step. Or keep the old behaviour, and put the " +
			"new one behind an optional variable.",
	},
	Run: func(p *Pass) {
		if p.Release == nil {
			return
		}
		for _, m := range p.Release.Modules {
			var breaks []string
			for _, reason := range m.Reasons {
				if reason.Level == report.Breaking {
					breaks = append(breaks, reason.Message.String())
				}
			}
			if len(breaks) == 0 {
				continue
			}
			p.Report(report.Finding{
				StateID: report.StateID{Root: m.Module}, Place: m.Reasons[0].Place, Binding: digest(breaks...),
				Message: report.Say("The module in %s has %s. %s", m.Module, report.Count(len(breaks),
					"breaking change"), m.Reasons[0].Message),
				Advice: report.Say("Release it as a new major version, or keep the old behaviour."),
			})
		}
	},
}
