package rules

import (
	"slices"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var indexShift = &Rule{
	ID:       "index-shift",
	Severity: report.High,
	Summary:  "Elements of a counted list change places",
	Doc: Doc{
		Why: "With `count`, an object is known by its position. Insert or remove an element anywhere but at the end, " +
			"or reorder the list, and every later object is changed or replaced to become its neighbour, while the " +
			"one that is destroyed is the last, not the one that left. A `moved` block cannot help, since an index " +
			"that is still in use cannot be moved.",
		Example: "resource \"aws_iam_user\" \"member\" {\n  count = length(var.names) # a name left the middle\n" +
			"  name  = var.names[count.index]\n}",
		Remedy: "Rewrite the block with `for_each`, and move each old index to its key, as the finding shows. " +
			"`planward fix` does so where it can also update all that refers to the block.",
	},
	Run: func(p *Pass) {
		rewritten := map[string]bool{}
		for c := range p.Causes(fate.IndexShift) {
			s, shift, name := c.State, c.Shift, c.Shift.Block.Block().String()
			f := report.Finding{
				Address: shift.Block.String(), Cause: s.Root + " " + name,
				Message: indexShiftMessage(c.State, shift, shift.Disturbed()),
				Advice: report.Say("Indexes cannot be moved in place. Switch to `for_each`, move each index to its "+
					"key, and update what refers to %s by index.", name),
			}
			if b := p.Fates.Replayed(s).Declaration(shift.Block); b != nil {
				f.Place, f.Cause = config.Place(b.RangeOf("count")), blockCause(b)
				if b.Attr("for_each") != nil {
					f.Advice = report.Say("The block has switched to `for_each` since this plan was made. Plan again.")
					rewritten[s.String()+f.Cause] = true
				}
			}
			// Every instance of a module has the same code, and one rewrite shows the way.
			if key := s.String() + f.Cause; !rewritten[key] {
				rewritten[key] = true
				rewrite := shift.Rewrite(p.Fates.Repository)
				title := report.Say("After switching to `for_each`, move each index to its key")
				if rewrite.Complete {
					title = report.Say("With `for_each`")
				}
				if f.Fix = fixOf(report.Say("Switch to `for_each`"), rewrite.Edits); f.Fix != nil {
					f.Fix.Automatic = true
					f.Advice = report.Say("Indexes cannot be moved in place. Switch to `for_each`, and move each " +
						"index to its key.")
				} else {
					f.Snippets = []report.Snippet{{Title: title, Language: "hcl", Code: rewrite.HCL}}
				}
			}
			p.Explain(c, f)
		}
	},
}

func indexShiftMessage(s *State, shift *fate.Shift, objects []*plan.Change) report.Text {
	var blocks []addr.Endpoint
	for _, member := range shift.Members() {
		blocks = append(blocks, member.Block)
	}
	what := report.Prose("change places")
	switch {
	case shift.After < shift.Before:
		what = "close up after a removal"
	case shift.After > shift.Before:
		what = "make room for an insertion"
	}
	updated := report.Prose("changed in place")
	if s.FromSource() {
		updated = "changed or replaced" // only a plan tells which
	}
	var effects []report.Prose
	for _, effect := range []struct {
		word report.Prose
		is   func(plan.Action) bool
	}{
		{"replaced", plan.Action.Replaces},
		{updated, func(a plan.Action) bool { return a == plan.Update }},
		{"destroyed", func(a plan.Action) bool { return a == plan.Delete }},
	} {
		hit := slices.DeleteFunc(slices.Clone(objects), func(c *plan.Change) bool { return !effect.is(c.Action) })
		if len(hit) > 0 {
			effects = append(effects, report.Count(len(hit), "object")+" "+effect.word)
		}
	}
	return report.Say("The elements of %s %s, so objects take their neighbours' values: %s.", report.List(blocks, 3),
		what, report.List(effects, 3))
}
