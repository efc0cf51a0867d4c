// Package hidden finds resources that name another by a literal, where a
// reference would have told Terraform the order.
//
// Names are reused freely, so equal text is not enough. The argument must also
// be one that names an object of the other's type, or take any text while the
// name is no plain word. Only one object may fit, and neither may already wait
// for the other. That misses a name inside a script, and keeps quiet about a
// role and a queue both called "app".
package hidden

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/graph"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Dependency is a literal that stands for an attribute of another resource.
type Dependency struct {
	From     addr.Resource // without keys
	Argument string        // the top-level argument or block that holds the literal
	Literal  hcl.Range
	To       addr.Instance
	Attr     string // as it would follow To in a reference
}

// A target is an object, under one of the texts that name it.
type target struct {
	at       addr.Instance
	attr     string
	assigned bool // the text is an id that only a plan shows
}

// A literal is a string written in an argument.
type literal struct {
	in             addr.Resource
	argument, noun string
	text           string
	at             hcl.Range
	newID          bool // it looks like an id, and the change wrote it
}

// Find returns the hidden dependencies under a root. The plans, which may be
// none, add the ids and ARNs that the objects were given. Those count only in
// arguments that differ from the base, which may be nil: the base has no plan,
// so an old one could never be seen to be preexisting.
func Find(tree, base *config.Tree, g *graph.Graph, plans ...*plan.Plan) []Dependency {
	var literals []literal
	for _, n := range tree.Nodes() {
		for _, r := range resources(n) {
			in := r.Addr
			in.Module = n.Path
			literals = appendLiterals(literals, literal{in: in}, r.Body)
		}
	}
	if len(literals) == 0 {
		return nil
	}
	targets := declaredNames(tree)
	ids := map[string]bool{}
	for i, l := range literals {
		if len(plans) > 0 && l.mayBeID() {
			old := base.Resource(l.in)
			literals[i].newID = old == nil ||
				old.FingerprintOf(l.argument) != tree.Resource(l.in).FingerprintOf(l.argument)
		}
		if literals[i].newID {
			ids[l.text] = true
		}
	}
	addAssignedIDs(targets, ids, plans)
	var found []Dependency
	for _, l := range literals {
		to, ok := l.only(targets)
		if !ok || !sameProvider(tree, l.in, to.at.Resource) {
			continue
		}
		// If the other waits for this one, the literal is what avoids a cycle.
		if a, b := graph.ResourceID(l.in), graph.ResourceID(to.at.Resource); a != b && !g.Reaches(a, b) &&
			!g.Reaches(b, a) {
			found = append(found, Dependency{l.in, l.argument, l.at, to.at, to.attr})
		}
	}
	return found
}

func resources(n *config.Node) []*config.Resource {
	if n.Module == nil {
		return nil
	}
	return n.Module.Resources
}

func managed(n *config.Node) []*config.Resource {
	return slices.DeleteFunc(slices.Clone(resources(n)), func(r *config.Resource) bool {
		return r.Addr.Mode != addr.Managed
	})
}

func appendLiterals(all []literal, outer literal, body *hclsyntax.Body) []literal {
	within := func(name string) (literal, bool) {
		l := outer
		if l.argument == "" {
			l.argument = name
		}
		l.noun = name
		return l, !config.IsMetaArgument(l.argument)
	}
	for _, a := range (&config.Block{Body: body}).Attrs() {
		l, ok := within(a.Name)
		for _, e := range leaves(a.Expr, l.freeForm()) {
			l.text, _ = config.LiteralText(e)
			if l.at = e.Range(); ok && l.text != "" && (a.Name != "name" || l.in.Mode != addr.Managed) {
				all = append(all, l)
			}
		}
	}
	for _, block := range body.Blocks {
		if l, ok := within(config.BlockName(block)); ok {
			all = appendLiterals(all, l, block.Body)
		}
	}
	return all
}

// leaves returns the elements of a list, and if asked the values of a map, at any depth.
func leaves(e hclsyntax.Expression, maps bool) (all []hclsyntax.Expression) {
	if tuple, ok := e.(*hclsyntax.TupleConsExpr); ok {
		for _, item := range tuple.Exprs {
			all = append(all, leaves(item, maps)...)
		}
		return all
	}
	if object, ok := e.(*hclsyntax.ObjectConsExpr); ok && maps {
		for _, item := range object.Items {
			all = append(all, leaves(item.ValueExpr, maps)...)
		}
		return all
	}
	return []hclsyntax.Expression{e}
}

// declaredNames indexes the resources that surely exist once, by their names.
func declaredNames(tree *config.Tree) map[string][]target {
	targets := map[string][]target{}
	ev := eval.New(tree, nil, "")
	optional := map[*config.Node]bool{}
	for _, n := range tree.Nodes() {
		if optional[n] = optional[n.Parent] ||
			n.Call != nil && (n.Call.Repeated() || n.Call.Enabled != nil); optional[n] {
			continue
		}
		for _, r := range managed(n) {
			at := r.Addr.Instance(addr.Key{})
			at.Module = n.Path
			for _, attr := range nameAttributes(r) {
				block, name, nested := strings.Cut(attr, ".")
				e := r.Expr(attr)
				if nested {
					e, attr = r.Nested(block).Expr(name), block+"[0]."+name
				}
				if text, ok := ev.Expr(n.Path, e).Text(); ok && !r.Repeated() && r.Enabled == nil {
					targets[text] = append(targets[text], target{at: at, attr: attr})
				}
			}
		}
	}
	return targets
}

func nameAttributes(r *config.Resource) []string {
	if names := catalog.UniqueNames(r.Addr.Type); len(names) == 1 {
		return names
	}
	return []string{"name", "metadata.name"}
}

// addAssignedIDs indexes the ids and ARNs of the objects that the plans keep.
// Reading them all is costly, so it waits for a literal that could be one.
func addAssignedIDs(targets map[string][]target, wanted map[string]bool, plans []*plan.Plan) {
	if len(wanted) == 0 {
		return
	}
	for _, p := range plans {
		judge := disclose.New(p, disclose.Policy{}) // whether an id is a name depends on no policy
		for _, c := range p.Changes {
			if c.Addr.Mode != addr.Managed || c.Deposed != "" || c.Action == plan.Delete || c.Action.Forgets() {
				continue
			}
			for _, attr := range []string{"arn", "id"} { // where they are equal, arn says more
				if !wanted[c.Before().Attr(attr).Text()] {
					continue
				}
				text, ok := judge.Handle(c.Addr.Type, plan.PathOf(attr), c.Before().Attr(attr))
				if ok && !slices.ContainsFunc(targets[text], func(t target) bool { return t.at == c.Addr }) {
					targets[text] = append(targets[text], target{c.Addr, attr, true})
				}
			}
		}
	}
}

func sameProvider(tree *config.Tree, a, b addr.Resource) bool {
	holder, ref, _ := tree.ProviderOf(a)
	otherHolder, otherRef, _ := tree.ProviderOf(b)
	return otherHolder == nil || ref.Name != otherRef.Name || holder == otherHolder && ref == otherRef
}
