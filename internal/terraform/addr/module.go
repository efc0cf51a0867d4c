package addr

import "strings"

// A Module is the path from a root module to one module instance.
// The zero Module is the root.
type Module struct {
	path string // canonical text, so that == works at any depth
}

// A Call is one step of a module path.
type Call struct {
	Name string
	Key  Key
}

// ModuleOf returns the module that the calls lead to from the root.
func ModuleOf(calls ...Call) Module {
	var m Module
	for _, c := range calls {
		m = m.Child(c.Name, c.Key)
	}
	return m
}

// IsRoot reports whether m is the root module.
func (m Module) IsRoot() bool { return m.path == "" }

func (m Module) String() string { return m.path }

// Compare orders modules by their text, which puts parents before children.
func (m Module) Compare(o Module) int { return strings.Compare(m.path, o.path) }

// Child returns the instance of a call that m makes.
func (m Module) Child(name string, key Key) Module {
	return m.Join(Module{"module." + name + key.String()})
}

// Join returns the module that rel names when read inside m.
func (m Module) Join(rel Module) Module {
	if m.IsRoot() || rel.IsRoot() {
		return Module{m.path + rel.path}
	}
	return Module{m.path + "." + rel.path}
}

// Rel returns m as ancestor names it. It reports false unless m is ancestor
// or lies within it.
func (m Module) Rel(ancestor Module) (Module, bool) {
	if ancestor.IsRoot() {
		return m, true
	}
	rest, ok := strings.CutPrefix(m.path, ancestor.path)
	if !ok || rest != "" && rest[0] != '.' {
		return Module{}, false
	}
	return Module{strings.TrimPrefix(rest, ".")}, true
}

// Calls returns the steps of m from the root down.
func (m Module) Calls() []Call {
	var calls []Call
	for s := (scanner{m.path}); s.rest != ""; s.skip(".") {
		s.skip("module.")
		name := s.name()
		key, _ := s.key() // the path is canonical, so its keys parse
		calls = append(calls, Call{name, key})
	}
	return calls
}

// Parent returns the module that calls m, and that call.
// The root is its own parent, with a zero Call.
func (m Module) Parent() (Module, Call) {
	calls := m.Calls()
	if len(calls) == 0 {
		return m, Call{}
	}
	return ModuleOf(calls[:len(calls)-1]...), calls[len(calls)-1]
}

// Lineage returns the modules from the root down to m, both included.
func (m Module) Lineage() []Module {
	calls := m.Calls()
	line := make([]Module, len(calls)+1)
	for i, c := range calls {
		line[i+1] = line[i].Child(c.Name, c.Key)
	}
	return line
}

// Block returns m without its keys: the path through the configuration.
func (m Module) Block() Module {
	keyless, rest, keyed := strings.Cut(m.path, "[")
	if !keyed || !strings.Contains(rest, "].") { // no call follows the first key
		return Module{keyless}
	}
	var block Module
	for _, c := range m.Calls() {
		block = block.Child(c.Name, Key{})
	}
	return block
}
