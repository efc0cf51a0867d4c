package replay

import "github.com/planward/planward/internal/terraform/addr"

// A label names a resource block or, with an empty kind, a module call.
type label struct {
	mode       addr.Mode
	kind, name string
}

func labelOf(r addr.Resource) label { return label{r.Mode, r.Type, r.Name} }

// A step selects one instance of a block, or all of them.
type step struct {
	label
	key addr.Key
	all bool
}

// usualSteps is the room that is kept for a pattern. A longer one grows.
const usualSteps = 8

// pattern spells one end of a statement from the root down. It writes over steps, which may be nil.
func pattern(steps []step, in addr.Module, e addr.Endpoint, whole bool) []step {
	steps = steps[:0]
	for _, call := range in.Steps {
		steps = append(steps, step{label: label{name: call.Name}, all: true})
	}
	for _, call := range e.Instance.Module.Steps {
		steps = append(steps, step{label: label{name: call.Name}, key: call.Key})
	}
	if !e.IsModule() {
		steps = append(steps, step{label: labelOf(e.Instance.Resource), key: e.Instance.Key})
	}
	steps[len(steps)-1].all = whole
	return steps
}

// An index is a trie of the ends of statements.
type index struct {
	blocks           map[label]*branch
	sources, targets []int // the statements with an end at this node
	hasResources     bool  // some of blocks are resources
}

// A branch holds the nodes under one resource or call.
type branch struct {
	all   *index
	keyed map[addr.Key]*index
}

func newIndex(statements []Statement) *index {
	root, room := &index{}, make([]step, 0, usualSteps)
	for i, s := range statements {
		whole := s.Whole()
		from, to := root.node(pattern(room, s.In, s.From, whole)), root.node(pattern(room, s.In, s.To, whole))
		from.sources, to.targets = append(from.sources, i), append(to.targets, i)
	}
	return root
}

func (n *index) node(steps []step) *index {
	for _, s := range steps {
		b := entry(&n.blocks, s.label)
		n.hasResources = n.hasResources || s.kind != ""
		if !s.all {
			n = entry(&b.keyed, s.key)
			continue
		}
		if b.all == nil {
			b.all = &index{}
		}
		n = b.all
	}
	return n
}

// entry returns the value that m holds for key, and makes it if need be.
func entry[K comparable, V any](m *map[K]*V, key K) *V {
	v := (*m)[key]
	if v == nil {
		if *m == nil {
			*m = map[K]*V{}
		}
		v = new(V)
		(*m)[key] = v
	}
	return v
}

// A relation is how one end stands to another.
type relation struct {
	same   bool // both can select the same thing, so one statement can continue the other
	within bool // the first selects part of what the second does
}

// overlaps visits each node whose ends select what steps does, or more.
func (n *index) overlaps(steps []step, visit func(*index, relation)) {
	s, last := steps[0], len(steps) == 1
	b := n.blocks[s.label]
	if b == nil {
		return
	}
	isCall := s.kind == ""
	follow := func(child *index, all bool) {
		switch {
		case child == nil:
		case last:
			visit(child, relation{same: isCall || all == s.all, within: all && !s.all})
		default:
			visit(child, relation{within: true})
			child.overlaps(steps[1:], visit)
		}
	}
	follow(b.all, true)
	if !s.all {
		follow(b.keyed[s.key], false)
	} else if isCall {
		for _, child := range b.keyed {
			follow(child, false)
		}
	}
}

// names reports whether a statement has an end at a resource, with any key,
// or at a module instance or one of its own resources.
func (n *index) names(steps []step) bool {
	switch {
	case n == nil:
		return false
	case len(steps) == 0:
		return n.hasResources || len(n.sources)+len(n.targets) > 0
	}
	b := n.blocks[steps[0].label]
	return b != nil && (steps[0].kind != "" || b.all.names(steps[1:]) || b.keyed[steps[0].key].names(steps[1:]))
}
