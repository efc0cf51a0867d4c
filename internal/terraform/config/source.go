package config

import (
	"regexp"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
)

// PackageOf returns what a module's source names, at any version and however it is fetched.
func PackageOf(source string) string {
	source, _, _ = strings.Cut(source, "?")
	if scheme := sourceScheme.FindString(source); scheme != "" {
		source = strings.Replace(source[len(scheme):], ":", "/", 1)
	}
	return strings.TrimSuffix(strings.Replace(source, ".git//", "//", 1), ".git")
}

var sourceScheme = regexp.MustCompile(`^(git::)?(https://|ssh://)?(git@)?(registry\.(terraform\.io|opentofu\.org)/)?`)

// maxSource bounds a local that a source is built from, so that locals cannot double each other without end.
const maxSource = 4096

// evaluateSources gives each call its source, if that is a folder which the
// module's own locals spell. One that needs a variable may differ from plan to
// plan, and stays empty.
func (m *Module) evaluateSources() {
	locals := map[string]cty.Value{}
	var text func(e hclsyntax.Expression) cty.Value
	text = func(e hclsyntax.Expression) cty.Value {
		needed := map[string]cty.Value{}
		for _, t := range e.Variables() {
			names := Names(t)
			if len(names) < 2 || names[0] != "local" || m.Local(names[1]) == nil {
				return cty.DynamicVal
			}
			if _, seen := locals[names[1]]; !seen {
				locals[names[1]] = cty.DynamicVal // what a local that uses itself gets
				locals[names[1]] = text(m.Local(names[1]).Expr)
			}
			needed[names[1]] = locals[names[1]]
		}
		v := evaluate(e, &hcl.EvalContext{Variables: map[string]cty.Value{"local": cty.ObjectVal(needed)}})
		if v.Type() != cty.String || !v.IsKnown() || v.IsNull() || len(v.AsString()) > maxSource {
			return cty.DynamicVal
		}
		return v
	}
	for _, c := range m.Calls {
		if e := c.Expr("source"); c.Source == "" && e != nil {
			if v := text(e); v.IsKnown() && isLocalSource(v.AsString()) {
				c.Source = v.AsString()
			}
		}
	}
}
