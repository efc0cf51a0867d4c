package config

import (
	"cmp"
	"maps"
	"regexp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// A Block is any block, with overrides applied. Its methods accept a nil
// Block as an empty one.
type Block struct {
	Kind     string // such as "resource" or "lifecycle"
	Labels   []string
	Range    hcl.Range // header and body
	DefRange hcl.Range // the header alone
	Body     *hclsyntax.Body
	File     *File // where it is declared; an overridden argument names its own file
}

func newBlock(b *hclsyntax.Block, f *File) *Block {
	return &Block{Kind: b.Type, Labels: b.Labels, Range: b.Range(), DefRange: b.DefRange(), Body: b.Body, File: f}
}

// Attr returns the named argument, or nil.
func (b *Block) Attr(name string) *hclsyntax.Attribute {
	if b == nil {
		return nil
	}
	return b.Body.Attributes[name]
}

// Expr returns the expression of the named argument, or nil.
func (b *Block) Expr(name string) hclsyntax.Expression {
	if a := b.Attr(name); a != nil {
		return a.Expr
	}
	return nil
}

// Attrs returns all arguments in the order written.
func (b *Block) Attrs() []*hclsyntax.Attribute {
	if b == nil {
		return nil
	}
	attrs := make([]*hclsyntax.Attribute, 0, len(b.Body.Attributes))
	for _, a := range b.Body.Attributes {
		attrs = append(attrs, a)
	}
	slices.SortFunc(attrs, func(x, y *hclsyntax.Attribute) int {
		return cmp.Or(cmp.Compare(x.SrcRange.Filename, y.SrcRange.Filename),
			x.SrcRange.Start.Byte-y.SrcRange.Start.Byte)
	})
	return attrs
}

// Blocks returns the nested blocks of one kind.
func (b *Block) Blocks(kind string) []*Block {
	if b == nil {
		return nil
	}
	var blocks []*Block
	for _, nested := range b.Body.Blocks {
		if nested.Type == kind {
			blocks = append(blocks, newBlock(nested, b.File))
		}
	}
	return blocks
}

// Nested returns the first nested block of a kind, or nil.
func (b *Block) Nested(kind string) *Block {
	if blocks := b.Blocks(kind); len(blocks) > 0 {
		return blocks[0]
	}
	return nil
}

// RangeOf returns where name is set, as an argument, a nested block or a
// dynamic block. Where it is not set, that is the block's header.
func (b *Block) RangeOf(name string) hcl.Range {
	if b == nil {
		return hcl.Range{}
	}
	if a := b.Attr(name); a != nil {
		return a.SrcRange
	}
	for _, nested := range b.Body.Blocks {
		if BlockName(nested) == name {
			return nested.Range()
		}
	}
	return b.DefRange
}

// BlockName returns the attribute that a nested block sets: its type, or the
// label of a dynamic block.
func BlockName(b *hclsyntax.Block) string {
	if b.Type == "dynamic" && len(b.Labels) == 1 {
		return b.Labels[0]
	}
	return b.Type
}

// Text returns the named argument if it is a constant string.
func (b *Block) Text(name string) (string, bool) { return constantText(b.Expr(name)) }

// Bool returns the named argument if it is a constant boolean.
func (b *Block) Bool(name string) (value, ok bool) {
	v, ok := constantAs(b.Expr(name), cty.Bool)
	return ok && v.True(), ok
}

// List returns the elements of the named argument if it is written as a list.
func (b *Block) List(name string) []hclsyntax.Expression {
	if tuple, ok := b.Expr(name).(*hclsyntax.TupleConsExpr); ok {
		return tuple.Exprs
	}
	return nil
}

// Constant returns the value of an expression that needs no variable,
// function or loop, and so costs no more than its length.
func Constant(e hclsyntax.Expression) (cty.Value, bool) {
	if e == nil {
		return cty.DynamicVal, false
	}
	if t, ok := e.(*hclsyntax.TemplateExpr); ok && t.IsStringLiteral() { // as most are
		if l, ok := t.Parts[0].(*hclsyntax.LiteralValueExpr); ok && l.Val.Type() == cty.String {
			return l.Val, l.Val.IsKnown()
		}
	}
	v := evaluate(e, nil)
	return v, v.IsWhollyKnown()
}

// Bounded reports whether HCL's own evaluator, which has no budget, can be
// trusted with e: it has no loop, and no number that is ruinous to print.
func Bounded(e hclsyntax.Expression) bool {
	var unbounded, arithmetic, hugeText bool
	_ = hclsyntax.VisitAll(e, func(n hclsyntax.Node) hcl.Diagnostics {
		var steps hcl.Traversal
		switch n := n.(type) {
		case *hclsyntax.ForExpr:
			unbounded = true
		case *hclsyntax.BinaryOpExpr, *hclsyntax.UnaryOpExpr:
			arithmetic = true
		case *hclsyntax.ScopeTraversalExpr:
			steps = n.Traversal
		case *hclsyntax.RelativeTraversalExpr:
			steps = n.Traversal
		case *hclsyntax.LiteralValueExpr:
			unbounded = unbounded || HugeNumber(n.Val)
			text, _ := LiteralText(n)
			hugeText = hugeText || longExponent.MatchString(text)
		}
		for _, step := range steps {
			index, ok := step.(hcl.TraverseIndex)
			unbounded = unbounded || ok && HugeNumber(index.Key)
		}
		return nil
	})
	return !unbounded && (!arithmetic || !hugeText)
}

var longExponent = regexp.MustCompile(`^[-+\d.]*[eEpP]?[-+]?\d{4,}$`)

// evaluate gives an unknown value for whatever fails or is not bounded.
func evaluate(e hclsyntax.Expression, ctx *hcl.EvalContext) cty.Value {
	if !Bounded(e) {
		return cty.DynamicVal
	}
	v, diags := e.Value(ctx)
	if diags.HasErrors() {
		return cty.DynamicVal
	}
	return v
}

// HugeNumber reports whether v is a number such as 1e999999999, which is short
// to write and would take gigabytes to print.
func HugeNumber(v cty.Value) bool {
	if v.Type() != cty.Number || !v.IsKnown() || v.IsNull() {
		return false
	}
	exponent := v.AsBigFloat().MantExp(nil)
	return exponent > 1024 || exponent < -1024
}

func constantAs(e hclsyntax.Expression, t cty.Type) (cty.Value, bool) {
	v, ok := Constant(e)
	if !ok || v.IsNull() {
		return v, false
	}
	v, err := convert.Convert(v, t)
	return v, err == nil
}

func constantText(e hclsyntax.Expression) (string, bool) {
	if v, ok := constantAs(e, cty.String); ok {
		return v.AsString(), true
	}
	return "", false
}

// Traversal reads a static reference, bare or in the quotes of Terraform 0.11.
func Traversal(e hclsyntax.Expression) (t hcl.Traversal, quoted, ok bool) {
	if _, call := e.(*hclsyntax.FunctionCallExpr); call || e == nil {
		return nil, false, false
	}
	if t, diags := hcl.AbsTraversalForExpr(e); !diags.HasErrors() {
		return t, false, true
	}
	text, quoted := constantText(e)
	if !quoted {
		return nil, false, false
	}
	t, diags := hclsyntax.ParseTraversalAbs([]byte(text), e.Range().Filename, e.Range().Start)
	return t, true, !diags.HasErrors()
}

// Names returns the leading names of a traversal, up to its first index.
func Names(t hcl.Traversal) []string {
	names := make([]string, 0, len(t))
	for _, step := range t {
		switch step := step.(type) {
		case hcl.TraverseRoot:
			names = append(names, step.Name)
		case hcl.TraverseAttr:
			names = append(names, step.Name)
		default:
			return names
		}
	}
	return names
}

// overridden returns b amended as an override file amends it: arguments one by
// one, and nested blocks a kind at a time, except that lifecycle is merged.
func overridden(b, override *hclsyntax.Body) *hclsyntax.Body {
	merged := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: b.SrcRange, EndRange: b.EndRange}
	maps.Copy(merged.Attributes, b.Attributes)
	maps.Copy(merged.Attributes, override.Attributes)
	replaced := map[string]*hclsyntax.Block{}
	for _, nested := range override.Blocks {
		clone := *nested
		merged.Blocks = append(merged.Blocks, &clone)
		replaced[BlockName(nested)] = &clone
		delete(merged.Attributes, BlockName(nested))
	}
	for _, nested := range b.Blocks {
		name := BlockName(nested)
		switch by := replaced[name]; {
		case by == nil && override.Attributes[name] == nil:
			merged.Blocks = append(merged.Blocks, nested)
		case by != nil && name == "lifecycle":
			by.Body = overridden(nested.Body, by.Body)
		}
	}
	return merged
}

// LiteralText returns the text of a plain string. Unlike [Constant] it
// evaluates nothing.
func LiteralText(e hclsyntax.Expression) (string, bool) {
	if t, ok := e.(*hclsyntax.TemplateExpr); ok && len(t.Parts) == 1 {
		e = t.Parts[0]
	}
	if l, ok := e.(*hclsyntax.LiteralValueExpr); ok && l.Val.Type() == cty.String && l.Val.IsKnown() &&
		!l.Val.IsNull() {
		return l.Val.AsString(), true
	}
	return "", false
}

// SameArguments reports whether two blocks have the same labels and set the same arguments, to whatever values.
func (b *Block) SameArguments(other *Block) bool {
	return slices.Equal(b.Labels, other.Labels) && len(b.Body.Attributes) == len(other.Body.Attributes) &&
		!slices.ContainsFunc(b.Attrs(), func(a *hclsyntax.Attribute) bool { return other.Attr(a.Name) == nil })
}
