package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/source"
	"github.com/planward/planward/internal/terraform/config"
)

type doctorCommand struct {
	Head    string `default:"." placeholder:"DIR" help:"The repository's top (default: the current folder)."`
	BaseRef string `placeholder:"REF" help:"The git ref that the change merges into (default: the default branch)."`
}

func (*doctorCommand) Help() string {
	return `Says which states the checkout's change needs a plan for, and what in the workflows or settings would keep a plan from arriving. Exits 2 if it finds a problem.

Examples:

	planward doctor
	planward doctor --base-ref origin/release`
}

// A checkup is what doctor has found so far.
type checkup struct {
	repo     *config.Repo
	settings settings.Settings
	states   []settings.Listed
	expected []layout.Expectation
	changed  []string

	lines  []string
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
	if !slices.Contains(c.lines, line) { // the jobs of a matrix share their faults
		c.lines = append(c.lines, line)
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
	folder, err := source.OpenFolder(s.ctx, cmd.Head)
	if err != nil {
		return fmt.Errorf("--head: %w", err)
	}
	defer folder.Close()
	c := &checkup{repo: config.NewRepo(folder), counts: map[grade]int{}}
	if err := c.checkSettings(); err != nil {
		return err
	}
	if err := cmd.checkChange(s, c); err != nil {
		return err
	}
	c.checkWorkflows()

	if c.counts[problem] > 0 {
		s.status = exitFindings
	}
	return s.printf("%s\n\n%s, %s.\n", strings.Join(c.lines, "\n"), report.Count(c.counts[problem], "problem"), report.Count(c.counts[warning], "warning"))
}

func (c *checkup) checkSettings() (err error) {
	file := report.Place{File: settings.Path}
	c.settings, err = settings.Load(c.repo.FS, rules.IDs())
	switch fault, faulty := errors.AsType[*settings.Error](err); {
	case faulty:
		c.problem(report.Place{File: settings.Path, Line: fault.Line}, "%s. The rest is checked with the defaults.", report.Prose(fault.Message))
	case err != nil:
		return err
	case c.repo.Exists(settings.Path):
		c.ok("%s is valid.", settings.Path)
	default:
		c.ok("There is no %s, so the defaults hold.", settings.Path)
	}
	if c.settings.Advisory() {
		c.warn(file, "The mode is advisory, so the check never fails.")
	}

	roots := c.repo.Roots()
	plannable := func(root string) bool { return c.repo.Module(root) != nil || c.repo.Unit(root) != nil }
	for _, state := range c.settings.States {
		if !slices.ContainsFunc(state.Root.Select(roots), plannable) {
			c.problem(file, "The state %s names no root module, so no plan is ever expected for it.", state.Root)
		}
	}
	c.states = slices.DeleteFunc(c.settings.Listed(roots), func(s settings.Listed) bool { return !plannable(s.Root) })
	unlisted := slices.DeleteFunc(slices.Clone(roots), func(root string) bool {
		return c.settings.Ignores(root) || slices.ContainsFunc(c.states, func(s settings.Listed) bool { return s.Root == root })
	})
	if len(unlisted) > 0 {
		c.warn(file, "No plan is expected for %s. Add each to `states`, or to `ignore`.", report.List(unlisted, 10))
	}
	if len(c.states) == 0 {
		c.warn(report.Place{}, "There is no root module, so only files are reviewed.")
	} else {
		c.ok("%s: %s.", report.Count(len(c.states), "state"), report.List(c.states, 20))
	}
	return nil
}

// defaultBranches are tried in turn when no base is given.
var defaultBranches = []string{"origin/HEAD", "origin/main", "origin/master", "main", "master"}

// checkChange lists the plans that the App would wait for.
func (cmd *doctorCommand) checkChange(s *session, c *checkup) error {
	refs := defaultBranches
	if cmd.BaseRef != "" {
		refs = []string{cmd.BaseRef}
	}
	var (
		base *gitBase
		err  error
	)
	for _, ref := range refs {
		if base, err = openGitBase(s.ctx, cmd.Head, ref); err == nil {
			break
		}
	}
	switch {
	case err != nil && cmd.BaseRef != "":
		return fmt.Errorf("--base-ref: %w", err)
	case err != nil:
		c.warn(report.Place{}, "There is no default branch to compare with. Give `--base-ref` to see which plans a change needs.")
		return nil
	}
	defer base.Close()
	if c.changed, err = base.Changed(s.ctx, base.fork); err != nil {
		return err
	}
	rulebook, err := settings.Load(base.tipFiles, rules.IDs())
	if err != nil {
		c.warn(report.Place{}, "The settings of %s are faulty: %s", base.ref, err.Error())
	}
	if slices.Contains(c.changed, settings.Path) {
		c.warn(report.Place{File: settings.Path}, "The App goes by the settings of %s until this edit is merged.", base.ref)
	}
	change := layout.Change{Head: c.repo, Base: config.NewRepo(base.forkFiles), Files: c.changed, Settings: rulebook}
	c.expected = change.Expected(change.Layout())
	if len(c.expected) == 0 {
		c.ok("The change from %s needs no plan.", base.ref)
	}
	for _, e := range c.expected {
		c.ok("The change from %s needs a plan for %s, because of %s.", base.ref, e.StateID, report.List(e.Files, 3))
	}
	return nil
}
