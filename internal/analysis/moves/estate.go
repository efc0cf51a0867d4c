package moves

import (
	"bytes"
	"iter"
	"path"
	"slices"
	"sync"

	"github.com/planward/planward/internal/analysis/moves/replay"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// An Estate is every state of a change, and every other user of its modules.
type Estate struct {
	Head, Base *config.Repo
	// Worlds has the states in the order given, then the roots without a
	// plan, then the modules that no root calls.
	Worlds []*World

	uses    map[string][]use          // by folder
	planned map[string][]*World       // the states that have a real plan, by root
	history map[string]map[route]bool // the blocks of a folder at the base commit
	// Blocks that select an object in some state, and blocks that save one.
	active, useful func() map[*config.Moved]bool
}

// A use is one place where a world loads a folder.
type use struct {
	world *World
	path  addr.Module
}

// A route is what a block says, wherever it stands.
type route struct{ from, to addr.Endpoint }

func (r route) whole() bool { return r.in(addr.Module{}).Whole() }

func (r route) in(path addr.Module) replay.Statement {
	return replay.Statement{In: path, From: r.from, To: r.to}
}

// NewEstate replays the written blocks of every state and root.
func NewEstate(head, base *config.Repo, states []*state.State) *Estate {
	e := &Estate{Head: head, Base: base, uses: map[string][]use{}, planned: map[string][]*World{}, history: map[string]map[route]bool{}}
	planned := map[string]bool{}
	for _, s := range states {
		e.add(s, !s.Published)
		planned[s.Root] = planned[s.Root] || s.Head != nil
	}
	for _, root := range head.Roots() {
		s := &state.State{StateID: report.StateID{Root: root}, Head: head.Tree(root, "")}
		if sourced, ok := planned[root]; !ok {
			e.add(s, true)
		} else if !sourced {
			// This is not the source of the plan, so it has no say in the plan's blocks.
			e.Worlds = append(e.Worlds, newWorld(e, s, true))
		}
	}
	for _, dir := range head.Dirs() {
		if m := head.Module(dir); m != nil && len(m.Moved) > 0 && len(e.uses[dir]) == 0 {
			e.add(&state.State{StateID: report.StateID{Root: dir}, Head: head.Tree(dir, "")}, false)
		}
	}
	e.active, e.useful = sync.OnceValue(e.findActive), sync.OnceValue(e.findUseful)
	return e
}

func (e *Estate) add(s *state.State, isRoot bool) {
	w := newWorld(e, s, isRoot)
	e.Worlds = append(e.Worlds, w)
	if !s.FromSource() {
		e.planned[s.Root] = append(e.planned[s.Root], w)
	}
	for _, h := range w.homes {
		e.uses[h.dir] = append(e.uses[h.dir], use{w, h.path})
	}
}

// Uses yields each world that loads a folder, with the path at which it does.
func (e *Estate) Uses(dir string) iter.Seq2[*World, addr.Module] {
	return func(yield func(*World, addr.Module) bool) {
		for _, u := range e.uses[dir] {
			if !yield(u.world, u.path) {
				return
			}
		}
	}
}

// UsedOnce reports whether a folder's module has one instance in all the worlds.
func (e *Estate) UsedOnce(dir string) bool {
	uses := e.uses[dir]
	return len(uses) == 1 && len(uses[0].world.declared.Instances(uses[0].path)) == 1
}

// Added reports whether a block is known to come with the change.
func (e *Estate) Added(b *config.Moved) bool { return e.Base != nil && !e.Inherited(b) }

// Inherited reports whether a block's module is known to have had it before
// the change, in whichever file.
func (e *Estate) Inherited(b *config.Moved) bool {
	dir := path.Dir(b.File.Path)
	if e.history[dir] == nil {
		e.history[dir] = routesOf(e.Base.Module(dir))
	}
	return e.history[dir][route{b.From, b.To}]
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

func (e *Estate) findUseful() map[*config.Moved]bool {
	useful := map[*config.Moved]bool{}
	for _, w := range e.Worlds {
		for i := range w.saves() {
			useful[w.Written[i].Block] = true
		}
	}
	return useful
}

func (e *Estate) findActive() map[*config.Moved]bool {
	active := map[*config.Moved]bool{}
	for _, w := range e.Worlds {
		for _, o := range w.objects {
			for _, i := range slices.Concat(o.baseline.By, o.baseline.Blocked) {
				active[w.Written[i].Block] = true
			}
		}
	}
	return active
}

// untouched reports whether the change is known to leave a folder's module as
// it was.
func (e *Estate) untouched(dir string) bool {
	head, base := e.Head.Module(dir), e.Base.Module(dir)
	return head != nil && base != nil && slices.EqualFunc(head.Files, base.Files, func(a, b *config.File) bool {
		return bytes.Equal(a.Source, b.Source)
	})
}
