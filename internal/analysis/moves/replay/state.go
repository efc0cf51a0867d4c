package replay

import (
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
)

// A state is the objects of one Terraform state while statements move them.
type state struct {
	root     module
	outcomes []Outcome
	written  int // statements from this index on are implied
}

// A module is one module instance. It is occupied only by resources of its
// own, not by those of its children.
type module struct {
	calls     map[string]*call
	resources map[label]instances // none is empty
}

type call struct{ instances map[addr.Key]*module }

// instances maps the keys of a resource to indexes of objects.
type instances map[addr.Key]int

// newState starts each object where its outcome has it.
func newState(outcomes []Outcome, written int) *state {
	s := &state{outcomes: outcomes, written: written}
	var path addr.Module
	m := &s.root
	for i := range outcomes {
		object := outcomes[i].At
		if object.Module != path {
			path, m = object.Module, s.root.descend(object.Module.Calls())
		}
		m.resource(labelOf(object.Resource))[object.Key] = i
	}
	return s
}

// descend returns the module that the calls lead to, and makes it if need be.
func (m *module) descend(calls []addr.Call) *module {
	for _, c := range calls {
		m = entry(&entry(&m.calls, c.Name).instances, c.Key)
	}
	return m
}

// find is descend for a module that may not exist.
func (m *module) find(calls []addr.Call) *module {
	for _, c := range calls {
		if m == nil || m.calls[c.Name] == nil {
			return nil
		}
		m = m.calls[c.Name].instances[c.Key]
	}
	return m
}

// each visits every instance of the module that the calls name, whatever its keys.
func (m *module) each(calls []addr.Call, visit func(*module)) {
	if len(calls) == 0 {
		visit(m)
	} else if c := m.calls[calls[0].Name]; c != nil {
		for _, child := range c.instances {
			child.each(calls[1:], visit)
		}
	}
}

// resource returns the instances of a resource that the caller will add to.
func (m *module) resource(l label) instances {
	if m.resources == nil {
		m.resources = map[label]instances{}
	}
	if m.resources[l] == nil {
		m.resources[l] = instances{}
	}
	return m.resources[l]
}

func (s *state) apply(st Statement, id int) {
	from, to, whole := st.From.Instance.Module.Calls(), st.To.Instance.Module.Calls(), st.Whole()
	s.root.each(st.In.Calls(), func(home *module) {
		switch {
		case !st.From.IsModule():
			if source := home.find(from); source != nil && source.resources[labelOf(st.From.Instance.Resource)] != nil {
				s.moveResource(source, home.descend(to), st, id)
			}
		case whole:
			s.moveCall(home, from, to, id)
		default:
			if source := home.find(from); source != nil {
				s.moveModules(source.pairWith(home, to, nil), id)
			}
		}
	})
}

func (s *state) moveResource(source, target *module, st Statement, id int) {
	from, to := labelOf(st.From.Instance.Resource), labelOf(st.To.Instance.Resource)
	objects := source.resources[from]
	if st.Whole() {
		blocked := target.resources[to] != nil
		for key, object := range objects {
			s.record(object, id, blocked)
			if !blocked {
				target.resource(to)[key] = object
			}
		}
		if !blocked {
			delete(source.resources, from)
		}
		return
	}
	object, ok := objects[st.From.Instance.Key]
	if !ok {
		return
	}
	_, blocked := target.resources[to][st.To.Instance.Key]
	if s.record(object, id, blocked); blocked {
		return
	}
	target.resource(to)[st.To.Instance.Key] = object
	if delete(objects, st.From.Instance.Key); len(objects) == 0 {
		delete(source.resources, from)
	}
}

func (s *state) moveCall(home *module, from, to []addr.Call, id int) {
	parent := home.find(from[:len(from)-1])
	if parent == nil || parent.calls[from[len(from)-1].Name] == nil {
		return
	}
	var moves []moduleMove
	for key, source := range parent.calls[from[len(from)-1].Name].instances {
		path := slices.Clone(to)
		path[len(path)-1].Key = key
		moves = source.pairWith(home, path, moves)
	}
	s.moveModules(moves, id)
}

// A moduleMove is one module instance and where it is sent. Each is blocked
// or not on its own, whatever becomes of its parent.
type moduleMove struct {
	source, home *module
	to           []addr.Call // from home
}

// pairWith lists the moves of m and all below it. They are listed before any
// is made, as the target may lie within the source.
func (m *module) pairWith(home *module, to []addr.Call, moves []moduleMove) []moduleMove {
	if len(m.resources) > 0 {
		moves = append(moves, moduleMove{m, home, to})
	}
	for name, c := range m.calls {
		for key, child := range c.instances {
			moves = child.pairWith(home, append(to[:len(to):len(to)], addr.Call{Name: name, Key: key}), moves)
		}
	}
	return moves
}

func (s *state) moveModules(moves []moduleMove, id int) {
	for _, move := range moves {
		target := move.home.descend(move.to)
		blocked := len(target.resources) > 0
		for _, objects := range move.source.resources {
			for _, object := range objects {
				s.record(object, id, blocked)
			}
		}
		if !blocked {
			target.resources, move.source.resources = move.source.resources, nil
		}
	}
}

func (s *state) record(object, id int, blocked bool) {
	switch o := &s.outcomes[object]; {
	case id >= s.written:
		o.Implied = o.Implied || !blocked
	case blocked:
		o.Blocked = append(o.Blocked, id)
	default:
		o.By = append(o.By, id)
	}
}

// finish reads each object's address off the tree.
func (s *state) finish() {
	var walk func(*module, addr.Module)
	walk = func(m *module, path addr.Module) {
		for l, objects := range m.resources {
			for key, object := range objects {
				resource := addr.Resource{Module: path, Mode: l.mode, Type: l.kind, Name: l.name}
				s.outcomes[object].At = resource.Instance(key)
			}
		}
		for name, c := range m.calls {
			for key, child := range c.instances {
				walk(child, path.Child(name, key))
			}
		}
	}
	walk(&s.root, addr.Module{})
}
