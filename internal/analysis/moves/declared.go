package moves

import (
	"slices"
	"sync"

	"github.com/planward/planward/internal/analysis/moves/replay"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// declared is a state's [replay.Config]. Blocks come from the source. Their
// instances come from the plan, or else from evaluating count and for_each.
type declared struct {
	*state.State
	isRoot    bool // if not, the module's variables have no known values
	planned   func() *planned
	outlined  func() map[addr.Endpoint]replay.Repetition
	static    func() *eval.Evaluator
	instances map[addr.Module][]addr.Module
	keys      map[addr.Endpoint][]addr.Key // evaluated, sorted
}

// anyKey stands for the instances of a call whose keys are not known.
var anyKey = addr.StringKey("*")

// planned is the shape of a configuration as its plan shows it.
type planned struct {
	repetition map[addr.Endpoint]replay.Repetition // by block
	modules    map[addr.Module]bool
	calls      map[addr.Module][]addr.Key // by call, without its last key
}

func newDeclared(s *state.State, isRoot bool) *declared {
	return &declared{
		State: s, isRoot: isRoot, planned: sync.OnceValue(func() *planned { return readPlanned(s) }),
		static:    sync.OnceValue(func() *eval.Evaluator { return eval.New(s.Head, nil, s.Workspace) }),
		outlined:  sync.OnceValue(func() map[addr.Endpoint]replay.Repetition { return outline(s.Plan) }),
		instances: map[addr.Module][]addr.Module{}, keys: map[addr.Endpoint][]addr.Key{},
	}
}

func stays(c *plan.Change) bool {
	return c != nil && !c.Action.Vacates()
}

func readPlanned(s *state.State) *planned {
	p := &planned{map[addr.Endpoint]replay.Repetition{}, map[addr.Module]bool{{}: true}, map[addr.Module][]addr.Key{}}
	if s.Plan == nil {
		return p
	}
	var module, block addr.Module
	var last addr.Resource
	opaque := s.Head.Module(module) == nil
	for _, c := range s.Plan.Changes {
		if !stays(c) || c.Addr.Resource == last {
			continue
		}
		if last = c.Addr.Resource; last.Module != module {
			module, block = last.Module, last.Module.Block()
			opaque = s.Head.Module(block) == nil
			p.addModule(module)
		}
		if opaque {
			p.repetition[addr.Endpoint{Instance: c.Addr}.Block()] = repetitionOf(c.Addr.Key)
		}
	}
	return p
}

func (p *planned) addModule(m addr.Module) {
	for !p.modules[m] {
		parent, call := m.Parent()
		whole := parent.Child(call.Name, addr.Key{})
		p.modules[m], p.calls[whole] = true, append(p.calls[whole], call.Key)
		p.repetition[addr.ModuleEndpoint(m.Block())] = repetitionOf(call.Key)
		m = parent
	}
}

func repetitionOf(key addr.Key) replay.Repetition {
	if _, counted := key.Index(); counted {
		return replay.Count
	} else if key.IsZero() {
		return replay.Single
	}
	return replay.ForEach
}

// hasSourceFor reports whether tree has the source that would declare e.
// A block that it does not show is then surely absent.
func hasSourceFor(tree *config.Tree, e addr.Endpoint) bool {
	n := tree.Nearest(e.Holder())
	return n != nil && n.Module != nil && !n.Module.Partial
}

// Declares reports whether tree is known to have the block that e names.
func Declares(tree *config.Tree, e addr.Endpoint) bool {
	block, _ := tree.Declaration(e)
	return block != nil
}

// MayDeclare reports whether tree has the block that e names, or is missing
// the source that would tell.
func MayDeclare(tree *config.Tree, e addr.Endpoint) bool {
	return Declares(tree, e) || !hasSourceFor(tree, e)
}

// HasInstance reports whether any instance of the module at path declares the
// instance that e names there.
func (rs *RootState) HasInstance(path addr.Module, e addr.Endpoint) bool {
	return slices.ContainsFunc(rs.declared.Instances(path), func(site addr.Module) bool {
		return rs.declared.Has(e.In(site))
	})
}

// Static returns an evaluator that knows the source and nothing of the plan.
func (rs *RootState) Static() *eval.Evaluator { return rs.declared.static() }

// Declaration returns the block that e names from the root, or nil.
func (rs *RootState) Declaration(e addr.Endpoint) *config.Block {
	block, _ := rs.Head.Declaration(e)
	return block
}

func (d *declared) Repetition(e addr.Endpoint) replay.Repetition {
	if written := replay.RepetitionIn(d.Head, e); written != replay.Undeclared || hasSourceFor(d.Head, e) {
		return written
	}
	return d.plannedRepetition(e)
}

// plannedRepetition answers for a block whose source is not at hand. Its
// instances tell best, but one that has none shows only in the plan's outline.
func (d *declared) plannedRepetition(e addr.Endpoint) replay.Repetition {
	if seen := d.planned().repetition[e.Block()]; seen != replay.Undeclared || d.Plan == nil {
		return seen
	}
	return d.outlined()[e.Block()]
}

// outline returns the blocks of a plan's configuration. It leaves out a count or
// for_each that is neither a constant nor a reference, so a block without
// instances that shows neither has one of them all the same.
func outline(p *plan.Plan) map[addr.Endpoint]replay.Repetition {
	blocks := map[addr.Endpoint]replay.Repetition{}
	add := func(e addr.Endpoint, meta config.Meta) {
		if blocks[e] = replay.ForEach; meta.Count != nil {
			blocks[e] = replay.Count
		}
	}
	for _, n := range config.Outline(p).Nodes() {
		if n.Call != nil {
			add(addr.ModuleEndpoint(n.Path), n.Call.Meta)
		}
		if n.Module == nil {
			continue
		}
		for _, r := range n.Module.Resources {
			if r.Addr.Mode == addr.Managed {
				add(addr.Endpoint{Instance: r.Addr.Instance(addr.Key{})}.In(n.Path), r.Meta)
			}
		}
	}
	return blocks
}

func (d *declared) Has(e addr.Endpoint) bool {
	switch {
	case e.IsZero():
		return true
	case d.changedRepetition(e):
		return false
	case d.Plan != nil && e.IsModule() && d.planned().modules[e.Instance.Module]:
		return true
	case d.Plan != nil && !e.IsModule() && e.Instance.Mode == addr.Managed:
		return stays(d.Plan.Change(e.Instance))
	}
	_, found := slices.BinarySearchFunc(d.sourceKeys(e.WithKey(addr.Key{})), e.Key(), addr.Key.Compare)
	return found && d.Has(addr.ModuleEndpoint(e.Holder()))
}

// changedRepetition reports whether e has an index although its block has
// for_each. A plan may still show it, if the block was rewritten since.
func (d *declared) changedRepetition(e addr.Endpoint) bool {
	if _, counted := e.Key().Index(); !counted {
		return false
	}
	_, meta := d.Head.Declaration(e)
	return meta.ForEach != nil
}

// sourceKeys returns the keys that the source alone gives a block, named
// without its last key. A plan knows better than an evaluation, so with one
// only a block that does not repeat has any.
func (d *declared) sourceKeys(e addr.Endpoint) []addr.Key {
	keys, ok := d.keys[e]
	if ok {
		return keys
	}
	switch block, meta := d.Head.Declaration(e); {
	case block == nil:
	case !meta.Repeated() && meta.Enabled == nil:
		keys = []addr.Key{{}}
	case d.Plan == nil:
		if keys, ok = d.evaluateKeys(e, meta); !ok && e.IsModule() {
			keys = []addr.Key{anyKey}
		}
		keys = slices.SortedFunc(slices.Values(keys), addr.Key.Compare)
	}
	d.keys[e] = keys
	return keys
}

// evaluateKeys trusts the values of variables only in a root: a module that
// nothing here calls gets them from callers elsewhere.
func (d *declared) evaluateKeys(e addr.Endpoint, meta config.Meta) ([]addr.Key, bool) {
	holder := e.Holder()
	if !d.isRoot && readsInputs(d.Head.Module(holder), meta) {
		return nil, false
	}
	return d.static().Keys(holder, meta)
}

func (d *declared) Instances(path addr.Module) []addr.Module {
	if path.IsRoot() {
		return []addr.Module{path}
	}
	instances, ok := d.instances[path]
	if ok {
		return instances
	}
	above, call := path.Parent()
	for _, parent := range d.Instances(above) {
		whole := parent.Child(call.Name, addr.Key{})
		keys := d.planned().calls[whole]
		if len(keys) == 0 {
			keys = d.sourceKeys(addr.ModuleEndpoint(whole))
		}
		for _, key := range keys {
			instances = append(instances, parent.Child(call.Name, key))
		}
	}
	d.instances[path] = instances
	return instances
}
