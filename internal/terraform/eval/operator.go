package eval

import (
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/plan"
)

// operators names each operation, for its symbols.
var operators = map[*hclsyntax.Operation]string{
	hclsyntax.OpLogicalOr: "||", hclsyntax.OpLogicalAnd: "&&", hclsyntax.OpLogicalNot: "!",
	hclsyntax.OpEqual: "==", hclsyntax.OpNotEqual: "!=",
	hclsyntax.OpGreaterThan: ">", hclsyntax.OpGreaterThanOrEqual: ">=",
	hclsyntax.OpLessThan: "<", hclsyntax.OpLessThanOrEqual: "<=",
	hclsyntax.OpAdd: "+", hclsyntax.OpSubtract: "-", hclsyntax.OpNegate: "-",
	hclsyntax.OpMultiply: "*", hclsyntax.OpDivide: "/", hclsyntax.OpModulo: "%",
}

func (ev *Evaluator) binary(op *hclsyntax.Operation, a, b *Value) *Value {
	switch op {
	case hclsyntax.OpLogicalAnd, hclsyntax.OpLogicalOr:
		decisive := op == hclsyntax.OpLogicalOr
		if x, ok := a.asBool(); ok && x == decisive {
			return boolean(decisive)
		}
		if y, ok := b.asBool(); ok && y == decisive && a.kind != failed {
			return boolean(decisive)
		}
	case hclsyntax.OpEqual, hclsyntax.OpNotEqual:
		if equal, ok := ev.equal(a, b); ok {
			return boolean(equal == (op == hclsyntax.OpEqual))
		}
		return ev.derived(a, b)
	}
	return ev.callKnown(op.Impl, []*Value{a, b})
}

// equal decides a == b, if the apply cannot change the answer.
func (ev *Evaluator) equal(a, b *Value) (equal, ok bool) {
	if a.kind == Known && a.traits == 0 {
		a, b = b, a
	}
	switch {
	case a.kind == Known && b.kind == Known && a.traits == b.traits:
		return identical(a, b), true
	case b.isNull():
		return false, a.kind == List || a.kind == Object || a.kind == deferred || a.isName()
	case b.kind == Known && b.scalar.Kind() == plan.String && b.scalar.Empty():
		return false, a.isName()
	}
	// Collections of the same content still differ if one is a list and the
	// other a tuple, and types are not tracked; so only a difference is sure.
	a, b = ev.shallow(a), ev.shallow(b)
	if a.kind > Object || b.kind > Object || a.unordered || b.unordered {
		return false, false
	}
	if a.kind != b.kind || len(a.items) != len(b.items) || !slices.Equal(a.names, b.names) {
		return false, true
	}
	return false, false
}
