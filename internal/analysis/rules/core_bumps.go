package rules

import (
	"fmt"

	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/terraform/version"
)

var coreUpgrade = &Rule{
	ID:       "core-upgrade",
	Severity: report.Low,
	Summary:  "The pinned Terraform version rises by a minor release or more",
	Doc: Doc{
		Why: "Each minor release has upgrade notes, and an older one is not promised to read the state that it " +
			"writes. In a root with no pin, `required_version` counts if the old and the new range have no release " +
			"in common.",
		Example:  "# .terraform-version\n-1.13.5\n+1.15.5",
		Language: "diff",
		Remedy: "Read the changelog of every minor release on the way, and save the state before the first apply. " +
			"To go back, revert the pin; if the old release then refuses the state, restore the saved one with " +
			"`terraform state push -force`.",
	},
	Run: func(p *Pass) {
		for _, m := range p.Versions.Bumps {
			if m.Kind != report.UpgradeCore || !m.Rises() || !m.Minor() {
				continue
			}
			f := bumpFinding(m,
				report.Say("This takes %s. The way back is to revert the pin and, if the old release refuses the "+
					"newer state, to push the saved one.", m.Describe()),
				report.Say("Read %s, and save the state before the first apply.", report.List(changelogs(m),
					listedChanges)))
			f.Snippets = []report.Snippet{backupSnippet(m.Root)}
			p.Report(f)
		}
	},
}

// changelogs lists one for each minor release that a bump enters, newest first.
func changelogs(m versions.Bump) []string {
	project := "hashicorp/terraform"
	if m.Name == string(plan.OpenTofu) {
		project = "opentofu/opentofu"
	}
	const most = 50
	var links []string
	for n := version.Series(m.To.Lowest); m.From.Lowest.LessThan(n) && len(links) < most; n.Minor-- {
		links = append(links, fmt.Sprintf("https://github.com/%s/blob/v%s/CHANGELOG.md", project, version.Short(n)))
		if n == (version.Number{Major: 1}) {
			n = version.Number{Minor: 16} // 0.15 came before 1.0
		} else if n.Minor == 0 {
			break
		}
	}
	return links
}

var coreDowngrade = &Rule{
	ID:       "core-downgrade",
	Severity: report.Medium,
	Summary:  "The pinned Terraform version falls by a minor release or more",
	Doc: Doc{
		Why: "If the newer release has applied, it has written the state, and the older one may be unable to " +
			"read it. Changing between Terraform and OpenTofu is no downgrade, since they number their releases apart.",
		Example:  "# .terraform-version\n-1.15.5\n+1.13.5",
		Language: "diff",
		Remedy: "Keep the newer release, or check that the older one still plans every state of the root. If it " +
			"cannot, restore the state that was saved before the upgrade.",
	},
	Run: func(p *Pass) {
		for _, m := range p.Versions.Bumps {
			if m.Kind == report.UpgradeCore && m.Falls() && m.Minor() {
				p.Report(bumpFinding(m,
					report.Say("This takes %s, which may be unable to read a state that the newer release has written.",
						downgradeText(m)),
					report.Say("Keep %s, or check that the older release still plans every state of this root.",
						m.From.Text)))
			}
		}
	},
}
