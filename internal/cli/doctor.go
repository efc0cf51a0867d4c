package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/config"
)

type doctorCommand struct {
	headFlag
	BaseRef string `placeholder:"REF" help:"The git ref that the change merges into (default: the default branch)."`
}

func (*doctorCommand) Help() string {
	return `Says which states the checkout's change needs a plan for, and what in the workflows or ` +
		`settings would keep a plan from arriving. Exits 2 if it finds a problem.

Examples:

	planward doctor
	planward doctor --base-ref origin/release`
}

// A checkup is what doctor has found so far.
type checkup struct {
	*layout.Layout
	settings  settings.Settings
	expected  []layout.Expectation
	changed   []string
	misplaced map[*pipeline.Job]bool // they pack another folder than they plan

	lines  []string
	said   map[string]bool
	counts map[grade]int
}

// A grade says how much a line of a checkup matters.
type grade string

const (
	fine    grade = "ok"
	warning grade = "warning"
	problem grade = "problem"
)

func (c *checkup) add(g grade, at report.Place, message report.Text) {
	line := fmt.Sprintf("%-8s %s", g, comment.Note(report.Note{Place: at, Message: message}))
	if !c.said[line] { // the jobs of a matrix share their faults
		c.lines, c.said[line] = append(c.lines, line), true
		c.counts[g]++
	}
}

func (c *checkup) ok(format string, args ...any) {
	c.add(fine, report.Place{}, report.Say(format, args...))
}

func (c *checkup) warn(at report.Place, format string, args ...any) {
	c.add(warning, at, report.Say(format, args...))
}

func (c *checkup) problem(at report.Place, format string, args ...any) {
	c.add(problem, at, report.Say(format, args...))
}

func (cmd *doctorCommand) Run(s *session) error {
	at := s.locate(cmd.Head)
	folder, err := at.open(s)
	if err != nil {
		return err
	}
	defer folder.Close()
	c := &checkup{misplaced: map[*pipeline.Job]bool{}, said: map[string]bool{}, counts: map[grade]int{}}
	repo := config.NewRepo(folder)
	if err := c.checkSettings(repo); err != nil {
		return err
	}
	c.Layout = layout.Read(repo, c.settings)
	c.checkStates()
	if err := c.checkChange(s, at, cmd.BaseRef); err != nil {
		return err
	}
	c.checkWorkflows()
	c.checkReviewers()

	if c.counts[problem] > 0 {
		s.status = exitFindings
	}
	return s.printf("%s\n\n%s, %s.\n", strings.Join(c.lines, "\n"),
		report.Count(c.counts[problem], "problem"), report.Count(c.counts[warning], "warning"))
}

func (c *checkup) checkSettings(repo *config.Repo) (err error) {
	c.settings, err = settings.Load(repo.FS, rules.IDs())
	switch fault, faulty := errors.AsType[*settings.Error](err); {
	case faulty:
		c.problem(report.Place{File: settings.Path, Line: fault.Line},
			"%s. The rest is checked with the defaults.", report.Prose(fault.Message))
	case err != nil:
		return err
	case repo.Exists(settings.Path):
		c.ok("%s is valid.", settings.Path)
	default:
		c.ok("There is no %s, so the defaults hold.", settings.Path)
	}
	if c.settings.Advisory() {
		c.warn(report.Place{File: settings.Path}, "The mode is advisory, so the check never fails.")
	}
	return nil
}

// checkStates lists the states, and says where the settings miss one or a state's inputs cannot be told.
func (c *checkup) checkStates() {
	file, roots := report.Place{File: settings.Path}, c.Repo.Roots()
	for _, state := range c.settings.States {
		plannable := func(root string) bool { return layout.Plannable(c.Repo, root) }
		if !slices.ContainsFunc(state.Root.Select(roots), plannable) {
			c.problem(file, "The state %s names no root module, so no plan is ever expected for it.", state.Root)
		}
	}
	unlisted := slices.DeleteFunc(slices.Clone(roots), func(root string) bool {
		return len(c.settings.States) == 0 || c.settings.Ignores(root) || len(c.StatesOf(root)) > 0
	})
	if len(unlisted) > 0 {
		c.warn(file, "No plan is expected for %s. Add each to `states`, or to `ignore`.", report.List(unlisted, 10))
	}
	if len(c.States) == 0 {
		c.ok("There is no state, so only source is reviewed.")
		return
	}
	c.ok("%s: %s.", report.Count(len(c.States), "state"), report.List(c.IDs(), 20))
	for _, state := range c.States {
		for _, n := range c.Inputs(state).Widened {
			c.warn(n.Place, "%s So a change to nearly any file counts for %s.", n.Message, state.Root)
		}
	}
}

// defaultBranches are tried in turn when no base is given.
var defaultBranches = []string{"origin/HEAD", "origin/main", "origin/master", "main", "master"}

// checkChange lists the plans that the check would wait for.
func (c *checkup) checkChange(s *session, at location, baseRef string) error {
	refs := defaultBranches
	if baseRef != "" {
		refs = []string{baseRef}
	}
	var (
		base *gitBase
		err  error
	)
	for _, ref := range refs {
		if base, err = openGitBase(s.ctx, at.top, ref); err == nil {
			break
		}
	}
	switch {
	case err != nil && baseRef != "":
		return fmt.Errorf("--base-ref: %w", err)
	case err != nil:
		c.warn(report.Place{},
			"There is no default branch to compare with. Give `--base-ref` to see which plans a change needs.")
		return nil
	}
	defer base.Close()
	change, err := base.change(s.ctx, layout.Change{Head: c.Repo})
	if err != nil {
		return err
	}
	if change.Settings, err = settings.Load(base.tipFiles, rules.IDs()); err != nil {
		c.warn(report.Place{}, "The settings of %s are faulty: %s", base.ref, err.Error())
	}
	if slices.Contains(change.Files, settings.Path) {
		c.warn(report.Place{File: settings.Path}, "The review goes by the settings of %s until this edit is merged.",
			base.ref)
	}
	l := change.Layout()
	c.changed, c.expected = change.Files, change.Expected(l)
	if len(c.expected) == 0 {
		c.ok("The change from %s needs no plan.", base.ref)
	}
	for _, e := range c.expected {
		c.ok("Because of %s, the change from %s needs a plan for %s.", report.List(e.Files, 3), base.ref, e.StateID)
		if l.State(e.StateID) == nil {
			c.problem(report.Place{},
				"No job uploads the plan of %s for a pull request, so this change would fail with `plan-missing`. "+
					"Add it to the plan job's matrix.", e.StateID)
		}
	}
	return nil
}
