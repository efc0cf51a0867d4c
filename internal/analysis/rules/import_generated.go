package rules

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

var importGeneratedConfig = &Rule{
	ID:       "import-generated-config",
	Severity: report.Medium,
	Summary:  "Generated configuration is unedited, or exists only in the plan",
	Doc: Doc{
		Why: "`-generate-config-out` writes a draft: every default is pinned, and other objects are named by literal " +
			"ids, so Terraform knows of no dependency on them. If the draft was generated in CI and never committed, " +
			"the next plan has no resource block for the object, and fails or destroys it.\n\n" +
			"A block counts as unedited if its file has the tool's `# __generated__` comment and it holds only " +
			"constants. One of those must be `null`, or the file must still have the tool's request for a review.",
		Example: `# __generated__ by Terraform from "subnet-0a1b2c3d"
resource "aws_subnet" "app" {
  cidr_block  = "10.0.1.0/24"
  outpost_arn = null
  vpc_id      = "vpc-0e4f5a6b"
}`,
		Remedy: "Commit the resource block. Delete the arguments that only repeat a default, turn literal ids into " +
			"references, and remove the `# __generated__` comments.",
	},
	Standing: true,
	Run: func(p *Pass) {
		for _, s := range p.States {
			for _, c := range s.Plan.Changes {
				if c.GeneratedConfig && s.Head.Resource(c.Addr.Resource) == nil {
					p.Report(report.Finding{
						StateID: s.StateID, Address: c.Addr.String(), Place: p.placeOfImport(s, c.Addr),
						Cause: "in the plan", Binding: digest(c.Addr.String(), "generated"),
						Message: report.Say("The configuration of %s exists only in this plan, which generated it. "+
							"The next plan will have no block for the object.", c.Addr),
						Advice: report.Say("Commit the generated resource block, edited, and plan without " +
							"`-generate-config-out`."),
					})
				}
			}
		}
		for _, dir := range p.Head.Dirs() {
			if m := p.Head.Module(dir); m != nil && !config.IsSample(dir) {
				reportDrafts(p, m)
			}
		}
	},
}

func reportDrafts(p *Pass, m *config.Module) {
	generated := map[*config.File]bool{}
	for _, f := range m.Files {
		generated[f] = bytes.Contains(f.Source, []byte("# __generated__ by "))
	}
	for _, r := range m.Resources {
		if !generated[r.File] || r.Addr.Mode != addr.Managed {
			continue
		}
		nulls, constant := draftNulls(r.Body)
		if !constant || len(nulls) == 0 && !bytes.Contains(r.File.Source, []byte("# Please review these resources")) {
			continue
		}
		slices.SortFunc(nulls, func(a, b hcl.Range) int { return a.Start.Byte - b.Start.Byte })
		edits := generatorComments(r)
		for _, null := range nulls {
			edits = append(edits, deleteText(p.Head, null)...)
		}
		p.Report(report.Finding{
			StateID: report.StateID{Root: m.Dir}, Address: r.Addr.String(), Place: config.Place(r.DefRange),
			Cause: r.File.Path,
			Message: report.Say("%s is committed as it was generated: it pins every default, and refers to no other "+
				"object.", r.Addr),
			Advice: report.Say("Delete the arguments that only repeat a default, turn literal ids into references, " +
				"and remove the `# __generated__` comments."),
			Fix: fixOf(report.Say("Delete the `null` arguments and the generator's comments"), edits),
		})
	}
}

// generatorComments returns the edits that delete the comments which the tool
// puts at the top of the file and just above a block.
func generatorComments(r *config.Resource) []report.Edit {
	var edits []report.Edit
	lines := bytes.SplitN(r.File.Source, []byte("\n"), r.Range.Start.Line)
	for _, n := range slices.Compact([]int{1, 2, max(2, r.Range.Start.Line-1)}) {
		if n < len(lines) && r.File.Link == "" && generatorComment.Match(lines[n-1]) {
			edit := report.Edit{File: r.File.Path, Line: n, Remove: 1}
			if len(bytes.TrimSpace(lines[n])) == 0 {
				edit.Remove++ // the blank line that sets the header apart
			}
			edits = append(edits, edit)
		}
	}
	return edits
}

var generatorComment = regexp.MustCompile(`^# (__generated__ by|Please review these resources) `)

// draftNulls returns the arguments that are null, and whether the body holds
// nothing that a generator would not have written.
func draftNulls(body *hclsyntax.Body) (nulls []hcl.Range, constant bool) {
	for name, a := range body.Attributes {
		if name != "provider" && len(a.Expr.Variables()) > 0 {
			return nil, false
		}
		if literal, ok := a.Expr.(*hclsyntax.LiteralValueExpr); ok && literal.Val.IsNull() {
			nulls = append(nulls, a.SrcRange)
		}
	}
	for _, nested := range body.Blocks {
		more, constant := draftNulls(nested.Body)
		if !constant || nested.Type == "lifecycle" {
			return nil, false
		}
		nulls = append(nulls, more...)
	}
	return nulls, true
}
