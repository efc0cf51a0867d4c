package rules

import (
	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/report"
)

var planBehindBase = &Rule{
	ID:       "plan-behind-base",
	Severity: report.High,
	Summary:  "The plan destroys what the base branch has added since",
	Doc: Doc{
		Why: "The state already holds objects that were merged and applied after this branch was cut. The branch " +
			"does not declare them, so its plan destroys them, and says little about what merging would do. No block " +
			"is offered for such an object. The finding is raised only on a pull request.",
		Example: `# On the base branch, and not on this one:
resource "aws_sqs_queue" "jobs" {
  name = "jobs"
}`,
		Remedy: "Update the branch from its base, so that CI plans again.",
	},
	Run: func(p *Pass) {
		for c := range p.Causes(fate.BehindBase) {
			p.Explain(c, report.Finding{
				Cause: "behind",
				Message: report.Say("The plan destroys %s, which %s gained after the planned commit.",
					report.List(worstFirst(c), 3), p.PullRequest.BaseBranch),
				Advice: report.Say("Update the branch from %s, so that CI plans again. Do not apply this plan.",
					p.PullRequest.BaseBranch),
			})
		}
	},
}
