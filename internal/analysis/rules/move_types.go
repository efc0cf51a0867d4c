package rules

import (
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/terraform/version"
)

// reportTypeChanges finds the blocks that change an object's type where the
// root's release cannot. A root that has a plan has shown that it can.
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
			if f := typeChangeFinding(p, rs, from, to); f != nil {
				seen[s.Block], f.Place = true, config.Place(s.Block.DefRange)
				reportOnBlock(p, s.Block.Block, s.From, "type", *f)
			}
		}
	}
}

func typeChangeFinding(p *Pass, rs *moves.RootState, from, to string) *report.Finding {
	handOver := report.Say("drop the object with a `removed` block that says `destroy = false`, and `import` it as the new type")
	succession, listed := catalog.Succeeds(from, to)
	// Other providers may learn a conversion in any release, but this one is part of the tool.
	if to == "terraform_data" && !listed {
		return &report.Finding{
			Message: report.Say("Plan will fail in a state that has the object: `terraform_data` cannot take over from %s.", from),
			Advice:  report.Say("Delete the block. To keep the old object alive, drop it with a `removed` block that says `destroy = false`."),
		}
	}
	root := p.Versions.Head.Root(rs.Root)
	if root == nil {
		return nil
	}
	tool, first := plan.Terraform, "1.8"
	if root.Tool == plan.OpenTofu {
		tool, first = plan.OpenTofu, "1.10"
	} else if succession.MovesSince != "" {
		first = succession.MovesSince
	}
	releases := root.CoreRange(rs.Workspace)
	if since, _ := version.Parse(first + ".0"); !releases.Below(since) {
		return nil
	}
	return &report.Finding{
		Message: report.Say("Plan will fail: moving %s to %s takes %s %s, and this root runs %s.", from, to, report.Prose(tool), report.Prose(first), releases.Text),
		Advice:  report.Say("Upgrade first, or %s.", handOver),
	}
}
