// Package graph links the blocks of a root module and its children by their
// references, as Terraform does before it plans.
//
// Its nodes are blocks and named values, not instances, and it evaluates
// nothing. Where a module's source is not at hand the plan's outline stands in,
// which lacks locals, dynamic blocks and positions. So an edge that is here is
// real, but one may be missing.
package graph

import (
	"slices"
	"sync"

	"github.com/hashicorp/hcl/v2"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Kind is a kind of node.
type Kind uint8

// The kinds of node. A module call has two, one before and one after all that
// it holds, which is why two modules may use each other's outputs.
const (
	Resource Kind = iota + 1 // managed, data or ephemeral
	Local
	Variable
	Output
	Provider
	Call        // a call's count, for_each and depends_on
	WholeModule // everything in a module, as depends_on or module.NAME[key] asks for
)

// An ID names a node. Equal IDs compare equal with ==.
type ID struct {
	Kind Kind
	// Resource.Module has no keys; for a Call or WholeModule it is the module
	// called. Only a Resource has a Mode and a Type.
	addr.Resource
}

// ResourceID returns the node of r's block.
func ResourceID(r addr.Resource) ID { return ID{Resource, r.Block()} }

func named(kind Kind, in addr.Module, name string) ID {
	return ID{kind, addr.Resource{Module: in, Name: name}}
}

var prefixes = map[Kind]string{Local: "local.", Variable: "var.", Output: "output.", Provider: "provider."}

// String prints id from the root: module.net.local.zones, or module.net.
func (id ID) String() string {
	switch {
	case id.Kind == Resource:
		return id.Resource.String()
	case id.Kind == Call || id.Kind == WholeModule:
		return id.Module.String()
	case id.Module.IsRoot():
		return prefixes[id.Kind] + id.Name
	}
	return id.Module.String() + "." + prefixes[id.Kind] + id.Name
}

// A Reason is why one node waits for another.
type Reason uint8

// The reasons for an edge.
const (
	Refers    Reason = iota + 1 // an expression names it
	DependsOn                   // depends_on lists it
	Uses                        // it is the resource's provider configuration
	Contains                    // a module's content follows its Call, and precedes its WholeModule
	MayUse                      // an unseen module's output may use any input; never part of a cycle
)

// An Edge says that From waits for To.
type Edge struct {
	From, To *Node
	Reason   Reason
	at       *hcl.Range // shared by the graphs of all roots that call the module
}

// Range returns the reference. It is zero where nothing is written or the source is not at hand.
func (e Edge) Range() hcl.Range {
	if e.at == nil {
		return hcl.Range{}
	}
	return *e.at
}

// A Node is a block or a named value.
type Node struct {
	ID
	Range    hcl.Range // its declaration
	Needs    []Edge    // from this node
	NeededBy []Edge    // to this node
	index    int
}

// A Graph is the nodes under one root. It is safe for concurrent use.
type Graph struct {
	tree func() *config.Tree

	builder *Builder
	once    sync.Once
	nodes   []*Node
	byID    map[ID]*Node
}

// New returns the graph of a tree. Either argument may be nil; the plan is read
// only for modules whose source the tree lacks. The work is done on first use.
func New(tree *config.Tree, p *plan.Plan) *Graph { return new(Builder).Graph(tree, p) }

// Nodes returns every node, in the order of the modules and their files.
func (g *Graph) Nodes() []*Node {
	g.once.Do(g.build)
	return g.nodes
}

// Node returns the node of id, or nil.
func (g *Graph) Node(id ID) *Node {
	g.once.Do(g.build)
	return g.byID[id]
}

// Dependents returns, sorted, the resource blocks that depend on r with no
// other resource in between.
func (g *Graph) Dependents(r addr.Resource) []addr.Resource {
	var found []addr.Resource
	g.visitDependents(ResourceID(r), func(n *Node) bool {
		if n.Kind == Resource {
			found = append(found, n.Resource)
		}
		return n.Kind != Resource
	})
	slices.SortFunc(found, addr.Resource.Compare)
	return found
}

// Reaches reports whether from waits for to, at any distance.
func (g *Graph) Reaches(from, to ID) bool {
	reached := false
	g.visitDependents(to, func(n *Node) bool {
		reached = reached || n.ID == from
		return !reached
	})
	return reached
}

// visitDependents walks against the edges, and past a node only if visit says so.
func (g *Graph) visitDependents(id ID, visit func(*Node) bool) {
	start := g.Node(id)
	if start == nil {
		return
	}
	seen := map[*Node]bool{start: true}
	for queue := []*Node{start}; len(queue) > 0; queue = queue[1:] {
		for _, e := range queue[0].NeededBy {
			if !seen[e.From] {
				if seen[e.From] = true; visit(e.From) {
					queue = append(queue, e.From)
				}
			}
		}
	}
}
