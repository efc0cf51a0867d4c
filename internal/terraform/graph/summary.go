package graph

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// A declaration is a node and its edges, relative to the module that writes
// them. A call's arguments are declarations of the child's variables.
type declaration struct {
	id    ID
	at    hcl.Range
	needs []need
}

type need struct {
	target ID
	reason Reason
	at     hcl.Range
}

func (d *declaration) refer(reason Reason, traversals ...hcl.Traversal) {
	for _, t := range traversals {
		if ref, ok := parseReference(t); ok {
			d.needs = append(d.needs, need{ref.target, reason, t.SourceRange()})
		}
	}
}

func (d *declaration) use(exprs ...hclsyntax.Expression) {
	for _, e := range exprs {
		if e != nil {
			d.refer(Refers, e.Variables()...)
		}
	}
}

// useBody adds the references of a block. Reserved arguments only look like
// references, and are reserved only in the blocks that Terraform itself defines.
func (d *declaration) useBody(b *config.Block, reserved []string) {
	for _, a := range b.Attrs() {
		if !slices.Contains(reserved, a.Name) {
			d.use(a.Expr)
		}
	}
	for _, nested := range b.Body.Blocks {
		inner, from := &config.Block{Kind: nested.Type, Body: nested.Body}, len(d.needs)
		switch nested.Type {
		case "lifecycle", "provisioner", "connection":
			d.useBody(inner, reserved)
			// These run after the object exists, and may name it.
			d.needs = append(d.needs[:from], slices.DeleteFunc(d.needs[from:], func(n need) bool {
				return n.target == d.id
			})...)
		case "dynamic":
			d.useBody(inner, nil)
			iterator := iteratorOf(nested)
			d.needs = append(d.needs[:from], slices.DeleteFunc(d.needs[from:], func(n need) bool {
				return n.target.Type == iterator
			})...)
		default:
			d.useBody(inner, nil)
		}
	}
}

func iteratorOf(dynamic *hclsyntax.Block) string {
	if a := dynamic.Body.Attributes["iterator"]; a != nil {
		if name := hcl.ExprAsKeyword(a.Expr); name != "" {
			return name
		}
	}
	return config.BlockName(dynamic)
}

var callArguments = []string{"source", "version", "count", "for_each", "depends_on", "providers"}

func summarize(m *config.Module) []declaration {
	var all []declaration
	declare := func(id ID, at hcl.Range) *declaration {
		all = append(all, declaration{id: id, at: at})
		return &all[len(all)-1]
	}
	var here addr.Module
	for _, r := range m.Resources {
		d := declare(ID{Resource, r.Addr}, r.DefRange)
		d.useBody(r.Block, []string{"depends_on", "provider", "ignore_changes"})
		d.refer(DependsOn, r.DependsOn...)
	}
	for _, a := range m.Locals {
		declare(named(Local, here, a.Name), a.NameRange).use(a.Expr)
	}
	for _, v := range m.Variables {
		declare(named(Variable, here, v.Name), v.DefRange)
	}
	for _, o := range m.Outputs {
		d := declare(named(Output, here, o.Name), o.DefRange)
		d.useBody(o.Block, []string{"depends_on"})
		if e := o.Expr("depends_on"); e != nil {
			d.refer(DependsOn, e.Variables()...)
		}
	}
	for _, p := range m.Providers {
		declare(named(Provider, here, p.String()), p.DefRange).useBody(p.Block, nil)
	}
	for _, c := range m.Calls {
		called := here.Child(c.Name, addr.Key{})
		d := declare(named(Call, called, ""), c.DefRange)
		d.use(c.Count, c.ForEach, c.Enabled)
		d.refer(DependsOn, c.DependsOn...)
		declare(named(WholeModule, called, ""), c.DefRange)
		for _, a := range c.Attrs() {
			if !slices.Contains(callArguments, a.Name) {
				declare(named(Variable, called, a.Name), a.NameRange).use(a.Expr)
			}
		}
	}
	for i := 0; !m.InRepository() && i < len(all); i++ {
		all[i].at = hcl.Range{}
		for j := range all[i].needs {
			all[i].needs[j].at = hcl.Range{}
		}
	}
	return all
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
