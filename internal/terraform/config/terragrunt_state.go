package config

import (
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/planward/planward/internal/report"
)

// A Generated file is one that a generate block adds to a unit's module. What
// cannot be evaluated of its contents is [UnknownText].
type Generated struct {
	Body  *hclsyntax.Body // its positions are in no file of the repository
	Place report.Place    // of the generate block's contents
}

// applyState evaluates what one file says of the unit's backend and providers.
func (s *unitScope) applyState(top *Block) {
	u := s.unit
	if state := top.Nested("remote_state"); state != nil {
		// A file that includes another may amend its settings one by one.
		kind := s.spell(state.Expr("backend"))
		if state.Expr("backend") != nil && kind != u.Backend || u.BackendSettings == nil {
			u.Backend, u.BackendSettings = kind, map[string]string{}
		}
		u.RemoteState = state
		s.addSettings("", state.Expr("config"))
	}
	for _, generate := range top.Blocks("generate") {
		contents := generate.Expr("contents")
		if disabled, _ := generate.Bool("disable"); disabled || contents == nil || len(generate.Labels) != 1 {
			continue
		}
		if u.Generated == nil {
			u.Generated = map[string]Generated{}
		}
		file := ParseFile("generated.tf", []byte(s.spell(contents)))
		u.Generated[generate.Labels[0]] = Generated{file.Body, Place(contents.Range())}
	}
}

// addSettings takes an object apart first, so that one setting that cannot be
// evaluated does not hide the others.
func (s *unitScope) addSettings(name string, e hclsyntax.Expression) {
	join := func(key string) string { return strings.TrimPrefix(name+"."+key, ".") }
	if object, ok := e.(*hclsyntax.ObjectConsExpr); ok {
		for _, item := range object.Items {
			if key, ok := s.text(item.KeyExpr); ok {
				s.addSettings(join(key), item.ValueExpr)
			}
		}
		return
	}
	switch v := s.value(e); {
	case e == nil || v.IsNull():
	case v.IsKnown() && (v.Type().IsObjectType() || v.Type().IsMapType()):
		for key, member := range v.AsValueMap() {
			s.addSettings(join(key), &hclsyntax.LiteralValueExpr{Val: member})
		}
	case v.IsKnown() && v.Type().IsPrimitiveType():
		text, _ := convert.Convert(v, cty.String) // every primitive converts
		s.unit.BackendSettings[name] = text.AsString()
	default:
		s.unit.BackendSettings[name] = s.spell(e)
	}
}

// generatedBlocks yields the top-level blocks of one kind that the unit generates.
func (u *Unit) generatedBlocks(kind string) iter.Seq2[*hclsyntax.Block, report.Place] {
	return func(yield func(*hclsyntax.Block, report.Place) bool) {
		for _, name := range slices.Sorted(maps.Keys(u.Generated)) {
			for _, b := range u.Generated[name].Body.Blocks {
				if b.Type == kind && !yield(b, u.Generated[name].Place) {
					return
				}
			}
		}
	}
}

// GeneratedProvider returns the body of a provider block that the unit
// generates, or nil, and where the repository has its text.
func (u *Unit) GeneratedProvider(ref ProviderRef) (*hclsyntax.Body, report.Place) {
	for b, at := range u.generatedBlocks("provider") {
		alias, _ := (&Block{Body: b.Body}).Text("alias")
		if slices.Equal(b.Labels, []string{ref.Name}) && alias == ref.Alias {
			return b.Body, at
		}
	}
	return nil, report.Place{}
}

// GeneratedBackend is [Unit.GeneratedProvider] for a backend or cloud block.
func (u *Unit) GeneratedBackend() (*hclsyntax.Block, report.Place) {
	for b, at := range u.generatedBlocks("terraform") {
		for _, nested := range b.Body.Blocks {
			if nested.Type == "backend" || nested.Type == "cloud" {
				return nested, at
			}
		}
	}
	return nil, report.Place{}
}
