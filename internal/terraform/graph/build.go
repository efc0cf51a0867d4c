package graph

import (
	"sync"

	"github.com/hashicorp/hcl/v2"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Builder makes the graphs of roots that share modules, and reads the
// references of each module once. The zero Builder is ready for concurrent use.
type Builder struct {
	summaries sync.Map // *config.Module to func() []declaration
}

// Graph is [New], sharing work with the builder's other graphs.
func (b *Builder) Graph(tree *config.Tree, p *plan.Plan) *Graph {
	return &Graph{builder: b, tree: sync.OnceValue(func() *config.Tree {
		if p == nil {
			return tree
		}
		return tree.Whole(p)
	})}
}

func (b *Builder) summary(m *config.Module) []declaration {
	summary, _ := b.summaries.LoadOrStore(m, sync.OnceValue(func() []declaration { return summarize(m) }))
	return summary.(func() []declaration)()
}

// A placed module is a summary at one path of the tree.
type placed struct {
	path         addr.Module
	declarations []declaration
}

func (g *Graph) build() {
	g.byID = map[ID]*Node{}
	modules := []placed{{}}
	unseen := map[addr.Module]bool{}
	for i := 0; i < len(modules); i++ {
		path := modules[i].path
		if source := g.tree().Module(path); source != nil {
			modules[i].declarations = g.builder.summary(source)
		} else {
			unseen[path] = true
		}
		for _, d := range modules[i].declarations {
			if g.add(d.id.in(path), d.at); d.id.Kind == Call {
				modules = append(modules, placed{path: path.Join(d.id.Module)})
			}
		}
	}
	inputs := map[addr.Module][]*Node{}
	for _, n := range g.nodes {
		if n.Kind == Variable && unseen[n.Module] {
			inputs[n.Module] = append(inputs[n.Module], n)
		}
	}
	for _, m := range modules {
		for _, d := range m.declarations {
			from := g.byID[d.id.in(m.path)]
			for i := range d.needs {
				need := &d.needs[i]
				target := need.target.in(m.path)
				if g.byID[target] == nil && target.Kind == Output && unseen[target.Module] {
					output := g.add(target, hcl.Range{})
					for _, input := range inputs[target.Module] {
						link(output, input, MayUse, nil)
					}
				}
				link(from, g.byID[target], need.reason, &need.at)
			}
		}
	}
	for _, n := range g.nodes {
		g.enclose(n)
	}
}

// add keeps the first position of a node: for a variable, the caller's argument.
func (g *Graph) add(id ID, at hcl.Range) *Node {
	n := g.byID[id]
	if n == nil {
		n = &Node{ID: id, Range: at, index: len(g.nodes)}
		g.byID[id], g.nodes = n, append(g.nodes, n)
	}
	return n
}

// link ignores a reference to what is not declared, which is another error
// than any that a graph can show.
func link(from, to *Node, reason Reason, at *hcl.Range) {
	if from != nil && to != nil {
		e := Edge{from, to, reason, at}
		from.Needs, to.NeededBy = append(from.Needs, e), append(to.NeededBy, e)
	}
}

// enclose ties a node to the module that holds it, and a resource to its provider.
func (g *Graph) enclose(n *Node) {
	within := n.Module
	switch n.Kind {
	case Provider:
		return
	case Resource:
		if holder, ref, block := g.tree().ProviderOf(n.Resource); block != nil {
			link(n, g.byID[named(Provider, holder.Path, ref.String())], Uses, nil)
		}
	case WholeModule:
		link(n, g.byID[named(Call, n.Module, "")], Contains, nil)
		fallthrough
	case Call:
		within, _ = n.Module.Parent()
	}
	link(n, g.byID[named(Call, within, "")], Contains, nil)
	link(g.byID[named(WholeModule, within, "")], n, Contains, nil)
}
