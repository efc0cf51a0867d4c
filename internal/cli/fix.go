package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/patch"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

type fixCommand struct {
	inputs
	DryRun   bool     `xor:"print" help:"Print the edits as a diff, and write nothing."`
	Commands bool     `xor:"print,what" help:"Print \"state mv\" lines instead, for Terraform before 1.1."`
	Rule     []string `xor:"what" placeholder:"ID" help:"Also make the edits that these rules suggest, or \"all\"."`
	Tidy     bool     `xor:"what" help:"Instead, delete the blocks that every state has applied."`
}

func (*fixCommand) Help() string {
	return `Writes the moved, removed and import blocks that finish a refactoring, and corrects faulty ones.
It makes all of its edits or none. Exits 0 when it has written or had nothing to write.

Examples:

	planward fix --base-ref origin/main
	planward fix --dry-run plan.json
	planward fix --pair 'aws_eip.nat[0]=aws_eip.nat["a"]' plan.json
	planward fix app=app.json network=network.json
	planward fix --tidy app=app.json network=network.json`
}

func (cmd *fixCommand) Run(s *session) error {
	for _, id := range cmd.Rule {
		if id != patch.AllRules && rules.Lookup(id) == nil {
			return fmt.Errorf(`--rule: there is no rule %q; "planward rules" lists them`, id)
		}
	}
	if cmd.Tidy {
		return cmd.tidy(s)
	}
	c, r, err := s.analyze(&cmd.inputs)
	if err != nil {
		return err
	}
	defer c.close()
	if len(cmd.Plans) == 0 && c.base == nil {
		s.warnf("Neither a plan nor a base was given, so no move can be missed. " +
			"Give --base-ref HEAD for uncommitted edits.")
	}
	for _, n := range r.Notes {
		s.warnf("Note: %s", comment.Note(n))
	}
	for _, g := range r.Ambiguous {
		s.warnf("Not written: %s may have become %s. If so, say which became which with --pair FROM=TO.",
			report.List(g.From, 5), report.List(g.To, 5))
	}
	if cmd.Commands {
		return s.printf("%s", moves.Commands(r, config.NewRepo(c.head)))
	}

	for _, state := range r.States {
		// A guess at the place would put the blocks into another module.
		inState := func(m report.Move) bool { return m.StateID == state.StateID }
		if state.PlanOnly && c.hasSource && slices.ContainsFunc(r.Moves, inState) {
			return errors.New("nothing was written, because the plan's source was not found; " +
				"plan again, or give the repository with --head and the root as ROOT=PLAN")
		}
	}
	edits, deferred := patch.Select(r, cmd.Rule...)
	files, err := patch.Files(c.head, edits)
	if err != nil {
		return err
	}
	const next = "Plan again, and verify the pairing: a wrong one ties the state to another object."
	if err := cmd.finish(s, c.location, files, next); err != nil {
		return err
	}
	cmd.tellWhatIsLeft(s, r, deferred)
	return nil
}

// tellWhatIsLeft gives the steps that no edit makes, such as the order of two
// applies or the way to keep a password.
func (cmd *fixCommand) tellWhatIsLeft(s *session, r *report.Report, deferred []*report.Finding) {
	var optional []string
	written := map[report.Edit]bool{}
	for _, e := range r.Edits {
		written[e] = true
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		if f.Preexisting {
			continue
		}
		byHand := f.Severity == report.High && len(f.Snippets) > 0
		if byHand || f.Rule == "cross-state-move" {
			s.warnf("\n%s %s", f.Message, f.Advice)
			for _, snippet := range f.Snippets {
				s.warnf("\n%s\n%s", snippet.Title, strings.TrimSuffix(snippet.Code, "\n"))
			}
		}
		if f.Fix != nil && len(cmd.Rule) == 0 && !written[f.Fix.Edits[0]] {
			optional = append(optional, f.Rule)
		}
	}
	for _, f := range deferred {
		s.warnf("The edit of %s at %s overlaps another, so it was left for the next run.", f.Rule, f.Position())
	}
	if slices.Sort(optional); len(optional) > 0 {
		s.warnf("More edits are made on request, with --rule %s.", strings.Join(slices.Compact(optional), ","))
	}
}

func (cmd *fixCommand) tidy(s *session) error {
	if len(cmd.Plans) == 0 {
		return errors.New("--tidy needs the plan of every state, since only a plan shows that a block is spent")
	}
	progress := s.startProgress()
	c, input, err := s.load(&cmd.inputs, progress)
	progress.stop()
	if err != nil {
		return err
	}
	defer c.close()
	tidying, err := analysis.Tidy(s.ctx, input)
	if err != nil {
		return err
	}
	files, err := patch.Files(c.head, tidying.Edits)
	if err != nil {
		return err
	}
	for i, f := range files {
		files[i].Deleted = len(bytes.Trim(f.After, "\ufeff \t\r\n")) == 0
	}
	for _, n := range tidying.Kept {
		s.warnf("%s", comment.Note(n))
	}
	removed := report.Count(tidying.Spent, "spent block")
	return cmd.finish(s, c.location, files, fmt.Sprintf("Removed %s. Plan again: nothing should change.", removed))
}

// finish writes the files and then says what comes next, or prints their diff.
func (cmd *fixCommand) finish(s *session, at location, files []patch.File, next string) error {
	if len(files) == 0 {
		s.warnf("Nothing to write.")
		return nil
	}
	if cmd.DryRun {
		return s.printDiff(files)
	}
	var writes []write
	var done strings.Builder
	for _, f := range files {
		w, verb := write{at.onDisk(f.Path), append([]byte{}, f.After...)}, "Wrote"
		if f.Deleted {
			w.data, verb = nil, "Deleted"
		}
		writes = append(writes, w)
		fmt.Fprintln(&done, verb, f.Path)
	}
	if err := writeFiles(writes...); err != nil {
		return err
	}
	return s.printf("%s%s\n", done.String(), next)
}

// printDiff keeps the diff exact for "git apply", except on a terminal.
func (s *session) printDiff(files []patch.File) error {
	var diff strings.Builder
	for _, f := range files {
		diff.WriteString(f.Diff())
	}
	if isTerminal(s.Out) {
		return s.printf("%s", diff.String())
	}
	_, err := io.WriteString(s.Out, diff.String())
	return err
}
