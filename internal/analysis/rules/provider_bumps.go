package rules

import (
	"fmt"

	tfaddr "github.com/hashicorp/terraform-registry-address"

	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/terraform/version"
)

var lockDowngrade = &Rule{
	ID:       "lock-downgrade",
	Severity: report.High,
	Summary:  "The change takes a provider back to an older version",
	Doc: Doc{
		Why: "Once a newer provider has raised a resource's schema version in the state, an older one refuses " +
			"to plan it. A downgrade is often an accident, such as a merge conflict settled for the wrong side. The " +
			"change is compared with the commit that it branched from, so a branch that is merely behind is no " +
			"finding.",
		Example: ` provider "registry.terraform.io/hashicorp/random" {
-  version = "3.9.0"
+  version = "3.1.0"`,
		Language: "diff",
		Remedy: "Restore the base branch's entry. If the downgrade is meant, check that every state of the root " +
			"still plans, and accept the finding.",
	},
	Run: func(p *Pass) {
		for _, m := range p.Versions.Bumps {
			if m.Kind == report.UpgradeProvider && m.Falls() {
				p.Report(bumpFinding(m,
					report.Say("This takes %s. The older provider refuses any object whose schema the newer one has "+
						"upgraded.", downgradeText(m)),
					report.Say("Go back to %s. If the downgrade is meant, check that every state of this root "+
						"still plans.", m.From.Text)))
			}
		}
	},
}

var lockMajorUpgrade = &Rule{
	ID:       "lock-major-upgrade",
	Severity: report.Medium,
	Summary:  "A provider's major version rises",
	Doc: Doc{
		Why: "A major release may drop arguments, change defaults and rewrite the state in a form that the old " +
			"release cannot read. The finding lists the provider's planned changes to resources whose blocks were " +
			"not edited. In a root with no lock file, the constraints are compared.",
		Example: ` provider "registry.terraform.io/hashicorp/aws" {
-  version = "5.100.0"
+  version = "6.46.0"`,
		Language: "diff",
		Remedy: "Read the provider's upgrade guide, account for each listed change, and save the state with " +
			"`terraform state pull` before the first apply.",
	},
	Run: func(p *Pass) {
		for _, m := range p.Versions.Bumps {
			if !isMajorUpgrade(m) {
				continue
			}
			var unexplained []string
			for _, s := range p.Fates.StatesOf(m) {
				for _, c := range plannedChanges(s) {
					provider, err := tfaddr.ParseProviderSource(c.Provider)
					if err == nil && versions.CanonicalProvider(provider) == versions.CanonicalProvider(m.Provider) &&
						(p.Versions.OnlyVersions(m.Root) || unedited(s, c)) {
						unexplained = append(unexplained, c.Addr.String())
					}
				}
			}
			message := report.Say("This takes %s, a new major version, which may rewrite the state so that the old "+
				"one cannot read it.", m.Describe())
			if len(unexplained) > 0 {
				message = report.Say("%s The plan changes %s with no edit to explain it.", message,
					report.List(unexplained, 5))
			}
			advice := report.Say("Save the state before the first apply, and read the provider's upgrade guide.")
			if guide := upgradeGuide(m); guide != "" {
				advice = report.Say("Save the state before the first apply, and read the upgrade guide: %s",
					report.Prose(guide))
			}
			f := bumpFinding(m, message, advice)
			f.Snippets = []report.Snippet{backupSnippet(m.Root)}
			f.Cause = fmt.Sprint(m.Name, " ", m.From.Lowest.Major, " to ", m.To.Lowest.Major)
			p.Report(f)
		}
	},
}

func majorStart(n version.Number) version.Number { return version.Number{Major: n.Major} }

// unedited reports whether an object that exists has the same block, or the
// same call of a downloaded module, on both sides.
func unedited(s *State, c *plan.Change) bool {
	if c.Action == plan.Create || c.Action.Vacates() {
		return false
	}
	if was, now := s.Base.Resource(c.Addr.Resource), s.Head.Resource(c.Addr.Resource); was != nil && now != nil {
		return was.Fingerprint() == now.Fingerprint()
	}
	was, now := s.Base.Nearest(c.Addr.Module), s.Head.Nearest(c.Addr.Module)
	return was != nil && now != nil && was.Call != nil && now.Call != nil && now.Module == nil &&
		was.Call.File.Text(was.Call.Range) == now.Call.File.Text(now.Call.Range)
}
