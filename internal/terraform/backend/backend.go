// Package backend works out where each root keeps its state, whether that
// place is locked, and which other roots read it.
//
// It goes by what the repository says. Settings that arrive from elsewhere are
// unknown, and no conclusion rests on them.
package backend

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

// A Backend is a kind of state store and its settings.
type Backend struct {
	Kind  string        // such as "s3"; "remote" for a cloud block; empty if unknown
	Block *config.Block // nil for the default local backend
	// Settings has nested ones under dotted names. One that is set to
	// something other than a constant is empty.
	Settings map[string]string

	spelled map[string]string       // what is known of the settings that are no constants
	places  map[string]report.Place // of each setting, and under "" of the whole
}

func newBackend(kind string) Backend {
	return Backend{
		Kind: kind, Settings: map[string]string{}, spelled: map[string]string{}, places: map[string]report.Place{},
	}
}

// Of returns the backend of a root.
func Of(t *config.Tree) Backend {
	b := newBackend("local")
	if m := t.Root.Module; m != nil && m.Backend != nil {
		b.Block, b.Kind, b.places[""] = m.Backend, kindOf(m.Backend.Labels), config.Place(m.Backend.DefRange)
		b.body("", m.Backend.Body, nil)
		b.evaluate(t)
	}
	if t.Unit == nil {
		return b
	}
	switch generated, at := t.Unit.GeneratedBackend(); {
	case t.Unit.RemoteState != nil:
		b = newBackend(strings.ReplaceAll(t.Unit.Backend, config.UnknownText, ""))
		b.Block, b.places[""] = t.Unit.RemoteState, config.Place(t.Unit.RemoteState.DefRange)
		b.object("", b.Block.Expr("config"), nil) // for the places
		for name, value := range t.Unit.BackendSettings {
			b.set(name, value)
		}
		if _, whole := b.spelled[""]; whole {
			return b.WithUnknownFile()
		}
	case generated != nil:
		b = newBackend(kindOf(generated.Labels))
		b.body("", generated.Body, nil)
		b.places = map[string]report.Place{"": at}
	case b.Block == nil:
		b.Kind = "" // an include that was not read may have one
	}
	return b
}

// kindOf takes the labels of a backend block, or the none of a cloud block.
func kindOf(labels []string) string { return cmp.Or(cmp.Or(labels...), "remote") }

func (b Backend) set(name, value string) {
	b.Settings[name], b.spelled[name] = value, ""
	if !known(value) {
		b.Settings[name], b.spelled[name] = "", value
	}
}

// evaluate spells the settings that OpenTofu lets variables and locals give.
// A command line may override those, so they do not count as constants.
func (b Backend) evaluate(t *config.Tree) {
	if !slices.Contains(slices.Collect(maps.Values(b.Settings)), "") {
		return
	}
	evaluated := newBackend(b.Kind)
	evaluated.body("", b.Block.Body, t)
	for name, value := range b.Settings {
		if value == "" {
			b.spelled[name] = cmp.Or(evaluated.Settings[name], evaluated.spelled[name])
		}
	}
}

// With returns b as init has it after -backend-config=NAME=VALUE.
func (b Backend) With(name, value string, at report.Place) Backend {
	b = b.clone()
	b.set(name, value)
	b.places[name] = at
	return b
}

// WithFile returns b as init has it after -backend-config=FILE.
func (b Backend) WithFile(f *config.File) Backend {
	b = b.clone()
	b.body("", f.Body, nil)
	return b
}

// WithUnknownFile is [Backend.WithFile] for a file that cannot be read.
func (b Backend) WithUnknownFile() Backend {
	b = b.clone()
	for _, name := range locators[b.Kind] {
		b.spelled[name] = cmp.Or(b.spelled[name], b.Settings[name], config.UnknownText)
	}
	return b
}

func (b Backend) clone() Backend {
	b.Settings, b.spelled, b.places = maps.Clone(b.Settings), maps.Clone(b.spelled), maps.Clone(b.places)
	return b
}

func (b Backend) body(prefix string, body *hclsyntax.Body, scope *config.Tree) {
	for name, attr := range body.Attributes {
		b.object(prefix+name, attr.Expr, scope)
	}
	for _, nested := range body.Blocks {
		b.body(prefix+nested.Type+".", nested.Body, scope)
	}
}

// object records a setting, or each member of one that is an object. Tags are
// one setting, since their keys are the user's own.
func (b Backend) object(name string, e hclsyntax.Expression, scope *config.Tree) {
	if object, ok := e.(*hclsyntax.ObjectConsExpr); ok && name != "workspaces.tags" {
		for _, item := range object.Items {
			key := cmp.Or(hcl.ExprAsKeyword(item.KeyExpr), text(item.KeyExpr, nil, 0))
			b.object(strings.TrimPrefix(name+"."+key, "."), item.ValueExpr, scope)
		}
		return
	}
	if e == nil || name == "" {
		return
	}
	if v, ok := config.Constant(e); !ok || !v.IsNull() {
		b.set(name, spell(e, scope))
		b.places[name] = config.Place(e.Range())
	}
}

// spell is [text] with [config.UnknownText] for each part that is not known.
func spell(e hclsyntax.Expression, scope *config.Tree) string {
	if whole := text(e, scope, 0); whole != "" {
		return whole
	}
	var parts []hclsyntax.Expression
	var spelled strings.Builder
	switch e := e.(type) {
	case *hclsyntax.TemplateExpr:
		if e.IsStringLiteral() {
			return ""
		}
		parts = e.Parts
	case *hclsyntax.TupleConsExpr:
		parts = e.Exprs
		spelled.WriteString(config.UnknownText) // a list is no text, but its items tell it from another
	case *hclsyntax.ObjectConsExpr:
		for _, item := range e.Items {
			parts = append(parts, item.KeyExpr, item.ValueExpr)
		}
		spelled.WriteString(config.UnknownText)
	}
	for _, part := range parts {
		spelled.WriteString(cmp.Or(text(part, scope, 0), config.UnknownText))
	}
	return cmp.Or(spelled.String(), config.UnknownText)
}

const (
	maxHops  = 3  // from one local value to the next
	maxParts = 12 // of a template
)

// text evaluates a template of constants and of the root's own variables and
// local values. Anything else gives the empty string.
func text(e hclsyntax.Expression, scope *config.Tree, hops int) string {
	if e == nil || hops > maxHops {
		return ""
	}
	if v, ok := config.Constant(e); ok {
		return primitive(v)
	}
	switch e := e.(type) {
	case *hclsyntax.TemplateWrapExpr:
		return text(e.Wrapped, scope, hops)
	case *hclsyntax.TemplateExpr:
		var joined string
		for i, part := range e.Parts {
			s := text(part, scope, hops)
			if s == "" || i > maxParts {
				return ""
			}
			joined += s
		}
		return joined
	case *hclsyntax.ScopeTraversalExpr:
		names := config.Names(e.Traversal)
		if scope == nil || len(names) != 2 || len(e.Traversal) != 2 {
			return ""
		}
		switch m := scope.Root.Module; {
		case names[0] == "path":
			return "."
		case names[0] == "local" && m.Local(names[1]) != nil:
			return text(m.Local(names[1]).Expr, scope, hops+1)
		case names[0] == "var" && m.Variable(names[1]) != nil:
			if v, set := scope.Values()[names[1]]; set {
				return primitive(v)
			}
			return text(m.Variable(names[1]).Expr("default"), nil, hops+1)
		}
	}
	return ""
}

func primitive(v cty.Value) string {
	if !v.IsKnown() || v.IsNull() || config.HugeNumber(v) {
		return ""
	}
	s, err := convert.Convert(v, cty.String)
	if err != nil {
		return ""
	}
	return s.AsString()
}
