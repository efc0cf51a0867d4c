package rules

import (
	"fmt"

	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
)

// guides say what providers call their guide to a major version, and from which version on.
var guides = map[string]struct {
	page  string
	since int
}{
	"hashicorp/aws":         {"version-%d-upgrade", 2},
	"hashicorp/azurerm":     {"%d.0-upgrade-guide", 2},
	"hashicorp/azuread":     {"%d.0-upgrade-guide", 3},
	"hashicorp/google":      {"version_%d_upgrade", 2},
	"hashicorp/google-beta": {"version_%d_upgrade", 2},
	"hashicorp/helm":        {"v%d-upgrade-guide", 2},
	"hashicorp/kubernetes":  {"v%d-upgrade-guide", 2},
	"hashicorp/vault":       {"version_%d_upgrade", 2},
	"azure/azapi":           {"%d.0-upgrade-guide", 2},
	"cloudflare/cloudflare": {"version-%d-upgrade", 2},
}

// isMajorUpgrade reports whether a provider rises to a major version that it could not have had before.
func isMajorUpgrade(m versions.Bump) bool {
	return m.Kind == report.UpgradeProvider && m.Rises() && m.From.Lowest.Major != m.To.Lowest.Major &&
		m.From.Below(majorStart(m.To.Lowest))
}

// upgradeGuide returns where a provider's major upgrade is explained: its guide if the name of that is known, else the
// index of its documentation. It is empty for any other change of version, and for a private registry.
func upgradeGuide(m versions.Bump) string {
	host := m.Provider.Hostname.String()
	if !isMajorUpgrade(m) || host != "registry.terraform.io" && host != "registry.opentofu.org" {
		return ""
	}
	name := m.Provider.Namespace + "/" + m.Provider.Type
	docs := "https://registry.terraform.io/providers/" + name + "/latest/docs"
	if guide, ok := guides[name]; ok && int(m.To.Lowest.Major) >= guide.since {
		return docs + "/guides/" + fmt.Sprintf(guide.page, m.To.Lowest.Major)
	}
	return docs
}
