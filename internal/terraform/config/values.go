package config

import (
	"maps"

	"github.com/zclconf/go-cty/cty"
)

// Values returns the constant values that the root's own files give its
// variables: a unit's inputs, and over them the files that load by themselves.
// A value that is set but not constant is unknown.
func (t *Tree) Values() map[string]cty.Value {
	values := map[string]cty.Value{}
	if t == nil {
		return values
	}
	if t.Unit != nil {
		maps.Copy(values, t.Unit.Inputs)
	}
	for _, f := range t.Repo.VarFiles(t.Dir) {
		for name, a := range f.Body.Attributes {
			values[name], _ = Constant(a.Expr)
		}
	}
	return values
}
