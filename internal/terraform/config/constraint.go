package config

import (
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
)

// Constraint returns a variable's type, and the defaults of its optional attributes. A type that is missing is "any".
// So is one that cannot be read, for which it reports false.
func (v *Variable) Constraint() (cty.Type, *typeexpr.Defaults, bool) {
	e := v.Expr("type")
	if e != nil && Bounded(e) {
		if ty, defaults, diags := typeexpr.TypeConstraintWithDefaults(e); !diags.HasErrors() {
			return ty, defaults, true
		}
	}
	return cty.DynamicPseudoType, nil, e == nil
}
