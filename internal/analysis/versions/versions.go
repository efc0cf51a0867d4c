// Package versions lists the versions that each root of a repository uses,
// of the CLI, of providers and of modules, and how a change bumps them.
//
// It joins what is scattered over configuration, lock files, version files,
// workflows and plans. A version counts as bumped only when the two sides
// cannot be running the same one, so widening a range is no upgrade.
package versions

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/inputs"
	"github.com/planward/planward/internal/terraform/lock"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/terraform/version"
)

// A Change is both sides of a pull request. A side that is not at hand is empty.
type Change struct {
	Head, Base *Side
	Bumps      []Bump // by root

	onlyVersions map[*Root]bool
	// These serve [Change.OnlyVersions], and are made when it first needs them.
	tracer *inputs.Tracer
	paths  []string // of both sides, sorted
}

// A Side is one commit.
type Side struct {
	Repo *config.Repo
	// Roots are applied. Published are the modules that no root calls, which
	// the repository publishes. Examples and test fixtures are neither.
	Roots, Published []*Root
	Workflows        *pipeline.Set
	Notes            []report.Note

	byDir        map[string]*Root
	locks        lock.Parser // shared by both sides
	rejectedPins map[Pin]bool
}

// Root returns the root in dir, or nil.
func (s *Side) Root(dir string) *Root { return s.byDir[dir] }

// A Root is a module with everything that it calls.
type Root struct {
	Dir       string
	Tree      *config.Tree
	Published bool
	// Tool is the program that runs it. Unless ToolKnown, that is a guess from its files.
	Tool      plan.Tool
	ToolKnown bool
	Lock      *lock.File // nil if there is none
	Pins      []Pin
	Commands  []*pipeline.Command // that workflows run in Dir
	// Plans were made at the head commit. At the base they only tell of the
	// state, and of downloaded modules whose call is unchanged.
	Plans []*plan.Plan

	planned *config.Tree // what Plans were made from
	guess   plan.Tool    // Tool before the plans had their say
	needs   []*RequiredProvider
}

// Read takes stock of a change. The plans are by root, and fit the head commit.
func Read(head, base *config.Repo, plans map[string][]*plan.Plan) *Change {
	c := &Change{Head: read(head, base, plans, nil), onlyVersions: map[*Root]bool{}}
	c.Base = read(base, head, plans, c.Head)
	for _, now := range c.Head.Roots {
		if was := c.Base.Root(now.Dir); was != nil && !was.Tree.Partial && !now.Tree.Partial {
			bumps := slices.Concat(coreBumps(was, now), providerBumps(was, now), moduleBumps(was, now))
			c.Bumps = append(c.Bumps, bumps...)
		}
	}
	return c
}

func read(repo, other *config.Repo, plans map[string][]*plan.Plan, head *Side) *Side {
	s := &Side{
		Repo: repo, Workflows: &pipeline.Set{},
		byDir: map[string]*Root{}, locks: lock.Parser{}, rejectedPins: map[Pin]bool{},
	}
	if repo == nil {
		return s
	} else if head != nil {
		s.locks = head.locks
	}
	s.Workflows = pipeline.Of(repo)
	files := version.NewFiles(repo.FS)
	candidates := map[string]bool{}
	for _, dir := range repo.Roots() {
		candidates[dir] = true
	}
	commands := s.commands()
	called := map[string]bool{}
	var rest []*Root
	for _, dir := range repo.Dirs() {
		r := &Root{Dir: dir, Tree: repo.Tree(dir, ""), Commands: commands[dir], Plans: plans[dir]}
		if r.Tree == nil {
			continue
		}
		// Either side may show a root, since the change may delete the lock file that did.
		signs := max(repo.RootSign(dir), other.RootSign(dir)) != config.NotApplied
		switch applied := slices.ContainsFunc(r.Commands, touchesState) || len(files.Atlantis(dir)) > 0; {
		case len(r.Plans) > 0, candidates[dir] && (applied || signs), applied && !config.IsSample(dir) &&
			r.Tree.Root.Module != nil:
			s.complete(r, files, head)
			s.Roots, s.byDir[dir] = append(s.Roots, r), r
			r.markCalled(called)
		case !config.IsSample(dir) && !config.IsTestHelper(dir) && r.Tree.Unit == nil && !repo.IsFragment(dir):
			rest = append(rest, r)
		}
	}
	for _, r := range rest {
		if !called[r.Dir] {
			r.Published, r.Tool, r.planned = true, r.guessTool(files.Nearest(r.Dir)), r.Tree
			s.Published = append(s.Published, r)
		}
	}
	s.Notes = append(s.Notes, slices.Concat(s.Workflows.Notes, files.Notes())...)
	return s
}

func (r *Root) markCalled(called map[string]bool) {
	for _, n := range r.Tree.Nodes() {
		if n.Module != nil {
			called[n.Module.Dir] = true
		}
	}
}

// commands sorts the workflows' commands by the folder that they run in.
func (s *Side) commands() map[string][]*pipeline.Command {
	byDir, roots := map[string][]*pipeline.Command{}, s.Repo.Roots()
	for _, job := range s.Workflows.Jobs() {
		for _, c := range job.Commands {
			switch {
			case c.Verb != "init" && c.Verb != "validate" && !touchesState(c):
			case c.Recursive:
				for _, dir := range roots {
					if Within(dir, c.Dir) && s.Repo.Unit(dir) != nil {
						byDir[dir] = append(byDir[dir], c)
					}
				}
			default:
				byDir[c.Dir] = append(byDir[c.Dir], c)
			}
		}
	}
	return byDir
}

func touchesState(c *pipeline.Command) bool { return c.Verb == "plan" || c.Applies() }

// Within reports whether name is dir or lies below it.
func Within(name, dir string) bool {
	return dir == "." || name == dir || strings.HasPrefix(name, dir+"/")
}

// complete adds what lies outside the configuration. head is nil for the head itself.
func (s *Side) complete(r *Root, files *version.Files, head *Side) {
	name := path.Join(r.Dir, lock.Name)
	if s.Repo.Exists(name) {
		data, err := s.Repo.ReadFile(name)
		if r.Lock = s.locks.Parse(name, data); err != nil {
			r.Lock.Partial = true
			s.Notes = append(s.Notes, report.Note{Place: report.Place{File: name, Line: 1},
				Message: report.Say("The lock file could not be read (%s), so it was not checked.", err)})
		}
	}
	pins := slices.Concat(files.Nearest(r.Dir), files.Atlantis(r.Dir))
	r.Tool = r.guessTool(pins)
	run := map[plan.Tool]bool{}
	for _, c := range r.Commands {
		run[c.Tool] = true
	}
	if len(run) == 1 && !run[""] {
		r.Tool, r.ToolKnown = slices.Collect(maps.Keys(run))[0], true
	}
	r.guess = r.Tool
	var now *Root
	if head != nil {
		now = head.Root(r.Dir)
	}
	for _, p := range r.Plans {
		// A plan speaks for the base too, unless the change switches tools.
		if p.Tool != "" && (now == nil || now.guess == r.guess) {
			r.Tool, r.ToolKnown = p.Tool, true
		}
	}
	if r.ToolKnown {
		r.Tree = cmp.Or(s.Repo.Tree(r.Dir, r.Tool), r.Tree)
	}
	if r.planned = r.Tree; now != nil {
		r.planned = now.Tree
	}
	r.Pins = r.pins(pins)
}

func (r *Root) guessTool(pins []version.Pin) plan.Tool {
	for _, n := range r.Tree.Nodes() {
		if n.Module != nil && slices.ContainsFunc(n.Module.Files, func(f *config.File) bool {
			return config.IsTofuFile(f.Path)
		}) {
			return plan.OpenTofu
		}
	}
	pinned := func(tool plan.Tool) bool {
		return slices.ContainsFunc(pins, func(p version.Pin) bool { return p.Tool == tool })
	}
	tofuLock := r.Lock != nil && slices.ContainsFunc(r.Lock.Entries, func(e *lock.Entry) bool {
		return e.Provider.Hostname == tofuRegistry
	})
	if tofuLock || pinned(plan.OpenTofu) && !pinned(plan.Terraform) {
		return plan.OpenTofu
	}
	return plan.Terraform
}

// A Source is the module that asks for something.
type Source struct {
	Module addr.Module
	// Dir is the module's folder. It is empty for a downloaded module, whose
	// Place is the call that brings it in.
	Dir string
	report.Place
}

// Name says which module s is.
func (s Source) Name() report.Text {
	switch {
	case s.Module.IsRoot():
		return report.Say("the root module")
	case s.Dir == "":
		return report.Say("the downloaded %s", s.Module)
	}
	return report.Say("%s (%s)", s.Module, s.Dir)
}

// Key is the same for one module under every root and call that reaches it.
func (s Source) Key() string {
	if s.Module.IsRoot() {
		return ""
	}
	return cmp.Or(s.Dir, s.Module.String())
}

// downloaded returns the source of a module that the plans know and the
// repository lacks. It is false for any other, and at the base commit for one
// that the change calls differently.
func (r *Root) downloaded(m addr.Module) (Source, bool) {
	n, planned := r.Tree.Nearest(m), r.planned.Nearest(m)
	switch {
	case n.Module != nil || n.Path != planned.Path:
		return Source{}, false
	case n.Call == nil:
		return Source{Module: m.Block(), Place: r.Place()}, r.Tree.Unit != nil && r.planned.Unit != nil &&
			r.Tree.Unit.Source == r.planned.Unit.Source
	}
	same := n.Call.Source == planned.Call.Source && n.Call.Version.Text == planned.Call.Version.Text
	return Source{Module: m.Block(), Place: config.Place(versionRange(n.Call))}, same && !n.Call.IsLocal()
}

// origins yields what packed plans recorded of the modules that init downloaded.
func (r *Root) origins(yield func(Source, plan.Module) bool) {
	for _, p := range r.Plans {
		if p.Origin == nil {
			continue
		}
		for _, m := range p.Origin.Modules {
			var at addr.Module
			for name := range strings.SplitSeq(m.Key, ".") {
				at = at.Child(name, addr.Key{})
			}
			if source, ok := r.downloaded(at); ok && !yield(source, m) {
				return
			}
		}
	}
}

// Place is where an edit to r as a whole would go.
func (r *Root) Place() report.Place {
	switch m := r.Tree.Root.Module; {
	case r.Tree.Unit != nil:
		return report.Place{File: r.Tree.Unit.File.Path, Line: 1}
	case len(m.Terraform) > 0:
		return config.Place(m.Terraform[0].DefRange)
	case len(m.Files) > 0:
		return report.Place{File: m.Files[0].Path, Line: 1}
	}
	return report.Place{}
}

// Modules yields each module under r whose source is at hand, once.
func (r *Root) Modules(yield func(*config.Node) bool) {
	seen := map[*config.Module]bool{nil: true}
	for _, n := range r.Tree.Nodes() {
		if !seen[n.Module] {
			seen[n.Module] = true
			if !yield(n) {
				return
			}
		}
	}
}
