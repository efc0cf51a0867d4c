package fate

import (
	"slices"

	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/pipeline"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/backend"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Relocation is a state that its root no longer uses.
type Relocation struct {
	backend.Difference
	Was state.Store
	// Foreign is set if the new state is another's: it has objects that the root
	// never declared, or another environment of the root uses it.
	Foreign bool
	// Folder takes the place of a deleted root, if any does.
	Folder string
}

// roots knows where each root of one commit keeps its states.
type roots struct {
	repo   *config.Repo
	stores map[string][]state.Store // by folder
	users  map[string][]string      // folders, by the spelling of a location
}

func newRoots(repo *config.Repo, side *versions.Side) roots {
	all := roots{repo, map[string][]state.Store{}, map[string][]string{}}
	atlantis := map[string][]*pipeline.Command{}
	if side != nil && side.Workflows != nil {
		for _, project := range side.Workflows.Projects {
			atlantis[project.Plan.Dir] = append(atlantis[project.Plan.Dir], project.Plan)
		}
	}
	for _, dir := range repo.Roots() {
		tree := repo.Tree(dir, "")
		if tree == nil {
			continue
		}
		commands := atlantis[dir]
		if r := side.Root(dir); r != nil {
			commands = append(commands, r.Commands...)
		}
		all.stores[dir] = state.Stores(tree, commands)
		for _, store := range all.stores[dir] {
			key, known := store.Spelling()
			if users := all.users[key]; known && all.applied(dir) && (len(users) == 0 || users[len(users)-1] != dir) {
				all.users[key] = append(users, dir)
			}
		}
	}
	return all
}

func (all roots) applied(dir string) bool { return all.repo.RootSign(dir) != config.NotApplied }

// uses reports whether some root is known to keep a state in a store.
func (all roots) uses(store state.Store) bool {
	key, known := store.Key()
	return known && len(all.users[key]) > 0
}

// nearest compares a store with the one among several that is most like it. Of
// equals, the one of the same name is its successor.
func nearest(was state.Store, now []state.Store) backend.Difference {
	best := backend.Compare(was.Location, now[0].Location)
	for _, store := range now[1:] {
		d := backend.Compare(was.Location, store.Location)
		if d.Relation < best.Relation || d.Relation == best.Relation && store.Name == was.Name {
			best = d
		}
	}
	if best.Setting == "workspace" && !was.InCI {
		return backend.Difference{} // nothing said which workspace it was
	}
	return best
}

// joinsAnother reports whether a store keeps its name, and now leads to the state
// of another store of its root.
func joinsAnother(was state.Store, now []state.Store) bool {
	i := slices.IndexFunc(now, func(store state.Store) bool { return store.Name == was.Name })
	if i < 0 {
		return false
	}
	key, known := now[i].Key()
	return known && slices.ContainsFunc(now, func(other state.Store) bool {
		otherKey, _ := other.Key()
		return other.Name != was.Name && otherKey == key
	})
}

// findRelocations finds the roots that stay where they are, and point at
// another state than before.
func (set *Set) findRelocations() {
	for _, dir := range set.head.repo.Roots() {
		before, now := set.base.stores[dir], set.head.stores[dir]
		if len(before) == 0 || len(now) == 0 || set.head.repo.Tree(dir, "").Partial ||
			set.base.repo.Tree(dir, "").Partial {
			continue
		}
		var stray []*state.State // its name fits no store, so it may have been in any
		for _, s := range set.byRoot[dir] {
			if !slices.ContainsFunc(before, func(was state.Store) bool { return was.Names(s.StateID) }) {
				stray = append(stray, s)
			}
		}
		for _, was := range before {
			moved := &Relocation{Difference: nearest(was, now), Was: was}
			if moved.Relation == backend.Same {
				continue
			}
			moved.Foreign = joinsAnother(was, now) && !joinsAnother(was, before)
			planned := slices.DeleteFunc(slices.Clone(set.byRoot[dir]), func(s *state.State) bool {
				return !was.Names(s.StateID)
			})
			planned = append(planned, stray...)
			for _, s := range planned {
				set.relocate(set.byState[s], *moved)
			}
			if len(planned) == 0 && moved.Relation == backend.Different && set.base.applied(dir) &&
				!set.head.uses(was) {
				cause := &Cause{Kind: OtherState, Relocation: moved}
				if set.strandBlocks(cause, set.base.repo.Tree(dir, "")) {
					set.Causes = append(set.Causes, cause)
				}
			}
		}
	}
}

// relocate takes what a plan creates again, though the base commit declared it,
// for what stays behind in the old state. If the new state has it all, someone
// migrated it, and the cause has no objects.
func (set *Set) relocate(s *search, moved Relocation) {
	if s.relocated || s.Head == nil || s.Base == nil || moved.Relation == backend.Unsure && !s.empty() {
		return
	}
	cause := &Cause{Kind: OtherState, Relocation: &moved}
	for c := range s.unclaimed() {
		if c.Action == plan.Create && s.declaredBefore(c.Addr) {
			f := set.record(s, c)
			f.Outcome, f.Loss, f.Stake = Lost, Stranded, set.StakeOf(c.Addr.Type)
			set.claim(s, cause, c)
		}
	}
	for at := range s.Base.ManagedBlocks() {
		if s.empty() && !moves.MayDeclare(s.Head, addr.Endpoint{Instance: at.Instance(addr.Key{})}) {
			set.strand(cause, s.State, at.Instance(addr.Key{}))
		}
	}
	for c := range s.unclaimed() {
		moved.Foreign = moved.Foreign ||
			c.Action.Vacates() && !moves.MayDeclare(s.Base, addr.Endpoint{Instance: c.Former()})
	}
	if len(cause.Objects) > 0 || moved.Relation == backend.Different {
		s.relocated = true
		set.add(s, cause)
	}
}

// declaredBefore reports whether the base commit declared an object. In a state
// that has others, an instance of a repeated block may well be new.
func (s *search) declaredBefore(at addr.Instance) bool {
	single := at.Key.IsZero() && at.Module == at.Module.Block()
	return moves.MayDeclare(s.Base, addr.Endpoint{Instance: at}) && (single || s.empty())
}

// strand adds an object that no plan shows to a cause.
func (set *Set) strand(cause *Cause, s *state.State, at addr.Instance) *Fate {
	f := &Fate{State: s, Object: at, Outcome: Lost, Loss: Stranded, Stake: set.StakeOf(at.Type), Cause: cause}
	cause.Objects = append(cause.Objects, f)
	return f
}

// strandBlocks gives a cause all that a root of the base commit manages, and
// reports whether that is anything. Without a plan, each block and each
// downloaded module stands for its objects.
func (set *Set) strandBlocks(cause *Cause, base *config.Tree) bool {
	cause.State = state.New(report.StateID{Root: base.Dir}, nil, nil, base)
	for at := range base.ManagedBlocks() {
		set.strand(cause, cause.State, at.Instance(addr.Key{}))
	}
	for _, n := range base.Nodes() {
		if n.Module == nil && n.Call != nil {
			set.strand(cause, cause.State, addr.Contents(n.Path))
		}
	}
	return len(Contents(base)) > 0
}
