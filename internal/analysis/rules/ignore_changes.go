package rules

import (
	"iter"

	"github.com/planward/planward/internal/analysis/fate/trace"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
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
			if old := baseBlockOf(p, dir, r); old == nil || !old.Lifecycle.IgnoreAll {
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

// removedIgnores are the base commit's blocks with ignore_changes that the head
// lacks, by type and list.
type removedIgnores map[string]*config.Resource

// baseBlockOf returns the base commit's block at the same address. Failing that,
// it is one with the same list that has left, as in a rename or a folder's move.
func baseBlockOf(p *Pass, dir string, r *config.Resource) *config.Resource {
	if old := p.Base.Module(dir).Resource(r.Addr); old != nil {
		return old
	}
	key := func(r *config.Resource) string { return r.Addr.Type + r.Lifecycle.FingerprintOf("ignore_changes") }
	return shared(p, func(p *Pass) removedIgnores {
		departed := removedIgnores{}
		for dir, old := range ignoringBlocks(p.Base) {
			if p.Head.Module(dir).Resource(old.Addr) == nil {
				departed[key(old)] = old
			}
		}
		return departed
	})[key(r)]
}
