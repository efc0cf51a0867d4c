package eval

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// A shape is what all instances of one module call share.
type shape struct {
	ev       *Evaluator
	parent   *shape
	name     string
	source   *config.Module // nil if nothing is known of it
	children map[string]*shape
}

// A scope is one instance of a module.
type scope struct {
	*shape
	addr   addr.Module
	caller *scope // nil at the root
	key    addr.Key
	named  map[identifier]*Value
	shared map[hclsyntax.Expression]*Value // results that are the same for every instance of a block
}

// An identifier is something that a module names, such as {"var", "size"} or
// {"data", "aws_ami", "base"}.
type identifier struct{ space, name, label string }

func (ev *Evaluator) scope(m addr.Module) *scope {
	if s := ev.scopes[m]; s != nil {
		return s
	}
	s := &scope{addr: m, named: map[identifier]*Value{}, shared: map[hclsyntax.Expression]*Value{}}
	if m.IsRoot() {
		s.shape = &shape{ev: ev, source: ev.wholeTree().Module(m), children: map[string]*shape{}}
	} else {
		parent, call := m.Parent()
		s.caller, s.key = ev.scope(parent), call.Key
		if s.shape = s.caller.children[call.Name]; s.shape == nil {
			s.shape = &shape{
				ev: ev, parent: s.caller.shape, name: call.Name,
				source: ev.wholeTree().Module(m), children: map[string]*shape{},
			}
			s.caller.children[call.Name] = s.shape
		}
	}
	ev.scopes[m] = s
	return s
}

func (s *shape) arguments(r addr.Resource) []string { return s.source.Resource(r).Arguments() }

// once computes a named value a single time. A value that needs itself finds
// itself opaque.
func (s *scope) once(name identifier, compute func() *Value) *Value {
	if v := s.named[name]; v != nil {
		return v
	}
	s.named[name] = opaque
	v := s.ev.nested(compute)
	if v.kind == failed {
		v = opaque // Terraform would not have planned, so the error is ours
	}
	s.named[name] = v
	return v
}

// nested bounds the depth of the Go stack.
func (ev *Evaluator) nested(compute func() *Value) *Value {
	if !ev.enter() {
		return opaque
	}
	v := compute()
	ev.nesting--
	return v
}

func (ev *Evaluator) enter() bool {
	if ev.nesting >= maxNesting {
		ev.exhausted = true
		return false
	}
	if !ev.spend(1) {
		return false
	}
	ev.nesting++
	return true
}

func (s *scope) top() *frame { return &frame{scope: s} }

func (s *scope) local(name string) *Value {
	return s.once(identifier{space: "local", name: name}, func() *Value {
		if a := s.source.Local(name); a != nil {
			return s.top().eval(a.Expr)
		}
		return opaque
	})
}

func (s *scope) output(name string) *Value {
	return s.once(identifier{space: "output", name: name}, func() *Value {
		if o := s.source.Output(name); o != nil {
			return s.top().eval(o.Expr("value"))
		}
		return opaque
	})
}

// outputNames returns the module's outputs, and whether those are surely all.
func (s *shape) outputNames() (names []string, all bool) {
	if s.source == nil {
		return nil, false
	}
	for _, o := range s.source.Outputs {
		names = append(names, o.Name)
	}
	return names, !s.source.Partial
}

// environment returns path.NAME or terraform.NAME.
func (s *scope) environment(space, name string) *Value {
	root := s.ev.tree.Module(addr.Module{})
	switch space + "." + name {
	case "terraform.workspace", "terraform.env", "tofu.workspace":
		if s.ev.workspace != "" {
			return text(s.ev.workspace)
		}
	case "path.root":
		return text(".")
	case "path.module":
		if s.source.InRepository() && root.InRepository() {
			rel, _ := filepath.Rel(root.Dir, s.source.Dir) // both lie within the repository
			return text(filepath.ToSlash(rel))
		}
	}
	return s.ev.named(hidden, space+"."+name)
}

// sharedValue evaluates a count or for_each, which no instance can affect.
func (s *scope) sharedValue(e hclsyntax.Expression) *Value {
	if s.shared[e] == nil {
		s.shared[e] = opaque
		s.shared[e] = s.top().compute(e)
	}
	return s.ev.shallow(s.shared[e])
}

func (s *scope) keys(meta config.Meta) ([]addr.Key, bool) {
	var keys []addr.Key
	switch {
	case s.source.Outlined(): // it omits a count or for_each that is a function of constants
		return nil, false
	case meta.Count != nil:
		n, ok := s.sharedValue(meta.Count).asInt()
		if !ok || n < 0 || !s.ev.spend(n) {
			return nil, false
		}
		keys = slices.Grow(keys, n)
		for i := range n {
			keys = append(keys, addr.IntKey(i))
		}
	case meta.ForEach != nil:
		return s.sharedValue(meta.ForEach).keys()
	case meta.Enabled != nil:
		enabled, ok := s.sharedValue(meta.Enabled).asBool()
		if !enabled {
			return nil, ok
		}
		fallthrough
	default:
		keys = []addr.Key{{}}
	}
	return keys, true
}

// keys returns, sorted, the instance keys that v gives as a for_each. Callers share the list.
func (v *Value) keys() ([]addr.Key, bool) {
	if v.Len() == 0 {
		return nil, v.kind == Object || v.kind == List
	}
	if c := v.cached(); c.keys == nil {
		names := slices.Clone(v.names)
		for _, item := range v.Items() {
			name, ok := item.Text()
			if !ok {
				return nil, false
			}
			names = append(names, name)
		}
		slices.Sort(names)
		names = slices.Compact(names)
		c.keys = make([]addr.Key, len(names))
		for i, name := range names {
			c.keys[i] = addr.StringKey(name)
		}
	}
	return v.cache.keys, true
}

// eachKey returns each.key or count.index.
func (f *frame) eachKey() *Value {
	if f.key.Symbolic() {
		return f.scope.symbolicEntry(f.forEach, f.key).key
	}
	return keyValue(f.key)
}

// eachValue returns each.value.
func (f *frame) eachValue() *Value {
	name, named := f.key.Name()
	if f.forEach == nil {
		return opaque
	}
	switch all := f.sharedValue(f.forEach); {
	case f.key.Symbolic() || all.symbol != nil:
		return f.scope.symbolicEntry(f.forEach, f.key).value
	case named && (all.kind == List || all.set):
		return text(name)
	case named && all.kind == Object:
		return cmp.Or(all.Attr(name), opaque)
	case all.kind == List: // an import block may repeat over a list
		if v := f.ev.index(all, keyValue(f.key)); v.kind != failed {
			return v
		}
	case all.weak():
		return f.ev.piece(all)
	}
	return opaque
}
