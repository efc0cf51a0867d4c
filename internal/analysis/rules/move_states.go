package rules

import (
	"path"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

var crossStateMove = &Rule{
	ID:       "cross-state-move",
	Severity: report.High,
	Summary:  "An object is destroyed in one root and created or imported in another",
	Doc: Doc{
		Why: "A `moved` block works within one state. When code goes to another root, the old root destroys the real object, " +
			"whether the new root creates a copy or has just imported it. Both plans must be in the review for this to be seen.",
		Example: "# Deleted from platform/ and added to app/:\nresource \"aws_s3_bucket\" \"assets\" {\n  bucket = \"acme-assets\"\n}",
		Remedy: "In the old root add a `removed` block with `destroy = false`, and in the new root an `import` block. Apply the new root first, " +
			"so that the object is never unmanaged, and then the old one.",
	},
	Run: func(p *Pass) {
		for c := range p.Causes(fate.ChangedRoot) {
			if c.Change.Action == plan.Forget {
				p.Explain(c, missingImportFinding(c.Handover))
			} else {
				p.explainLoss(c, crossStateFinding(p, c.State, c.Handover))
			}
		}
	},
}

// missingImportFinding is for a split that has its removed block and lacks its import.
func missingImportFinding(h *fate.Handover) report.Finding {
	return report.Finding{
		Cause: h.From.Root + " " + h.Old.Addr.String(), Place: h.To.PlaceOf(h.New.Addr),
		Message: report.Say("%s leaves the state of %s, but %s does not import it: it creates %s anew. "+
			"The apply will fail on the name, or leave the old object unmanaged beside an empty one.",
			h.Old.Addr, h.From.StateID, h.To.StateID, h.New.Addr),
		Advice: report.Say("Add the `import` block. Apply %s first, then %s.", h.To.StateID, h.From.StateID),
		Snippets: []report.Snippet{{
			Title: report.Say("In %s", h.To.Root), Language: "hcl", Code: importBlock(h.From.State, h.Old, h.New.Addr),
		}},
	}
}

func crossStateFinding(p *Pass, s *State, h *fate.Handover) report.Finding {
	old, heir := h.Old.Addr, h.New.Addr
	f := report.Finding{
		Cause:   s.Root + " " + old.String(),
		Message: report.Say("%s will be destroyed in %s, while %s creates what looks like the same object as %s.", old, h.From.StateID, h.To.StateID, heir),
		Advice:  report.Say("Add the `removed` and `import` blocks. Apply %s first, then %s.", h.To.StateID, h.From.StateID),
	}
	if h.New.Importing != nil {
		f.Message = report.Say("%s will be destroyed in %s, though %s imports the same object as %s.", old, h.From.StateID, h.To.StateID, heir)
		f.Advice = report.Say("Add the `removed` block. Apply %s first, then %s.", h.To.StateID, h.From.StateID)
	}
	release, alone := h.Release()
	f.Snippets = []report.Snippet{{Title: report.Say("In %s", h.From.Root), Language: "hcl", Code: release}}
	if moves.Before(s.Plan, "1.7") {
		f.Snippets[0].Language, f.Snippets[0].Code = "sh", stateCommand(s, "state rm "+moves.ShellQuote(old.String()))+"\n"
		f.Advice = report.Say("Version %s has no `removed` block. Import the object in %s first, then take it out of %s.", s.Plan.Version, h.To.StateID, h.From.StateID)
	}
	adopt := importBlock(s, h.Old, heir)
	if h.New.Importing == nil {
		f.Snippets = append(f.Snippets, report.Snippet{Title: report.Say("In %s", h.To.Root), Language: "hcl", Code: adopt})
	}

	from, to := s.Head.Module(addr.Module{}), h.To.Head.Module(addr.Module{})
	if from == nil || to == nil {
		return f
	}
	file := path.Join(from.Dir, "removed.tf")
	if was := s.Base.Resource(old.Resource); was != nil && path.Dir(was.File.Path) == from.Dir && !was.File.JSON && p.Head.Exists(was.File.Path) {
		file = was.File.Path
	}
	estate := p.Fates.Estate
	edits := estate.Add(release, nil, file)
	if len(edits) == 0 {
		return f
	}
	f.Place = report.Place{File: file, Line: max(edits[0].Line-1, 1)}
	// An edit must be whole, and right for every state that loads the code.
	_, hasID := s.Shown(h.Old, "id")
	if !alone || f.Snippets[0].Language != "hcl" || !estate.UsedOnce(from.Dir) || h.New.Importing == nil && (!hasID || !estate.UsedOnce(to.Dir)) {
		return f
	}
	if h.New.Importing == nil {
		near := h.To.Declaration(addr.Endpoint{Instance: heir})
		if !heir.Module.IsRoot() {
			near = nil
		}
		more := estate.Add(adopt, near, path.Join(to.Dir, "imports.tf"))
		if len(more) == 0 {
			return f
		}
		edits = append(edits, more...)
	}
	f.Fix, f.Snippets = fixOf(report.Say("Hand the object over"), edits), nil
	return f
}

// stateCommand spells a command for a state, to be run from the repository's top.
func stateCommand(s *State, args string) string {
	return moves.Command(s.Plan.Tool, s.Root, s.Head != nil && s.Head.Unit != nil) + " " + args
}

var moveStateConflict = &Rule{
	ID:       "move-state-conflict",
	Severity: report.High,
	Summary:  "States that share code need different moved blocks",
	Doc: Doc{
		Why: "A `moved` block holds in every state of its root, and takes no condition. If index 0 is `\"a\"` in one workspace and `\"b\"` in another, " +
			"the block that saves one object binds the other to the wrong configuration, or makes that plan fail. No block is offered.",
		Example: "# dev has [\"a\", \"b\"], and prod has [\"b\", \"a\"].\nresource \"aws_subnet\" \"zone\" {\n  for_each = toset(var.zones) # was count\n}",
		Remedy:  "Choose keys that mean the same in every state, or move each state's objects with `state mv` before applying it.",
	},
	Run: func(p *Pass) {
		for c := range p.Causes(fate.MoveConflict) {
			l := c.Move
			s, from, to := c.State, l.Want.From(), l.Want.To
			f := report.Finding{
				Place: s.PlaceOf(to), Cause: s.Root + " " + to.Block().String(),
				Message: report.Say("%s belongs at %s in %s, but a block that says so would also hold in %s, where %s.", from, to, s.StateID, l.Want.Conflict.With, conflictText(l.Want.Conflict)),
				Advice:  report.Say("No block suits both. Choose keys that mean the same in every state, or move each state's objects with `state mv` before its apply."),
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
		Why: "Moves, imports and removals rewrite the state when they are applied, and reverting the commit does not undo them: the old code then " +
			"plans to destroy what was moved. The rule fires from ten such objects in one state, counting the moves that planward suggests.",
		Example: "moved {\n  from = module.network # of forty objects\n  to   = module.vpc\n}",
		Remedy: "Save the state with `state pull` before the apply. If the apply changed no real object, reverting the commit and " +
			"`state push -force` of that file is the way back; otherwise write the blocks in reverse.",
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
				Message: report.Say("This migration moves, imports or removes %s in the state of %s, which reverting the commit will not undo.", report.Count(n, "object"), s.StateID),
				Advice:  report.Say("Save the state before the apply, and keep the file private."),
				Snippets: []report.Snippet{
					{Title: report.Say("Before the apply"), Language: "sh", Code: stateCommand(s, "state pull") + " > " + file + "\n"},
					{Title: report.Say("The way back, with the commit reverted, if no real object has changed"), Language: "sh", Code: stateCommand(s, "state push -force -") + " < " + file + "\n"},
				},
			})
		}
	},
}
