package rules

import (
	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

// stateCommand spells a command for a state, to be run from the repository's top.
func stateCommand(s *State, args string) string {
	return moves.Command(s.Plan.Tool, s.Root, s.Head != nil && s.Head.Unit != nil) + " " + args
}

var moveStateConflict = &Rule{
	ID:       "move-state-conflict",
	Severity: report.High,
	Summary:  "States that share code need different moved blocks",
	Doc: Doc{
		Why: "A `moved` block holds in every state of its root, and takes no condition. If index 0 is `\"a\"` in one " +
			"workspace and `\"b\"` in another, the block that saves one object binds the other to the wrong " +
			"configuration, or makes that plan fail. No block is offered.",
		Example: "# dev has [\"a\", \"b\"], and prod has [\"b\", \"a\"].\nresource \"aws_subnet\" \"zone\" {\n" +
			"  for_each = toset(var.zones) # was count\n}",
		Remedy: "Choose keys that mean the same in every state, or move each state's objects with `state mv` before " +
			"applying it.",
	},
	Run: func(p *Pass) {
		for c := range p.Causes(fate.MoveConflict) {
			l := c.Move
			s, from, to := c.State, l.Want.From(), l.Want.To
			f := report.Finding{
				Place: s.PlaceOf(to), Cause: s.Root + " " + to.Block().String(),
				Message: report.Say("%s belongs at %s in %s, but a block that says so would also hold in %s, where %s.",
					from, to, s.StateID, l.Want.Conflict.With, conflictText(l.Want.Conflict)),
				Advice: report.Say("No block suits both. Choose keys that mean the same in every state, or move " +
					"each state's objects with `state mv` before its apply."),
			}
			if len(l.Crossed) > 0 {
				f.Place = config.Place(l.Crossed[0].DefRange)
			} else if l.Mistake != nil && l.Mistake.Block != nil {
				f.Place = config.Place(l.Mistake.Block.DefRange)
			}
			p.Explain(c, f)
		}
	},
}

func conflictText(c *moves.Conflict) report.Text {
	switch {
	case c.Declared:
		return report.Say("%s is still declared and the plan would fail", c.From)
	case c.SameTarget:
		return report.Say("it is %s that belongs there", c.From)
	case !c.To.IsZero():
		return report.Say("%s belongs at %s", c.From, c.To)
	}
	return report.Say("%s is another object", c.From)
}

// largeMigration is the number of objects from which changing their addresses
// back by hand is no longer a way back.
const largeMigration = 10

var stateBackup = &Rule{
	ID:       "state-backup",
	Severity: report.Low,
	Summary:  "A migration is large enough to back up the state first",
	Doc: Doc{
		Why: "Moves, imports and removals rewrite the state when they are applied, and reverting the commit does not " +
			"undo them: the old code then plans to destroy what was moved. The rule fires from ten such objects in " +
			"one state, counting the moves that planward suggests.",
		Example: "moved {\n  from = module.network # of forty objects\n  to   = module.vpc\n}",
		Remedy: "Save the state with `state pull` before the apply. If the apply changed no real object, reverting " +
			"the commit and `state push -force` of that file is the way back; otherwise write the blocks in reverse.",
	},
	Run: func(p *Pass) {
		suggested := map[*State]int{}
		for _, l := range p.Fates.Moves {
			if l.Offered() && !l.Object.Moved() {
				suggested[l.State()]++
			}
		}
		for _, s := range p.States {
			planned := s.Plan.Counts()
			n := suggested[s] + planned.Move + planned.Import + planned.Forget
			if n < largeMigration {
				continue
			}
			const file = "before-migration.tfstate"
			p.Report(report.Finding{
				StateID: s.StateID, Cause: s.Root,
				Message: report.Say("This migration moves, imports or removes %s in the state of %s, which reverting "+
					"the commit will not undo.", report.Count(n, "object"), s.StateID),
				Advice: report.Say("Save the state before the apply, and keep the file private."),
				Snippets: []report.Snippet{
					{
						Title:    report.Say("Before the apply"),
						Language: "sh", Code: stateCommand(s, "state pull") + " > " + file + "\n",
					},
					{
						Title:    report.Say("The way back, with the commit reverted, if no real object has changed"),
						Language: "sh", Code: stateCommand(s, "state push -force -") + " < " + file + "\n",
					},
				},
			})
		}
	},
}
