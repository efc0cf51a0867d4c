package config

import (
	"strconv"

	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
)

// A TypeConstraint is a variable's type, or a part of it, with the defaults of its optional attributes.
type TypeConstraint struct {
	cty.Type
	Defaults *typeexpr.Defaults // may be nil
}

// Constraint returns a variable's type. A type that is missing is "any". So is one that cannot be read, for which it
// reports false.
func (v *Variable) Constraint() (TypeConstraint, bool) {
	e := v.Expr("type")
	if e != nil && Bounded(e) {
		if ty, defaults, diags := typeexpr.TypeConstraintWithDefaults(e); !diags.HasErrors() {
			return TypeConstraint{ty, defaults}, true
		}
	}
	return TypeConstraint{Type: cty.DynamicPseudoType}, e == nil
}

// Part returns the constraint on an object's attribute or a tuple's element, by its name or index, or on any element
// of a collection. It is zero if the type has no such part.
func (c TypeConstraint) Part(key string) (part TypeConstraint) {
	switch index, err := strconv.Atoi(key); {
	case c.IsCollectionType():
		part.Type, key = c.ElementType(), ""
	case c.IsObjectType() && c.HasAttribute(key):
		part.Type = c.AttributeType(key)
	case c.IsTupleType() && err == nil && index >= 0 && index < c.Length():
		part.Type = c.TupleElementType(index)
	default:
		return part
	}
	if c.Defaults != nil {
		part.Defaults = c.Defaults.Children[key]
	}
	return part
}

// DefaultOf returns the default of an optional attribute as it is written, or null.
func (c TypeConstraint) DefaultOf(name string) cty.Value {
	if c.Defaults != nil {
		if value, ok := c.Defaults.DefaultValues[name]; ok {
			return value
		}
	}
	return cty.NullVal(cty.DynamicPseudoType)
}

// WithDefaults returns v with each optional attribute that it leaves out set to its default.
func (c TypeConstraint) WithDefaults(v cty.Value) cty.Value {
	if c.Defaults == nil {
		return v
	}
	return c.Defaults.Apply(v)
}
