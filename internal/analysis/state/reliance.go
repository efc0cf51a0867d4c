package state

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/inputs"
)

// A reliance says what an expression draws on, through locals, variables and outputs. The flags add up.
type reliance uint8

const (
	onEdit    reliance = 1 << iota // something that the change edits, or a file
	onTipEdit                      // something that the base branch has edited since
	onListing                      // fileset, which also lists what a build leaves behind
)

// reliances finds which expressions of a root may have another value than on the base. It reads syntax alone, so that
// only those need to be evaluated.
type reliances struct {
	base, tip      *config.Tree // either may be nil
	tipEditedFiles func() bool
	named          map[namedValue]reliance
}

// A namedValue is a local, a variable or an output of one module.
type namedValue struct {
	node        *config.Node
	space, name string
}

func newReliances(head, base, tip *config.Tree) *reliances {
	r := &reliances{base: base, tip: tip, named: map[namedValue]reliance{}}
	r.tipEditedFiles = sync.OnceValue(func() bool {
		if tip == nil || base == nil {
			return false
		}
		files := slices.Concat(inputs.DataFiles(head.Repo, head.Dir), inputs.DataFiles(tip.Repo, tip.Dir))
		return slices.ContainsFunc(files, func(file string) bool {
			before, _ := base.Repo.ReadFile(file) // one that cannot be read equals only its like
			now, _ := tip.Repo.ReadFile(file)
			return !bytes.Equal(before, now)
		})
	})
	return r
}

// ofExpr returns the reliance of the expression that find picks from a module, on each side.
func (r *reliances) ofExpr(n *config.Node, find func(*config.Module) hclsyntax.Expression) (found reliance) {
	same := func(a, b hclsyntax.Expression) bool { return a == b || a != nil && b != nil && config.SameExpr(a, b) }
	now, before := find(n.Module), find(r.base.Module(n.Path))
	if !same(now, before) {
		found |= onEdit
	}
	if r.tip != nil && !same(find(r.tip.Module(n.Path)), before) {
		found |= onTipEdit
	}
	if now != nil {
		found |= r.within(n, now)
	}
	return found
}

// ofArguments returns the reliance of all that a resource block sets.
func (r *reliances) ofArguments(n *config.Node, block *config.Resource) (found reliance) {
	same := func(a, b *config.Resource) bool {
		return a == b || a != nil && b != nil && (a.Body == b.Body || a.Fingerprint() == b.Fingerprint() &&
			a.FingerprintOf("lifecycle") == b.FingerprintOf("lifecycle"))
	}
	before := r.base.Module(n.Path).Resource(block.Addr)
	if !same(block, before) {
		found |= onEdit
	}
	if r.tip != nil && !same(r.tip.Module(n.Path).Resource(block.Addr), before) {
		found |= onTipEdit
	}
	return found | r.within(n, block.Body)
}

// ofRepetition returns the reliance of the count, for_each or enabled of the block that find picks.
func (r *reliances) ofRepetition(n *config.Node, find func(*config.Module) config.Meta) reliance {
	return r.ofExpr(n, func(m *config.Module) hclsyntax.Expression { return find(m).Count }) |
		r.ofExpr(n, func(m *config.Module) hclsyntax.Expression { return find(m).ForEach }) |
		r.ofExpr(n, func(m *config.Module) hclsyntax.Expression { return find(m).Enabled })
}

// within returns the reliance of what a piece of syntax refers to and reads. What it takes from a resource or a
// variable of the root does not count, since the plan itself supplies that.
func (r *reliances) within(n *config.Node, syntax hclsyntax.Node) (found reliance) {
	_ = hclsyntax.VisitAll(syntax, func(part hclsyntax.Node) hcl.Diagnostics { // the visitor reports none
		switch part := part.(type) {
		case *hclsyntax.FunctionCallExpr:
			if strings.HasSuffix(part.Name, "fileset") {
				found |= onListing
			}
			if config.ReadsFile(part.Name) {
				if found |= onEdit; r.tipEditedFiles() {
					found |= onTipEdit
				}
			}
		case *hclsyntax.ScopeTraversalExpr:
			if names := config.Names(part.Traversal); len(names) > 1 {
				found |= r.ofName(namedValue{n, names[0], names[1]})
			}
		}
		return nil
	})
	return found
}

func (r *reliances) ofName(v namedValue) reliance {
	found, done := r.named[v]
	if done || v.space != "local" && v.space != "var" && v.space != "module" {
		return found
	}
	r.named[v] = 0 // for one that uses itself
	switch v.space {
	case "local":
		found = r.ofExpr(v.node, func(m *config.Module) hclsyntax.Expression {
			if local := m.Local(v.name); local != nil {
				return local.Expr
			}
			return nil
		})
	case "var":
		found = r.ofVariable(v.node, v.name)
	case "module":
		found = r.ofOutputs(v.node, v.name)
	}
	r.named[v] = found
	return found
}

func (r *reliances) ofVariable(n *config.Node, name string) (found reliance) {
	for _, argument := range []string{"type", "default"} {
		found |= r.ofExpr(n, func(m *config.Module) hclsyntax.Expression {
			if v := m.Variable(name); v != nil {
				return v.Expr(argument)
			}
			return nil
		})
	}
	if n.Parent == nil {
		return found
	}
	given := r.ofExpr(n.Parent, func(m *config.Module) hclsyntax.Expression {
		if call := m.Call(n.Call.Name); call != nil {
			return call.Expr(name)
		}
		return nil
	})
	return found | given | r.ofRepetition(n.Parent, repeatedBlock{call: n.Call.Name}.metaIn)
}

// ofOutputs returns the reliance of all outputs of a module call.
func (r *reliances) ofOutputs(n *config.Node, call string) reliance {
	found := r.ofRepetition(n, repeatedBlock{call: call}.metaIn)
	for _, child := range n.Children {
		if child.Call.Name != call || child.Module == nil {
			continue
		}
		for _, o := range child.Module.Outputs {
			found |= r.ofOutput(child, o.Name)
		}
	}
	return found
}

func (r *reliances) ofOutput(n *config.Node, name string) reliance {
	return r.ofExpr(n, func(m *config.Module) hclsyntax.Expression {
		if o := m.Output(name); o != nil {
			return o.Expr("value")
		}
		return nil
	})
}
