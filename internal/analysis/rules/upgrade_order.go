package rules

import (
	"slices"
	"sync"

	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/backend"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/version"
)

var mixedUpgrade = &Rule{
	ID:       "mixed-upgrade",
	Severity: report.Medium,
	Summary:  "Terraform and a provider are upgraded in one change",
	Doc: Doc{
		Why: "If the plan or the apply then misbehaves, nothing tells which upgrade is at fault, and neither can be " +
			"reverted alone. A patch release does not count.",
		Example: `-required_version = "~> 1.14.0"
+required_version = "~> 1.15.0"
 ...
-  version = "~> 3.6.0"
+  version = "~> 3.9.0"`,
		Language: "diff",
		Remedy:   "Upgrade and apply one, then the other in its own pull request.",
	},
	Run: func(p *Pass) {
		providers := map[*versions.Root][]report.Text{}
		for _, m := range p.Versions.Bumps {
			if m.Kind == report.UpgradeProvider && m.Rises() && m.Minor() {
				providers[m.Root] = append(providers[m.Root], m.Describe())
			}
		}
		for _, m := range p.Versions.Bumps {
			if m.Kind == report.UpgradeCore && m.Rises() && m.Minor() && len(providers[m.Root]) > 0 {
				p.Report(bumpFinding(m,
					report.Say("This takes %s and also %s, so a fault cannot be traced to either, or reverted alone.",
						m.Describe(), report.List(providers[m.Root], 3)),
					report.Say("Leave one of the two to a later pull request.")))
				delete(providers, m.Root)
			}
		}
	},
}

var remoteStateOrder = &Rule{
	ID:       "remote-state-order",
	Severity: report.Medium,
	Summary:  "A state's writer is upgraded before its readers",
	Doc: Doc{
		Why: "`terraform_remote_state` parses the whole of another root's state. A newer minor release may write " +
			"what an older one rejects, and then the reader's plans fail although nothing changed there. Only " +
			"readers in the same repository, whose backend settings are constants, can be seen.",
		Example: `# database/ moves to 1.15.5, and app/ stays on 1.3.9
data "terraform_remote_state" "db" {
  backend = "s3"
  config  = { bucket = "acme-tfstate", key = "database.tfstate" }
}`,
		Remedy: "Upgrade the readers first, or in the same change.",
	},
	Run: func(p *Pass) {
		head := p.Versions.Head
		links := sync.OnceValue(func() []backend.Link {
			var trees []*config.Tree
			for _, r := range head.Roots {
				trees = append(trees, r.Tree)
			}
			return backend.Links(trees)
		})
		for _, m := range p.Versions.Bumps {
			if m.Kind != report.UpgradeCore || !m.Rises() || !m.Minor() {
				continue
			}
			var readers []string
			var behind []report.Text
			for _, link := range links() {
				if link.Writer != m.Root.Dir || slices.Contains(readers, link.Reader) {
					continue
				}
				if has := m.In(head.Root(link.Reader), m.Workspace); has.Below(version.Series(m.To.Lowest)) {
					readers, behind = append(readers, link.Reader), append(behind, report.Say("%s (on %s)", link.Reader,
						has.Text))
				}
			}
			if len(readers) > 0 {
				f := bumpFinding(m,
					report.Say("This takes %s, but this state is read by %s, which may be unable to parse it after "+
						"the next apply.", m.Describe(), report.List(behind, 5)),
					report.Say("Upgrade %s first.", report.List(readers, 5)))
				f.Cause += " " + m.Root.Dir
				p.Report(f)
			}
		}
	},
}

var rolloutOrder = &Rule{
	ID:       "rollout-order",
	Severity: report.Low,
	Summary:  "An environment gets a version before one that precedes it",
	Doc: Doc{
		Why: "An upgrade that skips the earlier environments is first tried where a fault costs most. This " +
			"covers Terraform, providers and modules, and is off until the settings have a `rollout_order`.",
		Example: `# envs/prod moves to 1.15.5 while envs/dev is on 1.14.9
rollout_order: [envs/dev, envs/staging, envs/prod]`,
		Language: "yaml",
		Remedy:   "Upgrade the earlier environment first.",
	},
	Run: func(p *Pass) {
		for _, m := range p.Versions.Bumps {
			stage, listed := p.Settings.RolloutStage(m.State())
			if !listed || !m.Rises() {
				continue
			}
			var behind []report.Text
			for _, r := range p.Versions.Head.Roots {
				for _, workspace := range r.Workspaces() {
					id := report.StateID{Root: r.Dir, Workspace: workspace}
					if earlier, ok := p.Settings.RolloutStage(id); ok && earlier < stage {
						if has := m.In(r, workspace); has.Below(m.To.Lowest) {
							behind = append(behind, report.Say("%s (on %s)", id, has.Text))
						}
					}
				}
			}
			if len(behind) > 0 {
				p.Report(bumpFinding(m,
					report.Say("This takes %s ahead of %s, against the rollout order.", m.Describe(),
						report.List(behind, 5)),
					report.Say("Upgrade the earlier environment first.")))
			}
		}
	},
}
