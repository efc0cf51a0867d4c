package state

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Finder decides which state a plan is for, and whether it was made from
// this change. It is safe for concurrent use, and must not be copied.
type Finder struct {
	Head *config.Repo
	// Base and Tip, which may be nil, are where the change starts and its base branch now.
	Base, Tip *config.Repo
	// States are those that are known. Without them, each root has one.
	States []report.StateID
	// Commits compares the head with those that packed plans name.
	Commits map[string]Commit
	// Withheld, if set, names the files of Head that are on disk but not in the repository.
	Withheld func(name string) bool

	facts   memo[*config.Module, facts]
	indexes memo[indexKey, *rootIndex]
	sharing memo[plan.Tool, *blockIndex]
	known   memo[struct{}, known]
	edits   memo[struct{}, map[string][]valueEdit]

	flaggedValues memo[struct{}, map[givenValue]bool]
}

type indexKey struct {
	tool plan.Tool
	all  bool // examples and called modules too
}

// known is the roots and their workspaces.
type known struct {
	roots      []string
	workspaces map[string][]string
	names      nameIndex
}

// A memo computes each value once.
type memo[K comparable, V any] struct{ values sync.Map }

func (m *memo[K, V]) get(key K, compute func() V) V {
	value, _ := m.values.LoadOrStore(key, sync.OnceValue(compute))
	return value.(func() V)() //nolint:forcetypeassert // nothing else is stored
}

func (f *Finder) factsOf(m *config.Module) facts {
	return f.facts.get(m, func() facts { return factsOf(m) })
}

func (f *Finder) all() known {
	return f.known.get(struct{}{}, func() known {
		k := known{roots: slices.Clone(f.Head.Roots()), workspaces: map[string][]string{}}
		for _, id := range f.States {
			k.roots, k.workspaces[id.Root] = append(k.roots, id.Root), append(k.workspaces[id.Root], id.Workspace)
		}
		k.roots = slices.Compact(slices.Sorted(slices.Values(k.roots)))
		k.names = indexNames(k.roots)
		return k
	})
}

// Find returns the states that a plan may be for. One is the answer, several
// are ambiguous, and none means that nothing here resembles it. p may be nil,
// for an upload that could not be read.
//
// A declared root holds. Otherwise the plan's configuration speaks first, and
// names only choose among the states that it fits, because a name is easily
// copied along with a job. Whether the plan is of this change is for [Finder.Check].
func (f *Finder) Find(p *plan.Plan, c Clues) []report.StateID {
	if p == nil {
		return f.find(func() *outline { return nil }, c)
	}
	return f.find(sync.OnceValue(func() *outline { return outlineOf(p) }), c)
}

func (f *Finder) find(outlined func() *outline, c Clues) []report.StateID {
	for _, root := range []string{c.Declared.Root, c.Folder} {
		if root != "" && layout.Plannable(f.Head, path.Clean(root)) {
			return f.statesOf([]string{path.Clean(root)}, c)
		}
	}
	o := outlined()
	if o == nil {
		return c.Sent
	}
	roots := f.infer(o)
	if c.Declared.Root != "" {
		// A packed root counts from the checkout's top, and the head may lie below that. Or CI copied the root there.
		below := orAll(slices.DeleteFunc(slices.Clone(roots), func(root string) bool {
			return root != "." && !strings.HasSuffix(c.Declared.Root, "/"+root)
		}), roots)
		if len(below) == 0 || layout.Plannable(f.Base, c.Declared.Root) || layout.Plannable(f.Tip, c.Declared.Root) {
			below = []string{path.Clean(c.Declared.Root)}
		}
		return f.statesOf(below, c)
	}
	if near := f.within(roots, o, c.Within); len(near) > 0 {
		return f.statesOf(near, c)
	}
	if len(roots) > 0 {
		return f.statesOf(roots, c)
	}
	// Nothing fits: the plan may be of the test merge, or of other source.
	all := f.all()
	switch named := all.names.longest(c, func(string) bool { return true }); {
	case len(c.Sent) > 0:
		return c.Sent
	case c.Within != "" && layout.Plannable(f.Head, c.Within):
		return f.statesOf([]string{c.Within}, c)
	case len(all.roots) == 0:
		return f.statesOf([]string{cmp.Or(c.Folder, ".")}, c)
	case len(named) > 0:
		return f.statesOf(named, c)
	}
	return f.statesOf(f.nearest(o), c)
}

// within returns those of the fitting roots that are dir or lie below it. An
// example, or a module that others call, counts if it is dir and fits no worse.
func (f *Finder) within(roots []string, o *outline, dir string) []string {
	if dir == "" {
		return nil
	}
	if t := f.Head.Tree(dir, o.plan.Tool); t != nil && len(roots) > 0 {
		if f.doubt(t, o) <= f.doubt(f.Head.Tree(roots[0], o.plan.Tool), o) {
			return []string{dir}
		}
	}
	return slices.DeleteFunc(slices.Clone(roots), func(root string) bool { return !strings.HasPrefix(root, dir+"/") })
}

// Infer returns, sorted, the folders whose source a plan fits best.
func (f *Finder) Infer(p *plan.Plan) []string { return f.infer(outlineOf(p)) }

// infer tries examples and called modules only if no root fits.
func (f *Finder) infer(o *outline) []string {
	for _, all := range []bool{false, true} {
		if roots := f.fits(f.indexOf(o.plan.Tool, all), o); len(roots) > 0 {
			return roots
		}
	}
	return nil
}

// indexOf returns the index of the roots or, if all is set, of every module.
func (f *Finder) indexOf(tool plan.Tool, all bool) *rootIndex {
	return f.indexes.get(indexKey{tool, all}, func() *rootIndex {
		if !all {
			return f.index(f.all().roots, tool)
		}
		noModule := func(dir string) bool { return f.Head.Module(dir) == nil }
		return f.index(slices.DeleteFunc(slices.Clone(f.Head.Dirs()), noModule), tool)
	})
}

// statesOf returns the states of some sorted roots that the clues point to.
func (f *Finder) statesOf(roots []string, c Clues) []report.StateID {
	among := func(root string) bool {
		_, found := slices.BinarySearch(roots, root)
		return found
	}
	sent := slices.DeleteFunc(slices.Clone(c.Sent), func(id report.StateID) bool {
		workspace, _, _ := strings.Cut(id.Workspace, layout.VariantMark)
		return !among(id.Root) || c.Declared.Workspace != "" && c.Declared.Workspace != workspace
	})
	if len(sent) > 0 {
		return orAll(c.named(sent), sent)
	}
	choose := c.named
	if len(roots) > 1 {
		if named := f.all().names.longest(c, among); len(named) > 0 {
			roots = named
		} else {
			choose = c.namedWorkspaces
		}
	}
	states := make([]report.StateID, 0, len(roots))
	for _, root := range roots {
		for _, workspace := range f.workspacesOf(root, c.Declared) {
			states = append(states, report.StateID{Root: root, Workspace: workspace})
		}
	}
	return orAll(choose(states), states)
}

func orAll[T any](chosen, all []T) []T {
	if len(chosen) > 0 {
		return chosen
	}
	return all
}

// workspacesOf returns the workspaces of a root that a plan may be for.
func (f *Finder) workspacesOf(root string, declared report.StateID) []string {
	const defaultWorkspace = "default"
	if len(f.States) == 0 {
		return []string{declared.Workspace}
	}
	switch listed := f.all().workspaces[root]; {
	case declared.Workspace != "" && declared.Workspace != defaultWorkspace:
		return []string{declared.Workspace}
	case declared == report.StateID{} && len(listed) > 0:
		return listed
	case slices.Contains(listed, defaultWorkspace):
		return []string{defaultWorkspace}
	}
	return []string{""}
}
