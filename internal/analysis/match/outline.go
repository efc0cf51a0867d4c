package match

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfjson "github.com/hashicorp/terraform-json"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// An outline indexes a plan's own account of its configuration, on first use.
type outline struct {
	plan      *plan.Plan
	resources map[addr.Resource]*tfjson.ConfigResource
	calls     map[addr.Module]*tfjson.ModuleCall
}

// resource returns a managed block, or nil.
func (o *outline) resource(block addr.Resource) *tfjson.ConfigResource {
	if o.resources == nil {
		o.resources, o.calls = map[addr.Resource]*tfjson.ConfigResource{}, map[addr.Module]*tfjson.ModuleCall{}
		o.add(addr.Module{}, o.plan.Config().RootModule)
	}
	return o.resources[block]
}

func (o *outline) add(at addr.Module, module *tfjson.ConfigModule) {
	if module == nil {
		return
	}
	for _, r := range module.Resources {
		if r.Mode == tfjson.ManagedResourceMode {
			o.resources[addr.Resource{Module: at, Type: r.Type, Name: r.Name}] = r
		}
	}
	for name, call := range module.ModuleCalls {
		child := at.Child(name, addr.Key{})
		o.calls[child] = call
		o.add(child, call.Module)
	}
}

// provider returns the key of a block's provider configuration, or "".
func (o *outline) provider(block addr.Resource) string {
	if r := o.resource(block); r != nil {
		return r.ProviderConfigKey
	}
	return ""
}

// provisions reports whether a block has a provisioner.
func (o *outline) provisions(block addr.Resource) bool {
	r := o.resource(block)
	return r != nil && len(r.Provisioners) > 0
}

// perInstance reports whether an argument comes from each.key or each.value,
// of its own block or, through inputs, of a module call around it.
func (o *outline) perInstance(block addr.Resource, argument string) bool {
	r := o.resource(block)
	return r != nil && o.usesEach(block.Module, r.Expressions[argument])
}

func (o *outline) usesEach(in addr.Module, e *tfjson.Expression) bool {
	return e != nil && e.ExpressionData != nil && slices.ContainsFunc(e.References, func(reference string) bool {
		name, input := strings.CutPrefix(reference, "var.")
		if call := o.calls[in]; input && call != nil {
			parent, _ := in.Parent()
			return o.usesEach(parent, call.Expressions[name])
		}
		return strings.HasPrefix(reference, "each.")
	})
}

// sameRecipe reports whether an argument is computed alike at base and head:
// by the same functions, from the same literals and from other resources.
// Its value is then equal if it draws on the same objects.
func (m *matcher) sameRecipe(o *old, n *fresh, argument string) bool {
	was, is := m.From.Base.Resource(o.block), m.To.Head.Resource(n.block)
	if was == nil || is == nil || was.Expr(argument) == nil || is.Expr(argument) == nil {
		return false
	}
	a, b := recipeOf(was.Expr(argument)), recipeOf(is.Expr(argument))
	return !a.inputs && !b.inputs && slices.Equal(a.steps, b.steps)
}

type recipe struct {
	steps  []string
	inputs bool // it also reads a variable, a local or the like
	keys   []hcl.Range
}

func recipeOf(e hclsyntax.Expression) recipe {
	var r recipe
	_ = hclsyntax.VisitAll(e, func(node hclsyntax.Node) hcl.Diagnostics { // the visitor reports nothing
		if slices.ContainsFunc(r.keys, func(key hcl.Range) bool { return key.ContainsOffset(node.Range().Start.Byte) }) {
			return nil // it only picks the instance, which is compared apart
		}
		switch node := node.(type) {
		case *hclsyntax.IndexExpr:
			r.keys = append(r.keys, node.Key.Range())
		case *hclsyntax.FunctionCallExpr:
			r.steps = append(r.steps, node.Name)
		case *hclsyntax.ObjectConsKeyExpr:
			r.steps = append(r.steps, hcl.ExprAsKeyword(node.Wrapped))
		case *hclsyntax.LiteralValueExpr:
			if r.inputs = r.inputs || config.HugeNumber(node.Val); !r.inputs {
				r.steps = append(r.steps, node.Val.GoString())
			}
		case *hclsyntax.ScopeTraversalExpr:
			r.inputs = r.inputs || slices.Contains([]string{"var", "local", "each", "count", "module", "data"}, node.Traversal.RootName())
		}
		return nil
	})
	return r
}
