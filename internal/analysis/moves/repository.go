package moves

import (
	"bytes"
	"iter"
	"path"
	"slices"
	"sync"

	"github.com/planward/planward/internal/analysis/moves/replay"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/layout"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// A Repository is every state of a change, and every other user of its modules.
type Repository struct {
	Head, Base *config.Repo
	// States has the states in the order given, then the roots without a
	// plan, then the modules that no root calls.
	States []*RootState

	uses      map[string][]use          // by folder
	reaches   map[string]*reach         // by folder, made when a block is first tried there
	planned   map[string][]*RootState   // the states that have a real plan, by root
	history   map[string]map[route]bool // the blocks of a folder at the base commit
	scheduler replay.Scheduler
	// Blocks that select an object in some state, and blocks that save one.
	active, useful func() map[*config.Moved]bool
	// What the repository says of its states. Only a migration or a tidying asks.
	layout func() *layout.Layout
}

// A use is one place where a state loads a folder.
type use struct {
	state *RootState
	path  addr.Module
}

// A route is what a block says, wherever it stands.
type route struct{ from, to addr.Endpoint }

func (r route) whole() bool { return r.in(addr.Module{}).Whole() }

func (r route) in(path addr.Module) replay.Statement {
	return replay.Statement{In: path, From: r.from, To: r.to}
}

// NewRepository replays the written blocks of every state and root.
func NewRepository(head, base *config.Repo, states []*state.State, set settings.Settings) *Repository {
	repo := &Repository{
		Head: head, Base: base,
		uses: map[string][]use{}, planned: map[string][]*RootState{}, history: map[string]map[route]bool{},
		reaches: map[string]*reach{},
		layout:  sync.OnceValue(func() *layout.Layout { return layout.Read(head, set) }),
	}
	planned := map[string]bool{}
	for _, s := range states {
		repo.add(s, !s.Published)
		planned[s.Root] = planned[s.Root] || s.Head != nil
	}
	for _, root := range head.Roots() {
		s := &state.State{StateID: report.StateID{Root: root}, Head: head.Tree(root, "")}
		if sourced, ok := planned[root]; !ok {
			repo.add(s, true)
		} else if !sourced {
			// This is not the source of the plan, so it has no say in the plan's blocks.
			repo.States = append(repo.States, newRootState(repo, s, true))
		}
	}
	for _, dir := range head.Dirs() {
		if m := head.Module(dir); m != nil && len(m.Moved) > 0 && len(repo.uses[dir]) == 0 {
			repo.add(&state.State{StateID: report.StateID{Root: dir}, Head: head.Tree(dir, "")}, false)
		}
	}
	repo.active, repo.useful = sync.OnceValue(repo.findActive), sync.OnceValue(repo.findUseful)
	return repo
}

func (repo *Repository) add(s *state.State, isRoot bool) {
	rs := newRootState(repo, s, isRoot)
	repo.States = append(repo.States, rs)
	if !s.FromSource() {
		repo.planned[s.Root] = append(repo.planned[s.Root], rs)
	}
	for _, h := range rs.homes {
		repo.uses[h.dir] = append(repo.uses[h.dir], use{rs, h.path})
	}
}

// Uses yields each state that loads a folder, with the path at which it does.
func (repo *Repository) Uses(dir string) iter.Seq2[*RootState, addr.Module] {
	return func(yield func(*RootState, addr.Module) bool) {
		for _, u := range repo.uses[dir] {
			if !yield(u.state, u.path) {
				return
			}
		}
	}
}

// UsedOnce reports whether a folder's module has one instance in all the
// states, and no state without a plan seems to load it too.
func (repo *Repository) UsedOnce(dir string) bool {
	uses := repo.uses[dir]
	return len(uses) == 1 && len(uses[0].state.declared.Instances(uses[0].path)) == 1 &&
		repo.unplannedState(uses[0].state.Root) == nil
}

// Added reports whether a block is known to come with the change.
func (repo *Repository) Added(b *config.Moved) bool { return repo.Base != nil && !repo.Inherited(b) }

// Inherited reports whether a block's module is known to have had it before
// the change, in whichever file.
func (repo *Repository) Inherited(b *config.Moved) bool {
	dir := path.Dir(b.File.Path)
	if repo.history[dir] == nil {
		repo.history[dir] = routesOf(repo.Base.Module(dir))
	}
	return repo.history[dir][route{b.From, b.To}]
}

func routesOf(m *config.Module) map[route]bool {
	routes := map[route]bool{}
	if m != nil {
		for _, b := range m.Moved {
			routes[route{b.From, b.To}] = true
		}
	}
	return routes
}

func (repo *Repository) findUseful() map[*config.Moved]bool {
	useful := map[*config.Moved]bool{}
	for _, rs := range repo.States {
		for i := range rs.saves() {
			useful[rs.Written[i].Block] = true
		}
	}
	return useful
}

func (repo *Repository) findActive() map[*config.Moved]bool {
	active := map[*config.Moved]bool{}
	for _, rs := range repo.States {
		for _, o := range rs.objects {
			for _, i := range slices.Concat(o.baseline.By, o.baseline.Blocked) {
				active[rs.Written[i].Block] = true
			}
		}
	}
	return active
}

// untouched reports whether the change is known to leave a folder's module as
// it was.
func (repo *Repository) untouched(dir string) bool {
	head, base := repo.Head.Module(dir), repo.Base.Module(dir)
	return head != nil && base != nil && slices.EqualFunc(head.Files, base.Files, func(a, b *config.File) bool {
		return bytes.Equal(a.Source, b.Source)
	})
}
