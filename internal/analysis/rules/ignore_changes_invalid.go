package rules

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var ignoreChangesInvalid = &Rule{
	ID:       "ignore-changes-invalid",
	Severity: report.Medium,
	Summary:  "An entry of ignore_changes is quoted, or names no attribute",
	Doc: Doc{
		Why: "Entries of `ignore_changes` are references, not strings. Quoted ones are left over from Terraform " +
			"0.11 and draw a warning on every run, and `\"*\"` is an error. An entry that names no attribute of " +
			"the type fails validation. planward has no provider schemas, so it goes by the attributes of that " +
			"type's objects in the plans given.",
		Example: `lifecycle {
  ignore_changes = ["tags", desired_cuont]
}`,
		Remedy: "Remove the quotes, and spell the attribute as the provider does.",
	},
	Standing: true,
	Run: func(p *Pass) {
		for dir, r := range ignoringBlocks(p.Head) {
			for _, f := range invalidIgnores(p, p.Head, r) {
				f.Root, f.Address = dir, r.Addr.String()
				p.Report(f)
			}
		}
	},
}

// invalidIgnores takes a block of repo, or nil.
func invalidIgnores(p *Pass, repo *config.Repo, r *config.Resource) []report.Finding {
	if r == nil || r.Lifecycle.Attr("ignore_changes") == nil {
		return nil
	}
	var found []report.Finding
	list := r.Lifecycle.Expr("ignore_changes")
	if f, ok := quotedIgnores(repo, r, list.Range()); ok {
		found = append(found, f)
	}
	for _, entry := range r.Lifecycle.IgnoreChanges {
		if len(entry.Path) == 0 {
			continue
		}
		name := entry.Path.RootName()
		if known := shared(p, newTypeAttributes).of(r.Addr.Type); len(known) == 0 || slices.Contains(known, name) {
			continue
		}
		found = append(found, report.Finding{
			Place: config.Place(entry.Range), Subject: name,
			Message: report.Say("`ignore_changes` of %s names %s, which no %s in the plan has. It ignores nothing, "+
				"and validation will reject it.", r.Addr, name, r.Addr.Type),
			Advice: report.Say("Spell the attribute as the provider does, or delete the entry."),
		})
	}
	return found
}

func quotedIgnores(repo *config.Repo, r *config.Resource, list hcl.Range) (report.Finding, bool) {
	f := report.Finding{Place: config.Place(list), Subject: "quoted entries", Advice: report.Say("Remove the quotes.")}
	if r.File.JSON {
		return f, false // where every reference is a string
	}
	if r.Lifecycle.IgnoreAll && len(r.Lifecycle.List("ignore_changes")) > 0 {
		f.Message = report.Say("`ignore_changes` of %s lists `\"*\"`, which is no longer accepted.", r.Addr)
		f.Advice = report.Say("Write `ignore_changes = all`, or better, list the attributes.")
		f.Fix = fixOf(report.Say("Use the keyword"), spliceText(repo, list, "all"))
		return f, true
	}
	source := repo.File(list.Filename)
	text, next := "", list.Start.Byte
	var names []string
	for _, entry := range r.Lifecycle.IgnoreChanges {
		if !entry.Quoted || len(entry.Path) == 0 {
			continue
		}
		bare := string(hclwrite.TokensForTraversal(entry.Path).Bytes())
		names = append(names, bare)
		text += source.Text(hcl.Range{Start: hcl.Pos{Byte: next}, End: entry.Range.Start}) + bare
		next = entry.Range.End.Byte
	}
	if len(names) == 0 {
		return f, false
	}
	text += source.Text(hcl.Range{Start: hcl.Pos{Byte: next}, End: list.End})
	f.Message = report.Say("`ignore_changes` of %s has %s in quotes. That form is deprecated, and draws a warning on "+
		"every run.", r.Addr, report.List(names, maxNamed))
	f.Fix = fixOf(report.Say("Remove the quotes"), spliceText(repo, list, text))
	return f, true
}

// typeAttributes knows a resource type's attributes from its objects in the plans.
type typeAttributes struct {
	samples map[string][]*plan.Change // one of each plan, whose provider versions may differ
	names   map[string][]string
}

func newTypeAttributes(p *Pass) *typeAttributes {
	t := &typeAttributes{samples: map[string][]*plan.Change{}, names: map[string][]string{}}
	for _, s := range p.States {
		seen := map[string]bool{}
		for _, c := range s.Plan.Changes {
			if c.Addr.Mode == addr.Managed && !seen[c.Addr.Type] {
				seen[c.Addr.Type], t.samples[c.Addr.Type] = true, append(t.samples[c.Addr.Type], c)
			}
		}
	}
	return t
}

func (t *typeAttributes) of(resourceType string) []string {
	names, done := t.names[resourceType]
	if !done {
		for _, c := range t.samples[resourceType] {
			for _, v := range []plan.Value{c.Before(), c.After()} {
				for name := range v.Fields() {
					names = append(names, name)
				}
			}
		}
		slices.Sort(names)
		names = slices.Compact(names)
		t.names[resourceType] = names
	}
	return names
}
