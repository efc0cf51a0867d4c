package state

import (
	"maps"
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
)

// A repeatedBlock is a resource or a module call within one module.
type repeatedBlock struct {
	resource addr.Resource
	call     string
}

// metaIn returns the block's count and its kin, which are absent if m lacks the block.
func (b repeatedBlock) metaIn(m *config.Module) config.Meta {
	if call := m.Call(b.call); call != nil {
		return call.Meta
	} else if r := m.Resource(b.resource); r != nil {
		return r.Meta
	}
	return config.Meta{}
}

func (b repeatedBlock) instance(in addr.Module, key addr.Key) string {
	if b.call != "" {
		return in.Child(b.call, key).String()
	}
	b.resource.Module = in
	return b.resource.Instance(key).String()
}

// plannedKeys are the instances that a plan keeps or creates, by the module instance that declares their blocks.
type plannedKeys map[addr.Module]map[repeatedBlock][]addr.Key

func (all plannedKeys) add(in addr.Module, b repeatedBlock, key addr.Key) {
	if all[in] == nil {
		all[in] = map[repeatedBlock][]addr.Key{}
		if !in.IsRoot() {
			parent, call := in.Parent()
			all.add(parent, repeatedBlock{call: call.Name}, call.Key)
		}
	}
	all[in][b] = append(all[in][b], key)
}

// keys compares the instances of each block whose count or for_each may be outdated with those in the plan.
func (r *recomputation) keys() *Mismatch {
	suspects := map[addr.Module][]suspectBlock{}
	for _, n := range r.head.Nodes() {
		if found := r.suspectsIn(n); found != nil {
			suspects[n.Path] = found
		}
	}
	if len(suspects) == 0 {
		return nil
	}
	planned := plannedKeys{addr.Module{}: {}}
	for _, c := range r.plan.Changes {
		if staysManaged(c) {
			planned.add(c.Addr.Module, repeatedBlock{resource: c.Addr.Local()}, c.Addr.Key)
		}
	}
	for _, in := range slices.SortedFunc(maps.Keys(planned), addr.Module.Compare) {
		for _, b := range suspects[in.Block()] {
			if m := r.keysOf(in, b, planned[in][b.repeatedBlock]); m != nil {
				return m
			}
		}
	}
	return nil
}

type suspectBlock struct {
	repeatedBlock
	relies reliance
	// hasObjects means that each instance of the block puts an object into the plan.
	hasObjects bool
}

func (r *recomputation) suspectsIn(n *config.Node) (found []suspectBlock) {
	if n.Module == nil {
		return nil
	}
	add := func(b repeatedBlock, hasObjects bool) {
		if meta := b.metaIn(n.Module); meta.Repeated() || meta.Enabled != nil {
			if relies := r.relies.ofRepetition(n, b.metaIn); relies.isSuspect() {
				found = append(found, suspectBlock{b, relies, hasObjects})
			}
		}
	}
	for _, block := range n.Module.Resources {
		if block.Addr.Mode == addr.Managed {
			add(repeatedBlock{resource: block.Addr}, true)
		}
	}
	for _, child := range n.Children {
		hasObjects := child.Module != nil && slices.ContainsFunc(child.Module.Resources, isSingle)
		add(repeatedBlock{call: child.Call.Name}, hasObjects)
	}
	return found
}

// isSingle reports whether a block is that of exactly one managed object.
func isSingle(r *config.Resource) bool {
	return r.Addr.Mode == addr.Managed && !r.Repeated() && r.Enabled == nil
}

func (r *recomputation) keysOf(in addr.Module, b suspectBlock, planned []addr.Key) *Mismatch {
	evaluate := func(ev *eval.Evaluator, tree *config.Tree) ([]addr.Key, map[addr.Key]bool) {
		m := tree.Module(in.Block())
		if m.Call(b.call) == nil && m.Resource(b.resource) == nil {
			return nil, nil
		}
		keys, known := ev.Keys(in, b.metaIn(m))
		if !known {
			return nil, nil
		}
		return keys, keySet(keys)
	}
	written, now := evaluate(r.now, r.head)
	if now == nil {
		return nil
	}
	inPlan := keySet(planned)
	odd := slices.DeleteFunc(slices.Concat(planned, written), func(key addr.Key) bool {
		return now[key] == inPlan[key] || !inPlan[key] && (!b.hasObjects || !r.isWhole())
	})
	if len(odd) == 0 {
		return nil
	}
	_, before := evaluate(r.before, r.base)
	for _, key := range odd {
		if before != nil && before[key] == inPlan[key] {
			return r.mismatch(asBase, b.relies, b.instance(in, key))
		}
	}
	if before != nil && maps.Equal(before, now) {
		return nil // the change leaves the keys as they were, so CI has had a hand in them
	}
	return r.mismatch(asNeither, b.relies, b.instance(in, odd[0]))
}

func keySet(keys []addr.Key) map[addr.Key]bool {
	set := make(map[addr.Key]bool, len(keys))
	for _, key := range keys {
		set[key] = true
	}
	return set
}
