package fate

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/backend"
	"github.com/planward/planward/internal/terraform/config"
)

// findDeletedRoots finds the roots whose folder goes while their state stays.
func (set *Set) findDeletedRoots() {
	head, base := set.head.repo, set.base.repo
	if head == nil {
		return
	}
	imports := sync.OnceValue(func() *adoptions { return newAdoptions(head, base) })
	arrivals := sync.OnceValue(func() *newRootIndex { return indexNewRoots(head, base) })
	together := map[[2]string]*Cause{} // by the folders that the roots leave and enter; all that only go are one
	for _, dir := range base.Roots() {
		if head.Tree(dir, "") != nil || len(set.byRoot[dir]) > 0 || !set.base.applied(dir) ||
			set.settings.Ignores(dir) {
			continue
		}
		old := base.Tree(dir, "")
		left := slices.DeleteFunc(slices.Clone(set.base.stores[dir]), func(was state.Store) bool {
			return was.Kind != "local" && set.head.uses(was)
		})
		if len(left) == 0 || imports().cover(old) {
			continue
		}
		moved, found := set.successorOf(left[0], arrivals().like(old))
		cause := &Cause{Kind: RootDeleted, Relocation: moved}
		if found || !set.strandBlocks(cause, old) {
			continue
		}
		var route [2]string
		if moved.Folder != "" {
			route = routeOf(dir, moved.Folder)
		}
		switch first := together[route]; {
		case set.settings.Overridden(dir):
			set.Causes = append(set.Causes, cause) // its finding may have a severity of its own
		case first != nil:
			first.absorb(cause, route)
		default:
			together[route], set.Causes = cause, append(set.Causes, cause)
		}
	}
}

// routeOf returns two paths without the folders in which they end alike.
func routeOf(from, to string) [2]string {
	for from != "." && to != "." && path.Base(from) == path.Base(to) {
		from, to = path.Dir(from), path.Dir(to)
	}
	return [2]string{from, to}
}

// absorb joins the cause of another root to c, which is then about the folder
// above them.
func (c *Cause) absorb(other *Cause, route [2]string) {
	if c.Roots == nil {
		first := *c
		c.Roots, c.Relocation = []*Cause{&first}, &Relocation{Folder: route[1]}
		c.Relocation.Difference = first.Relocation.Difference
	}
	above := cmp.Or(route[0], c.State.Root)
	for !versions.Within(other.State.Root, above) {
		above = path.Dir(above)
	}
	for _, f := range other.Objects {
		f.Cause = c
	}
	c.State = state.New(report.StateID{Root: above}, nil, nil, nil)
	c.Roots, c.Objects = append(c.Roots, other), append(c.Objects, other.Objects...)
}

// successorOf looks among new roots for the one that took over a store. If none
// did, the relocation names the likeliest, with the state that it has instead.
func (set *Set) successorOf(was state.Store, candidates []string) (moved *Relocation, found bool) {
	moved = &Relocation{Was: was}
	for _, dir := range slices.Backward(candidates) {
		d := nearest(was, set.head.stores[dir])
		found = d.Relation != backend.Different || was.Kind == "local"
		if planned := set.byRoot[dir]; len(planned) > 0 {
			// The new folder's plan tells best whether it found the old state.
			found = slices.ContainsFunc(planned, func(s *state.State) bool { return !s.IsEmpty() })
		}
		if found {
			return nil, true
		}
		moved.Difference, moved.Folder = d, dir
	}
	return moved, false
}

// Contents names, sorted, what a root manages, in a way that outlasts a move of
// its blocks into modules.
func Contents(tree *config.Tree) []string {
	var names []string
	for at := range tree.ManagedBlocks() {
		names = append(names, at.Local().String())
	}
	for _, n := range tree.Nodes() {
		switch {
		case n.Module != nil:
		case n.Call != nil:
			names = append(names, "module."+n.Call.Name)
		case tree.Unit == nil:
		case tree.Unit.Local && !tree.Repo.Exists(".gitmodules"): // its module was emptied, and is in no submodule
		default: // its source is downloaded
			source, _, _ := strings.Cut(tree.Unit.Source, "?")
			names = append(names, "module "+path.Base(source))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// A newRootIndex finds the roots that a change adds, by what they may have been.
type newRootIndex struct {
	all        []string
	contents   map[string][]string
	byEnding   map[string][]string // by each run of folders that ends their path
	byContents map[string][]string
}

// maxCandidates bounds the new roots that are tried for one clue to a deleted
// one, so that moving a thousand does not cost a million comparisons.
const maxCandidates = 32

func indexNewRoots(head, base *config.Repo) *newRootIndex {
	x := &newRootIndex{
		contents: map[string][]string{}, byEnding: map[string][]string{},
		byContents: map[string][]string{},
	}
	for _, dir := range head.Roots() {
		if base.Tree(dir, "") != nil || head.Tree(dir, "") == nil {
			continue
		}
		x.all, x.contents[dir] = append(x.all, dir), Contents(head.Tree(dir, ""))
		for ending := range endings(dir) {
			x.byEnding[ending] = append(x.byEnding[ending], dir)
		}
		key := strings.Join(x.contents[dir], "\n")
		x.byContents[key] = append(x.byContents[key], dir)
	}
	return x
}

// endings yields a/b/c, b/c and c for a/b/c.
func endings(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for more := true; more && yield(dir); {
			_, dir, more = strings.Cut(dir, "/")
		}
	}
}

// like returns the new roots that hold at least half of what a deleted one did.
// Those whose path ends most like its own are the only candidates, if there are
// any. Then come those with the very same contents, and last all others.
func (x *newRootIndex) like(old *config.Tree) []string {
	contents := Contents(old)
	var clues [][]string
	for ending := range endings(old.Dir) {
		clues = append(clues, x.byEnding[ending])
	}
	for _, dirs := range append(clues, x.byContents[strings.Join(contents, "\n")], x.all) {
		alike := slices.DeleteFunc(slices.Clone(dirs[:min(len(dirs), maxCandidates)]), func(dir string) bool {
			return !mostlyIn(contents, x.contents[dir])
		})
		if len(alike) > 0 {
			return alike
		}
	}
	return nil
}

func mostlyIn(names, sorted []string) bool {
	kept := 0
	for _, name := range names {
		if _, ok := slices.BinarySearch(sorted, name); ok {
			kept++
		}
	}
	return 2*kept >= len(names)
}

// adoptions are the import blocks that may take over a deleted root's objects.
type adoptions struct {
	added   map[string]int             // how many the change adds, by resource type
	earlier map[addr.Resource][]string // the lasting roots that had one before, by its target without the module
}

func newAdoptions(head, base *config.Repo) *adoptions {
	a := &adoptions{map[string]int{}, map[addr.Resource][]string{}}
	for _, dir := range head.Roots() {
		for _, target := range importTargets(head.Tree(dir, "")) {
			a.added[target.Type]++
		}
		for _, target := range importTargets(base.Tree(dir, "")) {
			a.added[target.Type]--
			a.earlier[target] = append(a.earlier[target], dir)
		}
	}
	return a
}

func importTargets(tree *config.Tree) []addr.Resource {
	var targets []addr.Resource
	for _, n := range tree.Nodes() {
		if n.Module == nil {
			continue
		}
		for _, block := range n.Module.Imports {
			if !block.To.IsZero() {
				targets = append(targets, block.To.Instance.Local())
			}
		}
	}
	return targets
}

// cover reports whether each of a root's resources has an import block in
// another, as when two roots are merged. A block from an earlier change may be
// there for any reason, so it must also bear the resource's name, and not be in
// a neighbouring folder, which is likely another environment.
func (a *adoptions) cover(old *config.Tree) bool {
	needed, manages := map[string]int{}, false
	distant := func(dir string) bool { return path.Dir(dir) != path.Dir(old.Dir) }
	for at := range old.ManagedBlocks() {
		if manages = true; slices.ContainsFunc(a.earlier[at.Local()], distant) {
			continue
		}
		if needed[at.Type]++; needed[at.Type] > a.added[at.Type] {
			return false
		}
	}
	return manages
}
