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
	path := append(make([]byte, 0, usualLength), m.path...)
	if !m.IsRoot() {
		path = append(path, '.')
	}
	return Module{string(key.appendTo(append(append(path, "module."...), name...)))}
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

// Steps yields each module from below the root down to m, with the call that leads to it.
func (m Module) Steps(yield func(Module, Call) bool) {
	for s := (scanner{m.path}); s.rest != ""; s.skip(".") {
		s.skip("module.")
		name := s.name()
		key, _ := s.key() // the path is canonical, so its keys parse
		if !yield(Module{m.path[:len(m.path)-len(s.rest)]}, Call{name, key}) {
			return
		}
	}
}

// Calls returns the steps of m from the root down.
func (m Module) Calls() []Call {
	var calls []Call
	for _, call := range m.Steps {
		calls = append(calls, call)
	}
	return calls
}

// Depth returns the number of calls that lead to m.
func (m Module) Depth() (n int) {
	for range m.Steps {
		n++
	}
	return n
}

// Parent returns the module that calls m, and that call.
// The root is its own parent, with a zero Call.
func (m Module) Parent() (parent Module, last Call) {
	whole := m.withoutLastKey()
	parent, last.Name = whole.cutCall()
	last.Key, _ = (&scanner{m.path[len(whole.path):]}).key() // the path is canonical, so its keys parse
	return parent, last
}

// withoutLastKey returns the call that m is an instance of.
func (m Module) withoutLastKey() Module {
	end := len(m.path)
	if unclosed, named := strings.CutSuffix(m.path, `"]`); named {
		end = strings.LastIndex(unclosed, `["`) // a quote within a key follows a backslash
	} else if strings.HasSuffix(m.path, "]") {
		end = strings.LastIndexByte(m.path, '[')
	}
	return Module{m.path[:max(end, 0)]}
}

// cutCall splits a path whose last step has no key.
func (m Module) cutCall() (parent Module, name string) {
	start := strings.LastIndexByte(m.path, '.') + 1
	return Module{m.path[:max(start-len(".module."), 0)]}, m.path[start:]
}

// Lineage returns the modules from the root down to m, both included.
func (m Module) Lineage() []Module {
	line := make([]Module, 1, 4)
	for at := range m.Steps {
		line = append(line, at)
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
	for _, c := range m.Steps {
		block = block.Child(c.Name, Key{})
	}
	return block
}
