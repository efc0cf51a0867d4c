package rules

import (
	"iter"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"github.com/planward/planward/internal/analysis/fate/trace"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var ignoreChangesBroad = &Rule{
	ID:       "ignore-changes-broad",
	Severity: report.Medium,
	Summary:  "ignore_changes covers everything, or hides an edit",
	Doc: Doc{
		Why: "With `ignore_changes = all`, no edit and no drift reaches the object again, and every plan looks " +
			"clean. A narrower list does the same to an edit of an attribute that it names: the pull request " +
			"merges, and nothing changes. An edit that keeps the value, or brings it in line with the live object, " +
			"is no finding.",
		Example: `resource "aws_instance" "web" {
  instance_type = "m7i.large" # was "t3.small"

  lifecycle {
    ignore_changes = [instance_type]
  }
}`,
		Remedy: "List only the attributes that something else manages. To apply an edit to one of them, take it " +
			"out of the list for that apply.",
	},
	Run: func(p *Pass) {
		if p.Base == nil {
			return
		}
		var found []report.Finding
		added := map[*config.Resource]int{} // the index of its finding, until that names a hidden edit
		for dir, r := range ignoringBlocks(p.Head) {
			if !r.Lifecycle.IgnoreAll {
				continue
			}
			if old := formerSelf(p, dir, r); old == nil || !old.Lifecycle.IgnoreAll {
				added[r], found = len(found), append(found, report.Finding{
					StateID: report.StateID{Root: dir}, Address: r.Addr.String(),
					Place: config.Place(r.Lifecycle.RangeOf("ignore_changes")),
					Message: report.Say("%s now ignores all changes: no later edit or drift will show in a plan.",
						r.Addr),
					Advice: report.Say("List only the attributes that something else manages."),
				})
			}
		}
		tell := func(id report.StateID, hidden []trace.Ignored) {
			for _, h := range hidden {
				names := report.List(h.Attrs, maxNamed)
				if i, isNew := added[h.Block]; !isNew {
					p.Report(report.Finding{
						StateID: id, Address: h.Addr.String(),
						Place: config.Place(h.Block.Lifecycle.RangeOf("ignore_changes")),
						Cause: blockCause(h.Block.Block),
						Message: report.Say("The edit to %s of %s will not be applied, because `ignore_changes` "+
							"covers it.", names, h.Addr),
						Advice: report.Say("To apply it, take it out of `ignore_changes` for one apply. If it is " +
							"meant only for new objects, there is nothing to do."),
					})
				} else if i >= 0 {
					found[i].Message = report.Say("%s That already hides this change's edit to %s.", found[i].Message,
						names)
					added[h.Block] = -1
				}
			}
		}
		for _, s := range p.States {
			tell(s.StateID, trace.IgnoredEdits(s.Head, s.Base, s.Plan, s.Eval))
		}
		for _, dir := range p.unplannedRoots(p.Head.Roots()) {
			// A published module has no objects here, and its edits serve new ones.
			if p.Head.RootSign(dir) != config.NotApplied {
				tell(report.StateID{Root: dir},
					trace.IgnoredEdits(p.Head.Tree(dir, ""), p.Base.Tree(dir, ""), nil, nil))
			}
		}
		for _, f := range found {
			p.Report(f)
		}
	},
}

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

// ignoringBlocks yields the resource blocks that have ignore_changes, outside
// examples and tests, each with its folder.
func ignoringBlocks(repo *config.Repo) iter.Seq2[string, *config.Resource] {
	return func(yield func(string, *config.Resource) bool) {
		for _, dir := range repo.Dirs() {
			m := repo.Module(dir)
			if m == nil || config.IsSample(dir) {
				continue
			}
			for _, r := range m.Resources {
				if r.Lifecycle.Attr("ignore_changes") != nil && !yield(dir, r) {
					return
				}
			}
		}
	}
}

// departedIgnores are the base commit's blocks with ignore_changes that the head
// lacks, by type and list.
type departedIgnores map[string]*config.Resource

// formerSelf returns the base commit's block at the same address. Failing that,
// it is one with the same list that has left, as in a rename or a folder's move.
func formerSelf(p *Pass, dir string, r *config.Resource) *config.Resource {
	if old := p.Base.Module(dir).Resource(r.Addr); old != nil {
		return old
	}
	key := func(r *config.Resource) string { return r.Addr.Type + r.Lifecycle.FingerprintOf("ignore_changes") }
	return shared(p, func(p *Pass) departedIgnores {
		departed := departedIgnores{}
		for dir, old := range ignoringBlocks(p.Base) {
			if p.Head.Module(dir).Resource(old.Addr) == nil {
				departed[key(old)] = old
			}
		}
		return departed
	})[key(r)]
}
