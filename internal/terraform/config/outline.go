package config

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// References is an expression of which a plan kept only the references. How
// they combine is lost. With none, it is null or a function of constants.
type References struct {
	*hclsyntax.TupleConsExpr
	Traversals []hcl.Traversal
}

// Value is always unknown, so that References never passes for a constant.
func (*References) Value(*hcl.EvalContext) (cty.Value, hcl.Diagnostics) { return cty.DynamicVal, nil }

// Outline builds a tree from the configuration that a plan carries, downloaded
// modules included. Each expression is a constant or [References].
//
// A plan leaves out locals, dynamic blocks, lifecycle, backends, moved, removed
// and import blocks, and all positions. The tree has no Repo.
func Outline(p *plan.Plan) *Tree {
	if p == nil {
		return nil
	}
	planned := p.Config()
	o := outliner{configs: planned.ProviderConfigs, providers: map[addr.Module][]*tfjson.ProviderConfig{}}
	for _, key := range sortedKeys(o.configs) {
		if in, err := addr.ParseModule(o.configs[key].ModuleAddress); err == nil {
			o.providers[in] = append(o.providers[in], o.configs[key])
		}
	}
	modules := map[addr.Module]*tfjson.ConfigModule{{}: planned.RootModule}
	return growTree(&Tree{Dir: "."}, func(n *Node) *Module {
		if n.Parent != nil {
			modules[n.Path] = modules[n.Parent.Path].ModuleCalls[n.Call.Name].Module
		}
		return o.module(n.Path, modules[n.Path])
	})
}

// An outliner writes a plan's configuration as blocks, for the same decoding
// that files get.
type outliner struct {
	configs   map[string]*tfjson.ProviderConfig // by the plan's own key
	providers map[addr.Module][]*tfjson.ProviderConfig
}

func (o outliner) module(path addr.Module, planned *tfjson.ConfigModule) *Module {
	m, file := newModule("", nil), &File{Body: &hclsyntax.Body{}}
	m.Origin = FromPlan
	add := func(kind string, body *hclsyntax.Body, labels ...string) {
		m.add(&Block{Kind: kind, Labels: labels, Body: body, File: file})
	}
	for _, r := range planned.Resources {
		kind := strings.Replace(string(r.Mode), string(tfjson.ManagedResourceMode), "resource", 1)
		if _, known := modes[kind]; !known {
			continue
		}
		body := outlineBody(r.Expressions)
		setMeta(body, r.CountExpression, r.ForEachExpression, r.DependsOn)
		for _, p := range r.Provisioners {
			if p != nil {
				body.Blocks = append(body.Blocks, &hclsyntax.Block{Type: "provisioner", Labels: []string{p.Type},
					Body: outlineBody(p.Expressions)})
			}
		}
		add(kind, body, r.Type, r.Name)
		o.setProvider(m.Resources[len(m.Resources)-1], r.ProviderConfigKey)
	}
	for _, name := range sortedKeys(planned.ModuleCalls) {
		c := planned.ModuleCalls[name]
		body := outlineBody(c.Expressions)
		setMeta(body, c.CountExpression, c.ForEachExpression, c.DependsOn)
		setConstant(body, "source", c.Source)
		setConstant(body, "version", c.VersionConstraint)
		add("module", body, name)
	}
	for _, name := range sortedKeys(planned.Variables) {
		v, body := planned.Variables[name], outlineBody(nil)
		setConstant(body, "default", v.Default)
		setConstant(body, "sensitive", v.Sensitive)
		add("variable", body, name)
	}
	for _, name := range sortedKeys(planned.Outputs) {
		out := planned.Outputs[name]
		body := outlineBody(map[string]*tfjson.Expression{"value": out.Expression})
		setMeta(body, nil, nil, out.DependsOn)
		setConstant(body, "sensitive", out.Sensitive)
		add("output", body, name)
	}
	for _, p := range o.providers[path] {
		body := outlineBody(p.Expressions)
		setConstant(body, "alias", p.Alias)
		add("provider", body, p.Name)
		m.RequiredProviders = append(m.RequiredProviders, &RequiredProvider{
			Name: p.Name, Source: p.FullName, Version: Constraint{Text: p.VersionConstraint},
		})
	}
	return m
}

// setProvider records the configuration that a resource uses. Since Terraform
// 1.2 the key names the one that its callers passed down. Before, it was
// MODULE:NAME.ALIAS as the module itself knows it.
func (o outliner) setProvider(r *Resource, key string) {
	if c := o.configs[key]; c != nil {
		if in, err := addr.ParseModule(c.ModuleAddress); err == nil {
			r.Provider, r.providerIn = ProviderRef{c.Name, c.Alias}, &in
		}
	} else if key != "" {
		r.Provider.Name, r.Provider.Alias, _ = strings.Cut(key[strings.LastIndexByte(key, ':')+1:], ".")
	}
}

func outlineBody(expressions map[string]*tfjson.Expression) *hclsyntax.Body {
	body := &hclsyntax.Body{Attributes: make(hclsyntax.Attributes, len(expressions))}
	for _, name := range sortedKeys(expressions) {
		e := expressions[name]
		if e == nil || e.ExpressionData == nil || len(e.NestedBlocks) == 0 {
			set(body, name, outlineExpr(e))
			continue
		}
		for _, nested := range e.NestedBlocks {
			body.Blocks = append(body.Blocks, &hclsyntax.Block{Type: name, Body: outlineBody(nested)})
		}
	}
	return body
}

func outlineExpr(e *tfjson.Expression) hclsyntax.Expression {
	switch {
	case e == nil || e.ExpressionData == nil:
		return referencesTo(nil)
	case len(e.References) == 0 && e.ConstantValue != nil:
		return &hclsyntax.LiteralValueExpr{Val: outlineValue(e.ConstantValue)}
	}
	// A plan follows each reference with its own prefixes, as in a.b[0].id, a.b[0], a.b.
	var written []string
	for i, text := range e.References {
		if i == 0 || !strings.HasPrefix(e.References[i-1], text+".") && !strings.HasPrefix(e.References[i-1],
			text+"[") {
			written = append(written, text)
		}
	}
	return referencesTo(written)
}

func referencesTo(texts []string) *References {
	r := &References{TupleConsExpr: &hclsyntax.TupleConsExpr{}}
	for _, text := range texts {
		if t, ok := parseReference(text); ok {
			r.Traversals, r.Exprs = append(r.Traversals, t),
				append(r.Exprs, &hclsyntax.ScopeTraversalExpr{Traversal: t})
		}
	}
	return r
}

// parseReference reads a reference of a plan. Most are plain names with dots between, which need no parser.
func parseReference(text string) (t hcl.Traversal, ok bool) {
	isOdd := func(r rune) bool { return r != '_' && (r < 'a' || r > 'z') && (r < '0' || r > '9') }
	for name := range strings.SplitSeq(text, ".") {
		switch {
		case name == "" || name[0] <= '9' || strings.ContainsFunc(name, isOdd):
			t, diags := hclsyntax.ParseTraversalAbs([]byte(text), "", hcl.Pos{})
			return t, !diags.HasErrors()
		case t == nil:
			t = append(t, hcl.TraverseRoot{Name: name})
		default:
			t = append(t, hcl.TraverseAttr{Name: name})
		}
	}
	return t, true
}

// outlineValue converts a constant as encoding/json decodes it.
func outlineValue(constant any) cty.Value {
	switch c := constant.(type) {
	case string:
		return cty.StringVal(c)
	case bool:
		return cty.BoolVal(c)
	case float64:
		text, _ := json.Marshal(c) // the shortest digits, so that 0.1 equals the source's 0.1
		return cty.MustParseNumberVal(string(text))
	case []any:
		items := make([]cty.Value, len(c))
		for i, item := range c {
			items[i] = outlineValue(item)
		}
		return cty.TupleVal(items)
	case map[string]any:
		fields := make(map[string]cty.Value, len(c))
		for name, item := range c {
			fields[name] = outlineValue(item)
		}
		return cty.ObjectVal(fields)
	}
	return cty.NullVal(cty.DynamicPseudoType)
}

func set(body *hclsyntax.Body, name string, e hclsyntax.Expression) {
	body.Attributes[name] = &hclsyntax.Attribute{Name: name, Expr: e}
}

// setConstant leaves out an empty alias or version, as a file would.
func setConstant(body *hclsyntax.Body, name string, constant any) {
	if constant != "" || name == "default" {
		set(body, name, &hclsyntax.LiteralValueExpr{Val: outlineValue(constant)})
	}
}

func setMeta(body *hclsyntax.Body, count, forEach *tfjson.Expression, dependsOn []string) {
	if count != nil {
		set(body, "count", outlineExpr(count))
	}
	if forEach != nil {
		set(body, "for_each", outlineExpr(forEach))
	}
	if len(dependsOn) > 0 {
		set(body, "depends_on", referencesTo(dependsOn).TupleConsExpr)
	}
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }
