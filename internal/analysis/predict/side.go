package predict

import (
	"iter"
	"slices"

	"github.com/planward/planward/internal/analysis/moves/replay"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
)

// MaxInstances is how many objects and module instances of one root are listed.
const MaxInstances = 200_000

// usualObjects is the room that a side starts with.
const usualObjects = 32

// A side is the objects that one commit declares for a root.
type side struct {
	tree      *config.Tree
	eval      *eval.Evaluator
	published bool
	// unread holds the sources of the downloaded modules that are taken as a whole
	// even if they are at hand.
	unread map[string]bool
	// existing is the evaluator's [eval.Alone.Existing]. It is set before any
	// argument is asked for.
	existing func(eval.Ref) (string, bool)

	objects []addr.Instance
	// blocks holds each resource and call of each module instance, named without
	// its last key.
	blocks    map[addr.Endpoint]eval.Instances
	modules   map[addr.Module][]addr.Module // the instances of each module, by its path without keys
	instances int
}

func newSide(in given, tree *config.Tree, unread map[string]bool) *side {
	s := &side{
		tree: tree, published: in.published, unread: unread,
		objects: make([]addr.Instance, 0, usualObjects),
		blocks:  map[addr.Endpoint]eval.Instances{}, modules: map[addr.Module][]addr.Module{},
	}
	s.eval = eval.NewAlone(tree, eval.Alone{
		Values: in.values, Defaults: !in.published, Set: in.set, Unset: in.unset, Closed: s.closed,
		Existing: func(ref eval.Ref) (string, bool) { return s.existing(ref) },
	})
	s.list(addr.Module{})
	return s
}

// list adds the objects of a module instance and of those below it.
func (s *side) list(in addr.Module) {
	if s.closed(in) {
		if !in.IsRoot() {
			s.objects = append(s.objects, addr.Contents(in))
		}
		return
	}
	m := s.tree.Module(in)
	s.modules[in.Block()] = append(s.modules[in.Block()], in)
	for _, r := range m.Resources {
		if r.Addr.Mode == addr.Managed {
			block := addr.Endpoint{Instance: r.Addr.Instance(addr.Key{})}.In(in)
			for _, key := range s.keys(block, r.Meta) {
				s.objects = append(s.objects, block.WithKey(key).Instance)
			}
		}
	}
	for _, c := range m.Calls {
		for _, key := range s.keys(addr.ModuleEndpoint(in.Child(c.Name, addr.Key{})), c.Meta) {
			s.list(in.Child(c.Name, key))
		}
	}
}

func (s *side) keys(block addr.Endpoint, meta config.Meta) []addr.Key {
	if s.instances > MaxInstances {
		return nil
	}
	found := s.eval.Instances(block.Holder(), meta)
	s.blocks[block], s.instances = found, s.instances+len(found.Keys)
	return found.Keys
}

// cutShort reports whether a limit kept some of the side from being evaluated.
func (s *side) cutShort() bool { return s.instances > MaxInstances || s.eval.Exhausted() }

// closed reports whether a module is taken as a whole.
func (s *side) closed(m addr.Module) bool {
	n := s.tree.At(m)
	return n == nil || n.Module == nil || n.Call != nil && len(s.unread) > 0 && s.unread[config.PackageOf(n.Call.Source)]
}

// downloads returns the packages of the calls whose modules are not in the repository.
func (s *side) downloads() map[string]bool {
	packages := map[string]bool{}
	for _, n := range s.tree.Nodes() {
		if n.Call != nil && !n.Call.IsLocal() {
			packages[config.PackageOf(n.Call.Source)] = true
		}
	}
	return packages
}

// provider returns the local name of an object's provider.
func (s *side) provider(at addr.Instance) string {
	if r := s.tree.Resource(at.Resource); r != nil {
		return r.Provider.Name
	}
	return ""
}

// Repetition is part of [replay.Config].
func (s *side) Repetition(e addr.Endpoint) replay.Repetition { return replay.RepetitionIn(s.tree, e) }

// Instances is part of [replay.Config].
func (s *side) Instances(path addr.Module) []addr.Module { return s.modules[path] }

// Has is part of [replay.Config]. It denies an instance that only may exist.
func (s *side) Has(e addr.Endpoint) bool {
	found := s.blocks[e.WithKey(addr.Key{})]
	_, listed := slices.BinarySearchFunc(found.Keys, e.Key(), addr.Key.Compare)
	return listed && found.Certain
}

// steps yields the module instances that lead to an object, then the object.
// The stand-in for a module's contents adds no step to the module's own.
func steps(at addr.Instance) iter.Seq[addr.Endpoint] {
	return func(yield func(addr.Endpoint) bool) {
		for m := range at.Module.Steps {
			if !yield(addr.ModuleEndpoint(m)) {
				return
			}
		}
		if !at.IsContents() {
			yield(addr.Endpoint{Instance: at})
		}
	}
}
