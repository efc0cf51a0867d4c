package moves

import (
	"path"
	"strings"
	"sync"

	"github.com/planward/planward/internal/analysis/moves/replay"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/lock"
	"github.com/planward/planward/internal/terraform/plan"
)

// A RootState is a state, or a root without a plan, with what its written blocks do.
type RootState struct {
	*state.State
	IsRoot        bool // false for a module that only callers elsewhere load
	PredatesMoved bool // its plan was made before Terraform had moved blocks
	Written       []Statement
	Faults        []replay.Fault // their indexes are those of Written

	repo     *Repository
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

	// Indexes that only a handover calls for.
	handoverBlocks   func() *handoverBlocks
	readsWorkspace   func() bool
	unplannedSibling func() report.Text
	locked           func() []*lock.Entry
}

// A Statement is a well-formed moved block at one of the places where a
// state loads it.
type Statement struct {
	replay.Statement
	Block *config.Moved // nil in a downloaded module
}

// A home is a folder whose blocks hold in a module of the state.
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
	baseline *replay.Outcome // under the written blocks
	stale    bool            // they take it elsewhere than the plan does
}

func newRootState(repo *Repository, s *state.State, isRoot bool) *RootState {
	rs := &RootState{State: s, IsRoot: isRoot, repo: repo, declared: newDeclared(s, isRoot), implies: replay.Resources}
	if s.Plan != nil && s.Plan.Tool == plan.OpenTofu && !s.Plan.OlderThan("1.11") {
		rs.implies = replay.Modules
	}
	rs.saves, rs.creates = sync.OnceValue(rs.findSaviours), sync.OnceValue(rs.findCreated)
	rs.idle = sync.OnceValue(rs.findIdle)
	rs.readsWorkspace = sync.OnceValue(func() bool { return readsWorkspace(s.Head) })
	rs.unplannedSibling = sync.OnceValue(func() report.Text { return repo.findUnplannedState(s.Root) })
	rs.handoverBlocks, rs.locked = sync.OnceValue(rs.findHandoverBlocks), sync.OnceValue(rs.readLock)
	rs.PredatesMoved = s.Plan != nil && s.Plan.OlderThan("1.1")
	rs.findHomes()
	rs.readDownloaded()
	if s.Plan != nil {
		rs.findObjects()
	}
	rs.replayWritten()
	if s.Plan != nil && s.Plan.Predicted {
		// A predicted plan has each instance that may exist, and a fault needs one that does.
		if rs.Faults = nil; len(rs.Written) > 0 {
			rs.Faults = newRootState(repo, state.New(s.StateID, nil, s.Head, s.Base), isRoot).Faults
		}
	}
	return rs
}

func (rs *RootState) findHomes() {
	rs.homesAt = map[addr.Module][]home{}
	add := func(h home, blocks []*config.Moved) {
		rs.homes, rs.homesAt[h.path] = append(rs.homes, h), append(rs.homesAt[h.path], h)
		for _, b := range blocks {
			if len(b.Faults) == 0 && b.From.IsModule() == b.To.IsModule() {
				rs.Written = append(rs.Written, Statement{route{b.From, b.To}.in(h.path), b})
			}
		}
	}
	for _, n := range rs.Head.Nodes() {
		if n.Module != nil {
			add(home{n.Module.Dir, n.Path, n}, n.Module.Moved)
		}
	}
	// Without source, and in a Terragrunt unit, whose own files are copied
	// over its module's, blocks go in a file of their own.
	if homes := rs.homesAt[addr.Module{}]; len(homes) == 0 || homes[0].dir != rs.Root {
		var blocks []*config.Moved
		if m := rs.repo.Head.Module(rs.Root); m != nil {
			for _, b := range m.Moved {
				if rs.Head != nil || strings.HasPrefix(path.Base(b.File.Path), movesStem) {
					blocks = append(blocks, b)
				}
			}
		}
		add(home{dir: rs.Root}, blocks)
	}
}

// readDownloaded adds the blocks that a packed plan found in downloaded modules.
func (rs *RootState) readDownloaded() {
	if rs.Plan == nil || rs.Plan.Origin == nil {
		return
	}
	for _, m := range rs.Plan.Origin.Modules {
		var in addr.Module
		for name := range strings.SplitSeq(m.Key, ".") {
			in = in.Child(name, addr.Key{})
		}
		if _, err := addr.ParseModule(in.String()); err != nil || len(rs.homesAt[in]) > 0 {
			continue
		}
		for _, b := range m.Moved {
			from, fromErr := addr.ParseEndpoint(b.From)
			to, toErr := addr.ParseEndpoint(b.To)
			if fromErr == nil && toErr == nil && from.IsModule() == to.IsModule() {
				rs.Written = append(rs.Written, Statement{Statement: route{from, to}.in(in)})
			}
		}
	}
}

// findObjects leaves out most of a large state. A valid block never selects an
// object that stays where it is declared, so such an object matters only by
// occupying a module or a resource that a block may fill.
func (rs *RootState) findObjects() {
	filled := map[addr.Resource]bool{}
	for _, s := range rs.Written {
		filled[s.To.Instance.Local()] = true
	}
	var leaving bool
	for _, c := range rs.Plan.Changes {
		leaving = leaving || c.Moved() || c.Action.Destroys() || c.Action.Forgets()
		if c.Action == plan.Create || c.Moved() {
			filled[c.Addr.Local()] = true
		}
	}
	if !leaving {
		return
	}
	rs.byChange = map[*plan.Change]*object{}
	var last addr.Module
	for _, c := range rs.Plan.Changes {
		if c.Addr.Mode != addr.Managed || c.Action == plan.Create || c.Importing != nil || c.Deposed != "" {
			continue
		}
		if c.Moved() || c.Action != plan.NoOp || c.Addr.Module != last || filled[c.Addr.Local()] {
			o := &object{change: c, start: c.Former()}
			rs.objects, rs.byChange[c], last = append(rs.objects, o), o, c.Addr.Module
		}
	}
	for _, at := range rs.Plan.Unplanned() {
		rs.objects = append(rs.objects, &object{start: at})
	}
}

func (rs *RootState) replay(statements []replay.Statement, implies replay.Implies) replay.Result {
	starts := make([]addr.Instance, len(rs.objects))
	for i, o := range rs.objects {
		starts[i] = o.start
	}
	return replay.Run(replay.Input{
		Statements: statements, Objects: starts, Config: rs.declared, Implies: implies, Scheduler: &rs.repo.scheduler,
	})
}

// replayWritten compares what the written blocks do with what the plan says.
// They differ if the source has gained blocks since, as after a fix, or if
// the plan obeyed blocks that we cannot see.
func (rs *RootState) replayWritten() {
	statements := make([]replay.Statement, len(rs.Written))
	for i, s := range rs.Written {
		statements[i] = s.Statement
	}
	result := rs.replay(statements, rs.implies)
	rs.Faults = result.Faults

	taken := map[addr.Instance]bool{}
	for i, o := range rs.objects {
		o.baseline = &result.Outcomes[i]
		if at := o.baseline.At; o.change != nil && at != o.change.Addr && len(o.baseline.By) > 0 && rs.declares(at) {
			o.stale, taken[at] = true, true
		}
	}
	for _, o := range rs.objects {
		switch {
		case o.change == nil || o.stale || o.baseline.At == o.change.Addr:
		case taken[o.change.Addr]:
			o.stale = true
		default:
			o.start, *o.baseline = o.change.Addr, replay.Outcome{At: o.change.Addr}
		}
	}
}

func (rs *RootState) declares(at addr.Instance) bool {
	return rs.declared.Has(addr.Endpoint{Instance: at})
}

// Stale reports whether the source has gained a block for an object since the
// plan was made, and where the object will go now.
func (rs *RootState) Stale(c *plan.Change) (addr.Instance, bool) {
	if o := rs.byChange[c]; o != nil && o.stale {
		return o.baseline.At, true
	}
	return addr.Instance{}, false
}

// MovedBy returns the written blocks that move an object, in the order in
// which they do.
func (rs *RootState) MovedBy(c *plan.Change) []Statement {
	var statements []Statement
	if o := rs.byChange[c]; o != nil {
		for _, i := range o.baseline.By {
			statements = append(statements, rs.Written[i])
		}
	}
	return statements
}

// Implied reports whether the tool moves an object without being asked to.
func (rs *RootState) Implied(c *plan.Change) bool {
	o := rs.byChange[c]
	return o != nil && o.baseline.Implied
}
