package config

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"github.com/zclconf/go-cty/cty"
)

// A jsonShape says how the language reads one kind of JSON body, which the
// syntax alone does not tell.
type jsonShape struct {
	blocks  map[string]int // nested block types, with their number of labels
	code    []string       // arguments whose strings are expressions
	literal []string       // arguments whose strings are plain text; "*" is all
}

var resourceShape = jsonShape{
	blocks: map[string]int{"lifecycle": 0, "dynamic": 1, "provisioner": 1, "connection": 0},
	code:   []string{"depends_on", "provider"},
}

var jsonShapes = map[string]jsonShape{
	"": {blocks: map[string]int{
		"resource": 2, "data": 2, "ephemeral": 2, "action": 2, "module": 1, "variable": 1, "output": 1, "provider": 1,
		"check": 1, "locals": 0, "terraform": 0, "moved": 0, "removed": 0, "import": 0, "language": 0,
	}},
	"terragrunt": {blocks: map[string]int{"terraform": 0, "locals": 0, "dependency": 1, "dependencies": 0,
		"remote_state": 0, "include": 0}},
	"tfvars":    {literal: []string{"*"}},
	"resource":  resourceShape,
	"data":      resourceShape,
	"ephemeral": resourceShape,
	"module":    {code: []string{"depends_on", "providers"}},
	"variable": {blocks: map[string]int{"validation": 0}, code: []string{"type"}, literal: []string{"default",
		"description"}},
	"output": {blocks: map[string]int{"precondition": 0}, code: []string{"depends_on", "type"},
		literal: []string{"description"}},
	"check": {blocks: map[string]int{"data": 2, "assert": 0}},
	"terraform": {blocks: map[string]int{"backend": 1, "cloud": 0, "required_providers": 0,
		"provider_meta": 1}},
	"backend":            {literal: []string{"*"}},
	"cloud":              {blocks: map[string]int{"workspaces": 0}},
	"required_providers": {literal: []string{"*"}},
	"moved":              {code: []string{"from", "to"}},
	"removed": {blocks: map[string]int{"lifecycle": 0, "provisioner": 1, "connection": 0},
		code: []string{"from"}},
	"import": {code: []string{"to", "provider"}},
	"lifecycle": {blocks: map[string]int{"precondition": 0, "postcondition": 0, "action_trigger": 0},
		code: []string{"ignore_changes", "replace_triggered_by"}},
	"dynamic": {blocks: map[string]int{"content": 0}, code: []string{"iterator"}},
	"content": {blocks: map[string]int{"dynamic": 1}},
}

// A reading is what a JSON string stands for.
type reading uint8

const (
	asTemplate reading = iota
	asCode
	asText
)

// parseJSON builds the syntax tree that the same file would have in native
// syntax, so that nothing downstream needs two code paths.
func (f *File) parseJSON() {
	if at, deep := jsonTooDeep(f.Source, f.Path); deep {
		f.refuseDepth(at)
		return
	}
	top, diags := hcljson.ParseExpression(f.Source, f.Path)
	if f.note(diags); diags.HasErrors() {
		return
	}
	kind := ""
	switch {
	case IsVarsFile(f.Path):
		kind = "tfvars"
	case strings.HasSuffix(f.Path, ".hcl.json"):
		kind = "terragrunt"
	}
	f.Body = f.jsonBody(kind, top)
}

// jsonMembers lists an object's properties, or those of a list of objects.
func (f *File) jsonMembers(e hcl.Expression) []hcl.KeyValuePair {
	var members []hcl.KeyValuePair
	for _, object := range jsonItems(e) {
		pairs, diags := hcl.ExprMap(object)
		if diags.HasErrors() && f.Text(object.Range()) != "null" {
			f.Problems = append(f.Problems, problem(object.Range(),
				"This value was not read: a block must be a JSON object."))
		}
		members = append(members, pairs...)
	}
	return members
}

func jsonItems(e hcl.Expression) []hcl.Expression {
	if items, diags := hcl.ExprList(e); !diags.HasErrors() {
		return items
	}
	return []hcl.Expression{e}
}

func jsonKey(member hcl.KeyValuePair) string {
	key, _ := member.Key.Value(nil) // without a context, a JSON string is itself
	return key.AsString()
}

func (f *File) jsonBody(kind string, e hcl.Expression) *hclsyntax.Body {
	shape := jsonShapes[kind]
	body := &hclsyntax.Body{Attributes: hclsyntax.Attributes{}, SrcRange: e.Range(), EndRange: e.Range()}
	for _, member := range f.jsonMembers(e) {
		name, at := jsonKey(member), member.Key.Range()
		if name == "//" {
			f.readJSONIgnore(member.Value, body.SrcRange)
			continue
		}
		if labels, ok := shape.blocks[name]; ok {
			f.jsonBlocks(body, hclsyntax.Block{Type: name, TypeRange: at}, labels, member.Value)
			continue
		}
		how := asTemplate
		switch {
		case slices.Contains(shape.code, name):
			how = asCode
		case slices.Contains(shape.literal, name), slices.Contains(shape.literal, "*"):
			how = asText
		}
		body.Attributes[name] = &hclsyntax.Attribute{
			Name: name, Expr: f.jsonExpr(member.Value, how), NameRange: at, EqualsRange: at,
			SrcRange: hcl.RangeBetween(at, member.Value.Range()),
		}
	}
	return body
}

func (f *File) jsonBlocks(parent *hclsyntax.Body, header hclsyntax.Block, labels int, e hcl.Expression) {
	if len(header.Labels) < labels {
		for _, member := range f.jsonMembers(e) {
			next := header
			next.Labels = append(slices.Clip(header.Labels), jsonKey(member))
			next.LabelRanges = append(slices.Clip(header.LabelRanges), member.Key.Range())
			next.TypeRange = member.Key.Range() // the type's own key is shared by many blocks
			f.jsonBlocks(parent, next, labels, member.Value)
		}
		return
	}
	items := jsonItems(e)
	for _, item := range items {
		if f.Text(item.Range()) == "null" {
			continue
		}
		block := header
		if item != e && labels == 0 {
			block.TypeRange = item.StartRange()
		}
		block.Body, block.OpenBraceRange, block.CloseBraceRange = f.jsonBody(header.Type, item), item.StartRange(),
			item.Range()
		end := &block.CloseBraceRange
		end.Start = hcl.Pos{Line: end.End.Line, Column: end.End.Column - 1, Byte: end.End.Byte - 1}
		parent.Blocks = append(parent.Blocks, &block)
	}
}

func (f *File) jsonExpr(e hcl.Expression, how reading) hclsyntax.Expression {
	at := e.Range()
	switch f.Source[at.Start.Byte] {
	case '[':
		tuple := &hclsyntax.TupleConsExpr{SrcRange: at, OpenRange: e.StartRange()}
		for _, item := range jsonItems(e) {
			tuple.Exprs = append(tuple.Exprs, f.jsonExpr(item, how))
		}
		return tuple
	case '{':
		object := &hclsyntax.ObjectConsExpr{SrcRange: at, OpenRange: e.StartRange()}
		for _, member := range f.jsonMembers(e) {
			key := &hclsyntax.ObjectConsKeyExpr{Wrapped: f.jsonExpr(member.Key, how)}
			key.ForceNonLiteral = how != asCode
			object.Items = append(object.Items, hclsyntax.ObjectConsItem{KeyExpr: key,
				ValueExpr: f.jsonExpr(member.Value, how)})
		}
		return object
	}
	value, _ := e.Value(nil) // a scalar that parsed has a value
	literal := &hclsyntax.LiteralValueExpr{Val: value, SrcRange: at}
	if how == asText || value.Type() != cty.String || how == asTemplate && !strings.Contains(value.AsString(), "{") {
		return literal
	}
	lex, parse := hclsyntax.LexTemplate, hclsyntax.ParseTemplate
	if how == asCode {
		lex, parse = hclsyntax.LexExpression, hclsyntax.ParseExpression
	}
	text := []byte(value.AsString())
	if _, deep := tooDeep(text, f.Path, lex); deep {
		f.refuseDepth(at)
		return &hclsyntax.LiteralValueExpr{Val: cty.DynamicVal, SrcRange: at}
	}
	parsed, diags := parse(text, f.Path, hcl.Pos{Line: at.Start.Line, Column: at.Start.Column + 1, Byte: at.Start.Byte +
		1})
	switch {
	case !diags.HasErrors():
		return parsed
	case how == asTemplate:
		f.note(diags)
		literal.Val = cty.DynamicVal
	}
	return literal
}
