package eval

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// A shape is what all instances of one module call share.
type shape struct {
	ev       *Evaluator
	parent   *shape
	name     string
	source   *config.Module // nil if it is not at hand
	children map[string]*shape

	outlined   *tfjson.ConfigModule
	resources  map[addr.Resource]*tfjson.ConfigResource
	configured map[addr.Resource][]string
}

// A scope is one instance of a module.
type scope struct {
	*shape
	addr   addr.Module
	caller *scope // nil at the root
	key    addr.Key
	named  map[symbol]*Value
	shared map[hclsyntax.Expression]*Value // results that are the same for every instance of a block
}

// A symbol is something that a module names, such as {"var", "size"} or
// {"data", "aws_ami", "base"}.
type symbol struct{ space, name, label string }

func (ev *Evaluator) scope(m addr.Module) *scope {
	if s := ev.scopes[m]; s != nil {
		return s
	}
	s := &scope{addr: m, named: map[symbol]*Value{}, shared: map[hclsyntax.Expression]*Value{}}
	if m.IsRoot() {
		s.shape = &shape{ev: ev, source: ev.tree.Module(m), children: map[string]*shape{}}
	} else {
		parent, call := m.Parent()
		s.caller, s.key = ev.scope(parent), call.Key
		if s.shape = s.caller.children[call.Name]; s.shape == nil {
			s.shape = &shape{ev: ev, parent: s.caller.shape, name: call.Name, source: ev.tree.Module(m), children: map[string]*shape{}}
			s.caller.children[call.Name] = s.shape
		}
	}
	ev.scopes[m] = s
	return s
}

// outline returns the plan's account of the module. It is decoded only when
// the source will not do.
func (s *shape) outline() *tfjson.ConfigModule {
	if s.outlined != nil {
		return s.outlined
	}
	s.outlined = &tfjson.ConfigModule{}
	if s.parent == nil && s.ev.plan != nil {
		s.outlined = s.ev.plan.Config().RootModule
	} else if s.parent != nil && s.parent.outline().ModuleCalls[s.name] != nil {
		s.outlined = s.parent.outline().ModuleCalls[s.name].Module
	}
	s.resources = map[addr.Resource]*tfjson.ConfigResource{}
	for _, r := range s.outlined.Resources {
		if local, ok := config.PlannedAddr(r); ok {
			s.resources[local] = r
		}
	}
	return s.outlined
}

func (s *shape) outlinedResource(r addr.Resource) *tfjson.ConfigResource {
	s.outline()
	return s.resources[r.Local()]
}

func (s *shape) arguments(r addr.Resource) []string {
	names, ok := s.configured[r.Local()]
	if ok {
		return names
	}
	if block := s.source.Resource(r); block != nil {
		names = block.Arguments()
	} else if outlined := s.outlinedResource(r); outlined != nil {
		names = slices.Sorted(maps.Keys(outlined.Expressions))
	}
	if s.configured == nil {
		s.configured = map[addr.Resource][]string{}
	}
	s.configured[r.Local()] = names
	return names
}

// once computes a named value a single time. A value that needs itself finds
// itself opaque.
func (s *scope) once(name symbol, compute func() *Value) *Value {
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
	return s.once(symbol{space: "local", name: name}, func() *Value {
		if a := s.source.Local(name); a != nil {
			return s.top().eval(a.Expr)
		}
		return opaque
	})
}

func (s *scope) output(name string) *Value {
	return s.once(symbol{space: "output", name: name}, func() *Value {
		if o := s.source.Output(name); o != nil {
			return s.top().eval(o.Expr("value"))
		}
		if o := s.outline().Outputs[name]; o != nil {
			return s.top().sketch(o.Expression)
		}
		return opaque
	})
}

// outputNames returns the module's outputs, and whether those are surely all.
func (s *shape) outputNames() (names []string, all bool) {
	if s.source == nil {
		return slices.Sorted(maps.Keys(s.outline().Outputs)), s.parent != nil && s.parent.outline().ModuleCalls[s.name] != nil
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
		if s.source != nil && root != nil {
			rel, _ := filepath.Rel(root.Dir, s.source.Dir) // both lie within the repository
			return text(filepath.ToSlash(rel))
		}
	}
	return hidden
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
	case meta.Count != nil:
		n, ok := s.sharedValue(meta.Count).asInt()
		if !ok || n < 0 || !s.ev.spend(n) {
			return nil, false
		}
		for i := range n {
			keys = append(keys, addr.IntKey(i))
		}
	case meta.ForEach != nil:
		v := s.sharedValue(meta.ForEach)
		if v.kind != Object && v.kind != List {
			return nil, false
		}
		names := slices.Clone(v.names)
		for _, item := range v.Items() {
			name, ok := item.Text()
			if !ok {
				return nil, false
			}
			names = append(names, name)
		}
		slices.Sort(names)
		for _, name := range slices.Compact(names) {
			keys = append(keys, addr.StringKey(name))
		}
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

// eachValue returns each.value.
func (f *frame) eachValue() *Value {
	name, named := f.key.Name()
	if f.forEach == nil {
		return opaque
	}
	switch all := f.sharedValue(f.forEach); {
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
