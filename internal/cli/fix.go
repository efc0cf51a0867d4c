package cli

import (
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/patch"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

type fixCommand struct {
	inputs
	DryRun   bool `xor:"print" help:"Print the edits as a diff, and write nothing."`
	Commands bool `xor:"print" help:"Print \"terraform state mv\" lines in place of blocks, for Terraform before 1.1."`
}

func (*fixCommand) Help() string {
	return `Adds the missing moved blocks and corrects mistyped or crossed ones. Exits 0 when it has written or had nothing to write.

Examples:

	planward fix --dry-run plan.json
	planward fix plan.json
	planward fix --pair 'aws_eip.nat[0]=aws_eip.nat["a"]' plan.json`
}

func (cmd *fixCommand) Run(s *session) error {
	if len(cmd.Plans) == 0 {
		s.warnf("No plan was given. Missing moves show only in a plan.")
	}
	c, r, err := s.analyze(&cmd.inputs)
	if err != nil {
		return err
	}
	defer c.close()
	for _, n := range r.Notes {
		s.warnf("Note: %s", comment.Note(n))
	}
	for _, g := range r.Ambiguous {
		s.warnf("Too alike to pair: %s with %s. Say which became which with --pair FROM=TO.", report.List(g.From, 5), report.List(g.To, 5))
	}
	if cmd.Commands {
		return s.printf("%s", moves.Commands(r, config.NewRepo(c.head)))
	}

	for _, state := range r.States {
		// A guess at the place would put the blocks into another module.
		if state.PlanOnly && c.hasSource && slices.ContainsFunc(r.Moves, func(m report.Move) bool { return m.StateID == state.StateID }) {
			return errors.New(`nothing was written, because the plan's source was not found; plan again, or give the repository with --head and the root as ROOT=PLAN`)
		}
	}
	files, err := patch.Files(c.head, r.Edits)
	switch {
	case err != nil:
		return err
	case len(files) == 0:
		s.warnf("Nothing to write.")
		return nil
	case cmd.DryRun:
		return s.printDiff(files)
	}
	return cmd.write(s, c.location, files)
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

func (cmd *fixCommand) write(s *session, at location, files []patch.File) error {
	var (
		writes []write
		done   strings.Builder
	)
	for _, f := range files {
		writes = append(writes, write{at.onDisk(f.Path), f.After})
		done.WriteString("Wrote " + f.Path + "\n")
	}
	if err := writeFiles(writes...); err != nil {
		return err
	}
	return s.printf("%sPlan again, and verify the pairing: a wrong one ties the state to another object.\n", done.String())
}
