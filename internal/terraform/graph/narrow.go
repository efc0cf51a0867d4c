package graph

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/config"
)

// A term is a reference within a hop, and the part of its value that is used.
type term struct {
	traversal hcl.Traversal
	path      []string
}

// narrow adds to h the parts of e that give the member at path.
func (h *Hop) narrow(e hclsyntax.Expression, path []string) {
	if e == nil {
		return
	}
	if len(path) > 0 && h.narrowLiteral(e, path) {
		return
	}
	if h.configured = true; h.inRepository {
		if len(h.Exprs) == 0 {
			h.Range = e.Range()
		}
		h.Exprs = append(h.Exprs, e)
	}
	h.collect(e, path)
}

func (h *Hop) narrowLiteral(e hclsyntax.Expression, path []string) bool {
	switch e := e.(type) {
	case *hclsyntax.ParenthesesExpr:
		h.narrow(e.Expression, path)
	case *hclsyntax.TupleConsExpr:
		for _, item := range e.Exprs {
			h.narrow(item, path[1:])
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range e.Items {
			key, constant := config.Constant(item.KeyExpr)
			if !constant {
				h.narrow(item.KeyExpr, nil)
			}
			if path[0] == anyKey || !constant || key.Type() != cty.String || key.RawEquals(cty.StringVal(path[0])) {
				h.narrow(item.ValueExpr, path[1:])
			}
		}
	case *hclsyntax.FunctionCallExpr:
		if e.Name != "merge" || e.ExpandFinal {
			return false
		}
		for _, arg := range e.Args {
			h.narrow(arg, path)
		}
	default:
		return false
	}
	return true
}

// collect finds the references of e. It keeps the path through whatever only
// selects a value, so that x[each.key].id is known to use id.
func (h *Hop) collect(e hclsyntax.Expression, path []string) {
	switch e := e.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		h.terms = append(h.terms, term{e.Traversal, path})
	case *hclsyntax.RelativeTraversalExpr:
		h.collect(e.Source, append(pathOf(e.Traversal), path...))
	case *hclsyntax.IndexExpr:
		h.collect(e.Collection, append([]string{anyKey}, path...))
		h.collect(e.Key, nil)
	case *hclsyntax.SplatExpr:
		var steps []string
		if each, ok := e.Each.(*hclsyntax.RelativeTraversalExpr); ok && isSplatItem(each.Source) {
			steps = append([]string{anyKey}, pathOf(each.Traversal)...)
		}
		h.collect(e.Source, steps)
		h.collect(e.Each, nil)
	case *hclsyntax.ParenthesesExpr:
		h.collect(e.Expression, path)
	case *hclsyntax.TemplateWrapExpr:
		h.collect(e.Wrapped, path)
	case *hclsyntax.ConditionalExpr:
		h.collect(e.TrueResult, path)
		h.collect(e.FalseResult, path)
		h.collect(e.Condition, nil)
	case *hclsyntax.TemplateExpr:
		h.collectAll(e.Parts)
	case *hclsyntax.FunctionCallExpr:
		h.collectAll(e.Args)
	case *hclsyntax.TupleConsExpr:
		h.collectAll(e.Exprs)
	case *hclsyntax.ObjectConsExpr:
		for _, item := range e.Items {
			h.collectAll([]hclsyntax.Expression{item.KeyExpr, item.ValueExpr})
		}
	default:
		for _, t := range e.Variables() {
			h.terms = append(h.terms, term{traversal: t})
		}
	}
}

func isSplatItem(e hclsyntax.Expression) bool {
	_, ok := e.(*hclsyntax.AnonSymbolExpr)
	return ok
}

func (h *Hop) collectAll(exprs []hclsyntax.Expression) {
	for _, e := range exprs {
		h.collect(e, nil)
	}
}

// narrowBody takes every nested block of the named type, since a plan's index
// may be a position in a set. An empty path takes the whole body.
func (h *Hop) narrowBody(body *hclsyntax.Body, path []string) {
	for len(path) > 0 && path[0] == anyKey {
		path = path[1:]
	}
	rest := path[min(1, len(path)):]
	for _, name := range sortedKeys(body.Attributes) {
		if len(path) == 0 || name == path[0] {
			h.narrow(body.Attributes[name].Expr, rest)
		}
	}
	for _, block := range body.Blocks {
		if len(path) > 0 && config.BlockName(block) != path[0] {
			continue
		}
		if block.Type != "dynamic" {
			h.narrowBody(block.Body, rest)
			continue
		}
		for _, content := range block.Body.Blocks {
			h.narrowBody(content.Body, rest)
		}
		if forEach := block.Body.Attributes["for_each"]; forEach != nil {
			h.narrow(forEach.Expr, nil)
		}
	}
}
