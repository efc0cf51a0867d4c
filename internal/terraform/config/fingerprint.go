package config

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Fingerprint digests what the block configures. It is the same under any
// label, comments, layout and order of arguments, and leaves out the
// meta-arguments. It is empty for a block that configures nothing.
// References count by name. It costs a walk of the body, so keep the result.
func (r *Resource) Fingerprint() string { return r.FingerprintOf(r.Arguments()...) }

// FingerprintOf digests the named arguments and nested blocks alone, and is
// empty if none of them is written.
func (b *Block) FingerprintOf(names ...string) string {
	if b == nil {
		return ""
	}
	text := canonicalBody(b.Body, func(name string) bool { return slices.Contains(names, name) })
	if text == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:16])
}

// SameExpr reports whether two expressions differ only in comments and layout.
// Either may be nil.
func SameExpr(a, b hclsyntax.Expression) bool { return canonical(a) == canonical(b) }

func canonicalBody(body *hclsyntax.Body, wanted func(string) bool) string {
	var items []string
	for name, a := range body.Attributes {
		if wanted(name) {
			items = append(items, name+"="+canonical(a.Expr))
		}
	}
	seen := map[string]int{} // blocks of one kind may be a list, so their order counts
	for _, b := range body.Blocks {
		if name := BlockName(b); wanted(name) {
			seen[name]++
			items = append(items, fmt.Sprintf("%s %d %q{%s}", name, seen[name], b.Labels,
				canonicalBody(b.Body, func(string) bool { return true })))
		}
	}
	slices.Sort(items)
	return strings.Join(items, ";")
}

func canonical(e hclsyntax.Expression) string {
	switch e := e.(type) {
	case *hclsyntax.LiteralValueExpr:
		if HugeNumber(e.Val) {
			return e.Val.AsBigFloat().Text('p', 0)
		}
		return e.Val.GoString()
	case *References:
		return "references" + canonical(e.TupleConsExpr)
	case *hclsyntax.ParenthesesExpr:
		return canonical(e.Expression)
	case *hclsyntax.TemplateWrapExpr:
		return canonical(e.Wrapped)
	case *hclsyntax.TemplateExpr:
		if e.IsStringLiteral() {
			return canonical(e.Parts[0])
		}
		return form("template", e.Parts...)
	case *hclsyntax.TemplateJoinExpr:
		return form("join", e.Tuple)
	case *hclsyntax.ScopeTraversalExpr:
		return canonicalSteps(e.Traversal)
	case *hclsyntax.RelativeTraversalExpr:
		return canonical(e.Source) + canonicalSteps(e.Traversal)
	case *hclsyntax.IndexExpr:
		return canonical(e.Collection) + "[" + canonical(e.Key) + "]"
	case *hclsyntax.SplatExpr:
		return form("splat", e.Source, e.Each)
	case *hclsyntax.FunctionCallExpr:
		return form(fmt.Sprint(e.Name, " ", e.ExpandFinal), e.Args...)
	case *hclsyntax.ConditionalExpr:
		return form("if", e.Condition, e.TrueResult, e.FalseResult)
	case *hclsyntax.BinaryOpExpr:
		return form(fmt.Sprint("binary ", slices.Index(operations, e.Op)), e.LHS, e.RHS)
	case *hclsyntax.UnaryOpExpr:
		return form(fmt.Sprint("unary ", slices.Index(operations, e.Op)), e.Val)
	case *hclsyntax.ForExpr:
		return form(fmt.Sprintf("for %s,%s %t", e.KeyVar, e.ValVar, e.Group), e.CollExpr, e.KeyExpr, e.ValExpr,
			e.CondExpr)
	case *hclsyntax.TupleConsExpr:
		return form("tuple", e.Exprs...)
	case *hclsyntax.ObjectConsKeyExpr:
		if v, ok := Constant(e); ok {
			return v.GoString()
		}
		return canonical(e.Wrapped)
	case *hclsyntax.ObjectConsExpr:
		items := make([]string, len(e.Items))
		for i, item := range e.Items {
			items[i] = form("item", item.KeyExpr, item.ValueExpr)
		}
		slices.Sort(items)
		return "{" + strings.Join(items, ",") + "}"
	}
	return "_"
}

var operations = []*hclsyntax.Operation{
	hclsyntax.OpLogicalOr, hclsyntax.OpLogicalAnd, hclsyntax.OpLogicalNot, hclsyntax.OpEqual, hclsyntax.OpNotEqual,
	hclsyntax.OpGreaterThan, hclsyntax.OpGreaterThanOrEqual, hclsyntax.OpLessThan, hclsyntax.OpLessThanOrEqual,
	hclsyntax.OpAdd, hclsyntax.OpSubtract, hclsyntax.OpMultiply, hclsyntax.OpDivide, hclsyntax.OpModulo,
	hclsyntax.OpNegate,
}

func form(head string, parts ...hclsyntax.Expression) string {
	texts := make([]string, len(parts))
	for i, part := range parts {
		texts[i] = canonical(part)
	}
	return head + "(" + strings.Join(texts, ",") + ")"
}

func canonicalSteps(t hcl.Traversal) string {
	var b strings.Builder
	for _, step := range t {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			b.WriteString("$" + step.Name)
		case hcl.TraverseAttr:
			b.WriteString("." + step.Name)
		case hcl.TraverseIndex:
			b.WriteString("[" + canonical(&hclsyntax.LiteralValueExpr{Val: step.Key}) + "]")
		}
	}
	return b.String()
}
