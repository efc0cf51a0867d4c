package moves

import (
	"path"
	"strings"
	"sync"

	"github.com/hashicorp/go-version"

	"github.com/planward/planward/internal/analysis/moves/replay"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A World is a state, or a root without a plan, with what its written blocks do.
type World struct {
	*state.State
	IsRoot  bool // false for a module that only callers elsewhere load
	Ancient bool // its plan was made before Terraform had moved blocks
	Written []Statement
	Faults  []replay.Fault // their indexes are those of Written

	estate   *Estate
	homes    []home
	homesAt  map[addr.Module][]home
	declared *declared
	implies  replay.Implies
	objects  []*object
	byChange map[*plan.Change]*object

	// Indexes that only a faulty block calls for.
	saves   func() map[int]bool
	creates func() map[addr.Endpoint]bool
	idle    func() *idleBlocks

	handoverBlocks func() *handoverBlocks
}

// A Statement is a well-formed moved block at one of the places where a
// world loads it.
type Statement struct {
	replay.Statement
	Block *config.Moved // nil in a downloaded module
}

// A home is a folder whose blocks hold in a module of the world.
type home struct {
	dir  string
	path addr.Module
	node *config.Node // nil if the module's source is not in dir
}

// An object is one object of a state that blocks might move or run into.
type object struct {
	change *plan.Change // nil if the plan leaves it out
	// start is where a replay has it at first. That is its address in the
	// state, unless blocks that we cannot see have moved it.
	start    addr.Instance
	baseline replay.Outcome // under the written blocks
	stale    bool           // they take it elsewhere than the plan does
}

func newWorld(e *Estate, s *state.State, isRoot bool) *World {
	w := &World{State: s, IsRoot: isRoot, estate: e, declared: newDeclared(s, isRoot), implies: replay.Resources}
	if s.Plan != nil && s.Plan.Tool == plan.OpenTofu && !Before(s.Plan, "1.11") {
		w.implies = replay.Modules
	}
	w.saves, w.creates, w.idle = sync.OnceValue(w.findSaviours), sync.OnceValue(w.findCreated), sync.OnceValue(w.findIdle)
	w.handoverBlocks = sync.OnceValue(w.findHandoverBlocks)
	w.Ancient = s.Plan != nil && Before(s.Plan, "1.1")
	w.findHomes()
	w.readDownloaded()
	if s.Plan != nil {
		w.findObjects()
	}
	w.replayWritten()
	if s.Plan != nil && s.Plan.Predicted {
		// A predicted plan has each instance that may exist, and a fault needs one that does.
		w.Faults = newWorld(e, state.New(s.StateID, nil, s.Head, s.Base), isRoot).Faults
	}
	return w
}

// Before reports whether a plan is known to come from a release of its tool
// older than the given one.
func Before(p *plan.Plan, release string) bool {
	have, err := version.NewVersion(p.Version)
	limit, limitErr := version.NewVersion(release)
	return err == nil && limitErr == nil && have.Core().LessThan(limit)
}

func (w *World) findHomes() {
	w.homesAt = map[addr.Module][]home{}
	add := func(h home, blocks []*config.Moved) {
		w.homes, w.homesAt[h.path] = append(w.homes, h), append(w.homesAt[h.path], h)
		for _, b := range blocks {
			if len(b.Faults) == 0 && b.From.IsModule() == b.To.IsModule() {
				w.Written = append(w.Written, Statement{route{b.From, b.To}.in(h.path), b})
			}
		}
	}
	for _, n := range w.Head.Nodes() {
		if n.Module != nil {
			add(home{n.Module.Dir, n.Path, n}, n.Module.Moved)
		}
	}
	// Without source, and in a Terragrunt unit, whose own files are copied
	// over its module's, blocks go in a file of their own.
	if homes := w.homesAt[addr.Module{}]; len(homes) == 0 || homes[0].dir != w.Root {
		var blocks []*config.Moved
		if m := w.estate.Head.Module(w.Root); m != nil {
			for _, b := range m.Moved {
				if w.Head != nil || strings.HasPrefix(path.Base(b.File.Path), movesStem) {
					blocks = append(blocks, b)
				}
			}
		}
		add(home{dir: w.Root}, blocks)
	}
}

// readDownloaded adds the blocks that a packed plan found in downloaded modules.
func (w *World) readDownloaded() {
	if w.Plan == nil || w.Plan.Origin == nil {
		return
	}
	for _, m := range w.Plan.Origin.Modules {
		var in addr.Module
		for name := range strings.SplitSeq(m.Key, ".") {
			in = in.Child(name, addr.Key{})
		}
		if _, err := addr.ParseModule(in.String()); err != nil || len(w.homesAt[in]) > 0 {
			continue
		}
		for _, b := range m.Moved {
			from, fromErr := addr.ParseEndpoint(b.From)
			to, toErr := addr.ParseEndpoint(b.To)
			if fromErr == nil && toErr == nil && from.IsModule() == to.IsModule() {
				w.Written = append(w.Written, Statement{Statement: route{from, to}.in(in)})
			}
		}
	}
}

// findObjects leaves out most of a large state. A valid block never selects an
// object that stays where it is declared, so such an object matters only by
// occupying a module or a resource that a block may fill.
func (w *World) findObjects() {
	filled := map[addr.Resource]bool{}
	for _, s := range w.Written {
		filled[s.To.Instance.Local()] = true
	}
	var leaving bool
	for _, c := range w.Plan.Changes {
		leaving = leaving || c.Moved() || c.Action.Destroys() || c.Action.Forgets()
		if c.Action == plan.Create || c.Moved() {
			filled[c.Addr.Local()] = true
		}
	}
	if !leaving {
		return
	}
	w.byChange = map[*plan.Change]*object{}
	var last addr.Module
	for _, c := range w.Plan.Changes {
		if c.Addr.Mode != addr.Managed || c.Action == plan.Create || c.Importing != nil || c.Deposed != "" {
			continue
		}
		if c.Moved() || c.Action != plan.NoOp || c.Addr.Module != last || filled[c.Addr.Local()] {
			o := &object{change: c, start: c.Former()}
			w.objects, w.byChange[c], last = append(w.objects, o), o, c.Addr.Module
		}
	}
	for _, at := range w.Plan.Unplanned() {
		w.objects = append(w.objects, &object{start: at})
	}
}

func (w *World) replay(statements []replay.Statement, implies replay.Implies) replay.Result {
	starts := make([]addr.Instance, len(w.objects))
	for i, o := range w.objects {
		starts[i] = o.start
	}
	return replay.Run(replay.Input{Statements: statements, Objects: starts, Config: w.declared, Implies: implies})
}

// replayWritten compares what the written blocks do with what the plan says.
// They differ if the source has gained blocks since, as after a fix, or if
// the plan obeyed blocks that we cannot see.
func (w *World) replayWritten() {
	statements := make([]replay.Statement, len(w.Written))
	for i, s := range w.Written {
		statements[i] = s.Statement
	}
	result := w.replay(statements, w.implies)
	w.Faults = result.Faults

	taken := map[addr.Instance]bool{}
	for i, o := range w.objects {
		o.baseline = result.Outcomes[i]
		if at := o.baseline.At; o.change != nil && at != o.change.Addr && len(o.baseline.By) > 0 && w.declares(at) {
			o.stale, taken[at] = true, true
		}
	}
	for _, o := range w.objects {
		switch {
		case o.change == nil || o.stale || o.baseline.At == o.change.Addr:
		case taken[o.change.Addr]:
			o.stale = true
		default:
			o.start, o.baseline = o.change.Addr, replay.Outcome{At: o.change.Addr}
		}
	}
}

func (w *World) declares(at addr.Instance) bool {
	return w.declared.Has(addr.Endpoint{Instance: at})
}

// Stale reports whether the source has gained a block for an object since the
// plan was made, and where the object will go now.
func (w *World) Stale(c *plan.Change) (addr.Instance, bool) {
	if o := w.byChange[c]; o != nil && o.stale {
		return o.baseline.At, true
	}
	return addr.Instance{}, false
}

// MovedBy returns the written blocks that move an object, in the order in
// which they do.
func (w *World) MovedBy(c *plan.Change) []Statement {
	var statements []Statement
	if o := w.byChange[c]; o != nil {
		for _, i := range o.baseline.By {
			statements = append(statements, w.Written[i])
		}
	}
	return statements
}

// Implied reports whether the tool moves an object without being asked to.
func (w *World) Implied(c *plan.Change) bool {
	o := w.byChange[c]
	return o != nil && o.baseline.Implied
}
