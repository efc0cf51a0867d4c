package cli

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/config"
)

// maxMatrix is the most jobs that GitHub makes from one matrix.
const maxMatrix = 256

type matrixCommand struct {
	headFlag
	BaseRef string   `placeholder:"REF" help:"The git ref that the change merges into. Without it, every state is listed."`
	State   []string `sep:"none" placeholder:"ROOT@NAME" help:"A workspace that the repository does not name elsewhere. May be repeated."`
	Part    string   `default:"1/1" placeholder:"I/N" help:"List only the I-th of N equal parts, for more states than one matrix takes."`
}

func (*matrixCommand) Help() string {
	return `Prints, as one line of JSON, the states that the checkout's change needs a plan for, with the program, ` +
		`release and arguments of each. A workflow gives that to a job's matrix as its "include".

Examples:

	planward matrix --base-ref origin/main
	planward matrix --base-ref origin/main --state tenants@eu --part 1/2`
}

func (cmd *matrixCommand) Run(s *session) error {
	var part, parts int
	if _, err := fmt.Sscanf(cmd.Part, "%d/%d", &part, &parts); err != nil || part < 1 || part > parts {
		return fmt.Errorf("--part %s: write it like 1/2", cmd.Part)
	}
	at := s.locate(cmd.Head)
	folder, err := at.open(s)
	if err != nil {
		return err
	}
	defer folder.Close()
	change := layout.Change{Head: config.NewRepo(folder)}
	for _, text := range cmd.State {
		root, name := settings.SplitState(text)
		change.States = append(change.States, report.StateID{Root: root, Workspace: name})
	}
	l, states, err := cmd.affected(s, at, change)
	if err != nil {
		return err
	}
	s.warnOfUnread(l)
	states = states[len(states)*(part-1)/parts : len(states)*part/parts]
	if len(states) > maxMatrix {
		return fmt.Errorf("%d states need a plan, and GitHub's limit is %d for one matrix; delete %s and run "+
			`"planward init" again, which splits them with --part`, len(states), maxMatrix, workflowPath)
	}
	entries := make([]layout.Entry, len(states))
	for i, state := range states {
		entries[i] = l.Matrix(state)
	}
	return json.NewEncoder(s.Out).Encode(entries)
}

// warnOfUnread names the files of CI that could not be read, whose states are therefore missing.
func (s *session) warnOfUnread(l *layout.Layout) {
	for _, n := range l.Workflows.Notes {
		s.warnf("Note: %s", comment.Note(n))
	}
}

// affected returns the states that the review will expect a plan of.
func (cmd *matrixCommand) affected(s *session, at location, c layout.Change) (*layout.Layout, []*layout.State, error) {
	var err error
	if cmd.BaseRef == "" {
		if c.Settings, err = settings.Load(c.Head.FS, rules.IDs()); err != nil {
			return nil, nil, err
		}
		l := c.Layout()
		return l, l.States, nil
	}
	base, err := openGitBase(s.ctx, at.top, cmd.BaseRef)
	if err != nil {
		return nil, nil, fmt.Errorf("--base-ref: %w", err)
	}
	defer base.Close()
	if c.Settings, err = settings.Load(base.tipFiles, rules.IDs()); err != nil {
		s.warnf("The settings of %s are faulty, so the defaults were used: %s", base.ref, err)
	}
	if c, err = base.change(s.ctx, c); err != nil {
		return nil, nil, err
	}
	l := c.Layout()
	expected := c.Expected(l)
	// The checkout may be a test merge, while the review compares the head with where that left the base.
	if own, ok := base.mergedChange(s.ctx, c); ok {
		expected = append(expected, own.Expected(own.Layout())...)
	}
	wanted := map[report.StateID]bool{}
	for _, e := range expected {
		wanted[e.StateID] = true
	}
	states := slices.DeleteFunc(slices.Clone(l.States), func(state *layout.State) bool {
		return !wanted[state.StateID]
	})
	return l, states, nil
}
