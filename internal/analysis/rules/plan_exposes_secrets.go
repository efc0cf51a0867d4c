package rules

import "github.com/planward/planward/internal/report"

var planExposesSecrets = &Rule{
	ID:       "plan-exposes-secrets",
	Severity: report.Medium,
	Summary:  "A plan artifact holds sensitive values in clear",
	Doc: Doc{
		Why: "`terraform show -json` writes sensitive values in clear, and anyone who can read the repository can " +
			"download its artifacts. The finding is raised only on a pull request, and never quotes a value.",
		Language: "yaml",
		Example: `- run: terraform show -json tfplan > plan.json
- uses: actions/upload-artifact@v4
  with:
    name: tfplan
    path: plan.json`,
		Remedy: "Upload the plan with planward's action, or run `planward pack` first: a packed plan gives the same " +
			"review and holds no secret. Delete the artifacts already uploaded, and rotate what they held if the " +
			"wrong people could read them.",
	},
	Run: func(p *Pass) {
		for _, s := range p.States {
			name, uploaded := p.PullRequest.Artifacts[s.StateID]
			if !uploaded || s.Plan.Packed() || !s.Judge.HasSecrets() {
				continue
			}
			p.Report(report.Finding{
				StateID: s.StateID, Cause: "unpacked", Binding: digest("unpacked"),
				Message: report.Say("The artifact %s holds sensitive values in clear, and anyone who can read this "+
					"repository can download it.", name),
				Advice: report.Say("Upload the plan with this step, which runs `planward pack`, and delete the " +
					"artifact."),
				Snippets: []report.Snippet{packStep(s.StateID)},
			})
		}
	},
}
