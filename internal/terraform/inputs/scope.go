package inputs

import (
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
)

// A scope is where an expression stands: in a module call, and perhaps in loops.
type scope struct {
	*instance
	loop  *loop  // the innermost, or nil
	outer *scope // outside that loop
	// variables, in a template, is the object that gives its names their values.
	variables hclsyntax.Expression
}

// An instance is a module as one call sees it, whatever that call's keys.
type instance struct {
	trace    *trace
	eval     *eval.Evaluator
	node     *config.Node
	dir      string // path.module
	caller   *instance
	call     *config.Call // nil at the root
	children map[string][]*instance
}

func (in *instance) top() *scope { return &scope{instance: in} }

func (s *scope) within(loops ...loop) *scope {
	for _, l := range loops {
		s = &scope{instance: s.instance, loop: &l, outer: s}
	}
	return s
}

// inBlock returns the scope of a block's arguments.
func (in *instance) inBlock(meta config.Meta) *scope {
	if meta.ForEach == nil {
		return in.top()
	}
	return in.top().within(loop{over: meta.ForEach, pair: "each"})
}

// binder returns the scope whose loop or template gives a name its value, or nil.
func (s *scope) binder(name string) *scope {
	for ; s != nil; s = s.outer {
		if l := s.loop; s.variables != nil || l != nil && (name == l.key || name == l.value || name == l.pair) {
			return s
		}
	}
	return nil
}

// usesLoops reports whether e has a name that the evaluator would not know.
func (s *scope) usesLoops(e hclsyntax.Expression) bool {
	return s.outer != nil && slices.ContainsFunc(e.Variables(), func(t hcl.Traversal) bool {
		return s.binder(t.RootName()) != nil
	})
}

// reference spells what a name such as "var" or "each" leads to.
func (s *scope) reference(root string, path steps) spellings {
	if b := s.binder(root); b != nil {
		return b.bound(root, path)
	}
	if len(path) == 0 || path[0].kind != member {
		return unknown
	}
	name, rest := path[0].name, path[1:]
	switch m := s.node.Module; {
	case root == "path" && name == "module":
		return spellings{s.dir}
	case root == "path":
		return spellings{"."}
	case root == "terraform", root == "tofu", root == "count":
		return spellings{anyName}
	case root == "local" && m.Local(name) != nil:
		return s.top().spell(m.Local(name).Expr, rest)
	case root == "var" && m.Variable(name) != nil:
		return s.variable(m.Variable(name), rest)
	case root == "module" && m.Call(name) != nil:
		return s.output(m.Call(name), rest)
	case root == "data" && len(rest) > 0:
		return s.argument(m.Resource(addr.Resource{Mode: addr.Data, Type: name, Name: rest[0].name}), rest[1:])
	default:
		return s.argument(m.Resource(addr.Resource{Mode: addr.Managed, Type: root, Name: name}), rest)
	}
}

func (s *scope) bound(name string, path steps) spellings {
	if s.variables != nil {
		return s.outer.spell(s.variables, path.after(step{member, name}))
	}
	isKey := name == s.loop.key
	if name == s.loop.pair {
		if len(path) == 0 {
			return unknown
		}
		isKey, path = path[0].name == "key", path[1:]
	}
	if isKey {
		return s.outer.spell(s.loop.over, steps{{kind: anyKey}})
	}
	return s.outer.spell(s.loop.over, path.after(step{kind: anyElement}))
}

// attribute splits steps into the attribute of a block that they name, and the rest.
func attribute(meta config.Meta, path steps) (string, steps) {
	if meta.Repeated() && len(path) > 0 {
		path = path[1:]
	}
	if len(path) == 0 {
		return "", nil
	}
	return path[0].name, path[1:]
}

// argument spells an attribute that a resource's block sets, such as an archive's output_path.
func (in *instance) argument(r *config.Resource, path steps) spellings {
	if r == nil {
		return unknown
	}
	name, rest := attribute(r.Meta, path)
	if r.Expr(name) == nil {
		return unknown
	}
	return in.inBlock(r.Meta).spell(r.Expr(name), rest)
}

func (in *instance) output(call *config.Call, path steps) spellings {
	name, rest := attribute(call.Meta, path)
	children := in.children[call.Name]
	if len(children) != 1 || children[0].node.Module.Output(name) == nil {
		return unknown
	}
	return children[0].top().spell(children[0].node.Module.Output(name).Expr("value"), rest)
}

func (in *instance) variable(v *config.Variable, path steps) spellings {
	var found spellings
	if in.call == nil {
		found = in.rootVariable(v, path)
	} else if given := in.call.Expr(v.Name); given != nil {
		found = in.caller.inBlock(in.call.Meta).spell(given, path)
	}
	// A null takes the default's place too.
	if in.call != nil && len(found) == 0 {
		found = in.top().spell(v.Expr("default"), path)
	}
	if v.Expr("type") == nil || len(path) == 0 {
		return found
	}
	_ = hclsyntax.VisitAll(v.Expr("type"), func(n hclsyntax.Node) hcl.Diagnostics { // the visitor reports none
		if call, ok := n.(*hclsyntax.FunctionCallExpr); ok && call.Name == "optional" && len(call.Args) == 2 {
			found = slices.Concat(found, in.top().spell(call.Args[1], steps{{kind: anyLeaf}}))
		}
		return nil
	})
	return found
}
