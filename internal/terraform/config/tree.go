package config

import (
	"path"
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Tree is a root module with every module that it calls. Its methods accept
// a nil Tree, which has nothing.
type Tree struct {
	Repo *Repo
	Dir  string // the root's folder
	Unit *Unit  // nil unless the root is a Terragrunt unit
	Root *Node
	// Problems holds those of every module in the tree, and the calls that
	// could not be followed.
	Problems []Problem
	// Partial means that some source of the repository is missing from the
	// tree. Downloaded modules do not make it so.
	Partial bool
	// TooLarge means that the root makes more than [MaxTreeSize] calls.
	TooLarge bool

	nodes  []*Node
	byPath map[addr.Module]*Node
}

// A Node is one module call, whatever its number of instances.
type Node struct {
	Path     addr.Module // without keys
	Parent   *Node       // nil at the root
	Call     *Call       // nil at the root
	Module   *Module     // nil if the module is downloaded or cannot be read
	Children []*Node
}

// Resources yields the address of each resource block in n's module, if that is at hand.
func (n *Node) Resources(yield func(addr.Resource) bool) {
	if n.Module == nil {
		return
	}
	for _, r := range n.Module.Resources {
		at := r.Addr
		if at.Module = n.Path; !yield(at) {
			return
		}
	}
}

// RequiredProviders yields what each module of the tree requires, with the module's path.
func (t *Tree) RequiredProviders(yield func(addr.Module, *RequiredProvider) bool) {
	for _, n := range t.Nodes() {
		for i := 0; n.Module != nil && i < len(n.Module.RequiredProviders); i++ {
			if !yield(n.Path, n.Module.RequiredProviders[i]) {
				return
			}
		}
	}
}

// Nodes returns every node, parents before their children.
func (t *Tree) Nodes() []*Node {
	if t == nil {
		return nil
	}
	return t.nodes
}

// At returns the node of a module, whose keys are disregarded. It is nil for
// a call that is not declared or lies within a downloaded module.
func (t *Tree) At(m addr.Module) *Node {
	if t == nil {
		return nil
	}
	return t.byPath[m.Block()]
}

// Nearest returns the node of m, or else that of its closest ancestor.
// If that node has a Module and is not m's own, then m is not declared.
func (t *Tree) Nearest(m addr.Module) *Node {
	if t == nil {
		return nil
	}
	for m = m.Block(); t.byPath[m] == nil; {
		m, _ = m.Parent()
	}
	return t.byPath[m]
}

// Module returns the source of a module, or nil if it is not at hand.
func (t *Tree) Module(m addr.Module) *Module {
	if n := t.At(m); n != nil {
		return n.Module
	}
	return nil
}

// Resource returns the block of r, or nil if its source is not at hand.
func (t *Tree) Resource(r addr.Resource) *Resource { return t.Module(r.Module).Resource(r) }

// Declaration returns the resource block or module call that e names from the root, with its count or for_each. The
// block is nil if it is not declared, or if its source is not at hand.
func (t *Tree) Declaration(e addr.Endpoint) (*Block, Meta) {
	m := t.Module(e.Holder())
	if e.IsModule() {
		if c := m.Call(e.Name()); c != nil {
			return c.Block, c.Meta
		}
	} else if r := m.Resource(e.Instance.Resource); r != nil {
		return r.Block, r.Meta
	}
	return nil, Meta{}
}

// Tree returns the modules under a root as tool reads them, or nil if root has
// neither Terraform files nor a Terragrunt unit.
func (r *Repo) Tree(root string, tool plan.Tool) *Tree {
	if r == nil {
		return nil
	}
	root = path.Clean(root)
	return r.trees.get(moduleKey{root, tool != plan.Terraform}, func() *Tree {
		return r.tree(root, r.Unit(root), tool)
	})
}

// ModuleTree is [Repo.Tree] for a folder's own Terraform files, whatever a unit there takes as its source.
func (r *Repo) ModuleTree(dir string) *Tree {
	if r.Unit(dir) == nil {
		return r.Tree(dir, plan.OpenTofu)
	}
	return r.tree(path.Clean(dir), nil, plan.OpenTofu)
}

func (r *Repo) tree(root string, unit *Unit, tool plan.Tool) *Tree {
	t := &Tree{Repo: r, Dir: root, Unit: unit}
	var top *Module
	if t.Unit == nil {
		if top = r.ModuleFor(root, tool); top == nil {
			return nil
		}
	} else {
		t.Problems = slices.Clone(t.Unit.Problems)
		if t.Unit.ModuleDir != "" {
			top = r.ModuleFor(t.Unit.ModuleDir, tool)
		}
	}
	seen, refused := map[*Module]bool{nil: true}, map[*Call]bool{}
	growTree(t, func(n *Node) *Module {
		m, why := top, Problem{}
		if n.Call != nil {
			m, why = t.follow(n, tool)
		}
		if why.Message != nil && !refused[n.Call] {
			refused[n.Call], t.Problems = true, append(t.Problems, why)
		}
		if !seen[m] {
			seen[m], t.Problems = true, append(t.Problems, m.Problems...)
		}
		return m
	})
	t.Partial = len(t.Problems) > 0
	return t
}

// growTree gives t its nodes, breadth first. find returns a node's module, or
// nil, and is asked about a parent before its children.
//
// Past [MaxTreeSize] calls, no further module is read. The root's own always
// is, and each call of a module that is read has a node.
func growTree(t *Tree, find func(*Node) *Module) *Tree {
	t.Root = &Node{}
	t.nodes, t.byPath = []*Node{t.Root}, map[addr.Module]*Node{}
	for i := 0; i < len(t.nodes); i++ {
		n := t.nodes[i]
		if t.byPath[n.Path] = n; t.TooLarge {
			continue
		}
		if n.Module = find(n); n.Module == nil {
			continue
		}
		if len(t.nodes)+len(n.Module.Calls) > MaxTreeSize+1 {
			t.TooLarge, t.Problems = true, append(t.Problems, problem(n.Module.Calls[0].DefRange,
				"%s makes more than %d module calls, and the rest were not read. Split the root.", t.Dir, MaxTreeSize))
			if n.Parent != nil {
				n.Module = nil
				continue
			}
		}
		for _, c := range n.Module.Calls {
			child := &Node{Path: n.Path.Child(c.Name, addr.Key{}), Parent: n, Call: c}
			n.Children, t.nodes = append(n.Children, child), append(t.nodes, child)
		}
	}
	return t
}

// follow finds the module of a local call, or says why it has none.
func (t *Tree) follow(n *Node, tool plan.Tool) (*Module, Problem) {
	if !n.Call.IsLocal() {
		return nil, Problem{}
	}
	at, name := n.Call.RangeOf("source"), "module."+n.Call.Name
	dir, err := t.Repo.resolve(t.Repo.CallDir(n.Call))
	if err != nil {
		return nil, problem(at, "The source of %s was not read: %s. Point it at a folder of this repository.", name,
			cause(err))
	}
	m := t.Repo.ModuleFor(dir, tool)
	if m == nil {
		return nil, problem(at, "The source of %s, %s, has no Terraform files. Point it at the module's folder.", name,
			dir)
	}
	for up := n.Parent; up != nil; up = up.Parent {
		if up.Module == m {
			return nil, problem(at, "%s calls %s, which leads back to this call, so `terraform init` will fail. "+
				"Break the cycle.", name, dir)
		}
	}
	return m, Problem{}
}
