package rules

import (
	"strings"

	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/terraform/version"
)

// reportTypeChanges finds the blocks that change an object's type where the tool
// or the provider cannot. A root that has a plan has shown that they can.
func reportTypeChanges(p *Pass) {
	seen := map[*config.Moved]bool{}
	for _, rs := range p.Fates.Repository.States {
		if !rs.FromSource() && !rs.Plan.Errored || rs.Head == nil {
			continue
		}
		for _, s := range rs.Written {
			from, to := s.From.Instance.Type, s.To.Instance.Type
			if s.Block == nil || from == to || seen[s.Block] {
				continue
			}
			root, conversion := p.Versions.Head.Root(rs.Root), catalog.ConversionOf(from, to)
			f := toolTooOld(root, rs.Workspace, conversion, from, to)
			if conversion.Verdict == catalog.Refuses && mayHaveExisted(p, rs.Root, s) {
				f = providerRefuses(root, conversion, from, to)
			} else if f == nil && conversion.Verdict == catalog.Converts {
				f = providerTooOld(root, conversion, from, to)
			}
			if f != nil {
				seen[s.Block], f.Place = true, config.Place(s.Block.DefRange)
				reportOnBlock(p, s.Block.Block, s.From, "type", *f)
			}
		}
	}
}

// mayHaveExisted tells a change of type from a slip in the old type's name, which
// selects nothing and so never reaches the provider.
func mayHaveExisted(p *Pass, root string, s moves.Statement) bool {
	_, succeeds := catalog.Succeeds(s.From.Instance.Type, s.To.Instance.Type)
	base := p.Base.Tree(root, "")
	return succeeds || base == nil || moves.MayDeclare(base, s.From.In(s.In))
}

const forgetAndImport = "drop the object with a `removed` block that says `destroy = false`, " +
	"and `import` it as the new type"

func providerRefuses(root *versions.Root, c catalog.Conversion, from, to string) *report.Finding {
	if to == "terraform_data" {
		return &report.Finding{
			Message: report.Say("Plan will fail in a state that has the object: "+
				"`terraform_data` cannot take over from %s.", from),
			Advice: report.Say("Delete the block. To keep the old object alive, " +
				"drop it with a `removed` block that says `destroy = false`."),
		}
	}
	f := &report.Finding{
		Message: report.Say("Plan will fail in a state that has the object: the provider cannot convert %s to %s.",
			from, to),
		Advice: report.Say("Delete the block. Then " + forgetAndImport + "."),
	}
	if root == nil {
		f.Advice = report.Say("Keep the old type. Or delete the block, and in a major release tell each caller to " +
			forgetAndImport + ".")
	}
	checked, _ := version.Parse(c.Provider) // the catalogue's tests parse each
	if inUse := providerRange(root, to); checked.LessThan(inUse.Lowest) {
		f.Severity, f.Message = report.Medium, report.Say(
			"Plan may fail: up to release %s the provider could not convert %s to %s, and this root takes %s.",
			c.Provider, from, to, inUse.Text)
		f.Advice = report.Say("Plan it. If the provider refuses, " + forgetAndImport + ".")
	}
	return f
}

func providerTooOld(root *versions.Root, c catalog.Conversion, from, to string) *report.Finding {
	since, _ := version.Parse(c.Provider) // zero, and so never too new, for the tool's own types
	inUse := providerRange(root, to)
	if !inUse.Below(since) {
		return nil
	}
	return &report.Finding{
		Message: report.Say("Plan will fail: the provider converts %s to %s from release %s on, "+
			"and this root takes %s.", from, to, c.Provider, inUse.Text),
		Advice: report.Say("Upgrade the provider first, or " + forgetAndImport + "."),
	}
}

// providerRange returns the releases that a root may run of a type's provider.
func providerRange(root *versions.Root, resourceType string) versions.Range {
	if root == nil {
		return versions.Range{}
	}
	for _, need := range root.Needs() {
		if strings.HasPrefix(resourceType, need.Provider.Type+"_") {
			return root.ProviderRange(need.Provider)
		}
	}
	return versions.Range{}
}

func toolTooOld(root *versions.Root, workspace string, c catalog.Conversion, from, to string) *report.Finding {
	if root == nil {
		return nil
	}
	tool, first := plan.Terraform, c.Terraform
	if root.Tool == plan.OpenTofu {
		tool, first = plan.OpenTofu, c.OpenTofu
	}
	releases := root.CoreRange(workspace)
	if since, _ := version.Parse(first + ".0"); !releases.Below(since) {
		return nil
	}
	return &report.Finding{
		Message: report.Say("Plan will fail: moving %s to %s takes %s %s, and this root runs %s.",
			from, to, report.Prose(tool), report.Prose(first), releases.Text),
		Advice: report.Say("Upgrade first, or " + forgetAndImport + "."),
	}
}
