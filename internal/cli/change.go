package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/source"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// inputs are the arguments that name a change.
type inputs struct {
	Head    string   `placeholder:"DIR" help:"The repository's top after the change (default: that of the git checkout, else the current folder)."`
	Base    string   `xor:"base" placeholder:"DIR" help:"The repository's top before the change."`
	BaseRef string   `xor:"base" placeholder:"REF" help:"The git ref that the change merges into. The change starts where the checkout left it."`
	Pair    []string `sep:"none" placeholder:"FROM=TO" help:"Say that a destroyed and a created object are one. May be repeated."`
	Unpair  []string `sep:"none" placeholder:"FROM=TO" help:"Say that they are not. May be repeated."`
	Plans   []string `arg:"" optional:"" sep:"none" name:"plan" help:"[ROOT[@NAME]=]PLAN: a saved plan, the JSON of \"terraform show -json\", a packed plan, a folder or archive of plans, or - for standard input."`
}

// args returns the arguments that name the same change again.
func (in *inputs) args() []string {
	var args []string
	add := func(flag string, values ...string) {
		for _, value := range values {
			if value != "" {
				args = append(args, flag, value)
			}
		}
	}
	add("--head", in.Head)
	add("--base", in.Base)
	add("--base-ref", in.BaseRef)
	add("--pair", in.Pair...)
	add("--unpair", in.Unpair...)
	return append(args, in.Plans...)
}

// A change is the two sides of a repository, open for reading.
type change struct {
	location
	head, base fs.FS // base may be nil
	tip        fs.FS // the base branch now; nil if that is base
	hasSource  bool  // the head has Terraform files
	settings   settings.Settings
	notes      []report.Note
	closers    []io.Closer
}

func (c *change) close() {
	for _, closer := range c.closers {
		closer.Close() // they were only read
	}
}

func (c *change) note(format string, args ...any) {
	c.notes = append(c.notes, report.Note{Message: report.Say(format, args...)})
}

// analyze reviews the change that in names. The caller closes the change.
func (s *session) analyze(in *inputs) (*change, *report.Report, error) {
	progress := s.startProgress()
	defer progress.stop()
	c, input, err := s.load(in, progress)
	if err != nil {
		return nil, nil, err
	}
	progress.set("Reviewing " + string(report.Count(len(input.States), "plan")))
	r, err := analysis.Run(s.ctx, input)
	if err != nil {
		c.close()
		return nil, nil, err
	}
	r.Notes = append(c.notes, r.Notes...)
	return c, r, nil
}

// load reads the change that in names. The caller closes the change.
func (s *session) load(in *inputs, progress *progress) (_ *change, input analysis.Input, err error) {
	if len(in.Plans) == 0 {
		paceForSource()
	}
	input.BaseRef = in.BaseRef
	if input.Pairs, err = parsePairs("--pair", in.Pair); err != nil {
		return nil, input, err
	}
	if input.Unpairs, err = parsePairs("--unpair", in.Unpair); err != nil {
		return nil, input, err
	}
	c := new(change)
	defer func() {
		if err != nil {
			c.close()
		}
	}()
	if err := s.open(c, in); err != nil {
		return nil, input, err
	}
	input.Head, input.Settings = config.NewRepo(c.head), c.settings
	input.Withheld = source.Withheld(s.ctx, c.top, os.Getenv("CI") != "")
	if in.Base != "" { // it may be a plain copy of the checkout, with the files that git ignores
		own, asInHead := source.Withheld(s.ctx, in.Base, false), source.Withheld(s.ctx, c.top, false)
		input.BaseWithheld = func(name string) bool { return own(name) || asInHead(name) }
	}
	input.Base, input.Tip = input.Head.Beside(c.base), input.Head.Beside(c.tip)

	if input.States, err = s.readPlans(in.Plans, c.location, progress); err != nil {
		return nil, input, err
	}
	input.Commits = s.plannedCommits(c.top, input)
	if c.hasSource = len(input.Head.Dirs()) > 0; len(input.States) == 0 && !c.hasSource && len(input.Base.Dirs()) == 0 {
		c.note("No plan was given, and %s holds no Terraform file.", c.top)
	}
	return c, input, nil
}

func (s *session) open(c *change, in *inputs) error {
	// A base folder that does not hold the current one is a copy of the current one alone.
	if c.location = s.locate(in.Head); in.Base != "" && !exists(filepath.Join(in.Base, c.within)) {
		c.location = location{top: ".", within: "."}
	}
	head, err := c.open(s)
	if err != nil {
		return err
	}
	c.head, c.closers = head, append(c.closers, head)
	var rulebook fs.FS // the side whose settings hold, if not the head
	switch {
	case in.Base != "":
		base, err := source.OpenFolder(s.ctx, in.Base)
		if err != nil {
			return fmt.Errorf("--base: %w", err)
		}
		c.base, rulebook, c.closers = base, base, append(c.closers, base)
	case in.BaseRef != "":
		base, err := openGitBase(s.ctx, c.top, in.BaseRef)
		if err != nil {
			return fmt.Errorf("--base-ref: %w", err)
		}
		c.base, rulebook, c.closers = base.forkFiles, base.tipFiles, append(c.closers, base)
		if base.tipFiles != base.forkFiles {
			c.tip = base.tipFiles
		}
		if !base.related {
			c.note("The checkout shares no history with %s, so it was compared with that commit itself. In a shallow "+
				"clone, fetch more history.", in.BaseRef)
		}
	}
	return c.loadSettings(rulebook)
}

// loadSettings takes the base's settings if there is a base, so that a change
// cannot excuse itself. The head's must be valid either way.
func (c *change) loadSettings(base fs.FS) (err error) {
	if c.settings, err = settings.Load(c.head, rules.IDs()); err != nil || base == nil {
		return err
	}
	c.settings, err = settings.Load(base, rules.IDs())
	if fault, ok := errors.AsType[*settings.Error](err); ok {
		c.note("The base's settings are faulty, so the defaults were used: %s", fault.Error())
		return nil
	}
	// A file that cannot be read has been reported by Load.
	before, _ := fs.ReadFile(base, settings.Path)
	if after, _ := fs.ReadFile(c.head, settings.Path); len(after) > 0 && !bytes.Equal(before, after) {
		c.note("%s differs from the base's. The base's settings hold until the change is merged.", settings.Path)
	}
	return err
}

// parsePairs reads FROM=TO values. A key may hold "=", so each one is tried.
func parsePairs(flag string, values []string) ([]report.Rename, error) {
	var pairs []report.Rename
	for _, value := range values {
		pair, err := parsePair(value)
		if err != nil {
			return nil, fmt.Errorf(`%s %s: %w; write it like %s 'aws_subnet.a[0]=aws_subnet.a["web"]'`, flag, value,
				err, flag)
		}
		if !slices.Contains(pairs, pair) {
			pairs = append(pairs, pair)
		}
	}
	return pairs, nil
}

func parsePair(value string) (report.Rename, error) {
	cause := errors.New(`there is no "="`)
	for i := range len(value) {
		if value[i] != '=' {
			continue
		}
		from, err := addr.ParseObject(strings.TrimSpace(value[:i]))
		if cause = err; err == nil {
			to, err := addr.ParseObject(strings.TrimSpace(value[i+1:]))
			return report.Rename{From: from, To: to}, err
		}
	}
	return report.Rename{}, cause
}
