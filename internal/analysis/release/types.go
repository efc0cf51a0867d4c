package release

import (
	"maps"
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/typeexpr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
)

// typeOf reads a variable's type. One that is missing or cannot be read is "any".
func typeOf(v *config.Variable) config.TypeConstraint {
	ty, _ := v.Constraint()
	return ty
}

// asInput returns what a module sees when an input of the given type is set to v.
func asInput(v cty.Value, ty config.TypeConstraint) cty.Value {
	v = ty.WithDefaults(v)
	if converted, err := convert.Convert(v, ty.Type); err == nil {
		return converted
	}
	return v
}

// A typeChange walks both types of one variable side by side.
type typeChange struct {
	*reasons
	at        hcl.Range
	sensitive bool
	added     []string // new optional attributes
}

// variableType compares a variable's types, and returns the optional attributes that it gains.
func (r *reasons) variableType(was, now *config.Variable) []string {
	if config.SameExpr(was.Expr("type"), now.Expr("type")) {
		return nil
	}
	c := typeChange{reasons: r, at: now.RangeOf("type"), sensitive: was.Sensitive || now.Sensitive}
	c.compare(now.Name, typeOf(was), typeOf(now))
	return c.added
}

func (c *typeChange) compare(path string, old, current config.TypeConstraint) {
	switch {
	case old.IsObjectType() && current.IsObjectType():
		c.attributes(path, old, current)
	case old.IsCollectionType() && kind(old.Type) == kind(current.Type):
		c.compare(path+"[*]", old.Part(""), current.Part(""))
	case old.IsTupleType() && current.IsTupleType() && old.Length() == current.Length():
		for i := range old.Length() {
			key := strconv.Itoa(i)
			c.compare(path+"["+key+"]", old.Part(key), current.Part(key))
		}
	case old.Equals(current.Type):
	case current.Type == cty.DynamicPseudoType, current.Type == cty.String && old.IsPrimitiveType():
		c.add(report.Feature, c.at, "Variable %s is widened from %s to %s.", path, kind(old.Type), kind(current.Type))
	case old.Type == cty.DynamicPseudoType, old.Type == cty.String && current.IsPrimitiveType():
		c.add(report.Breaking, c.at, "Variable %s is narrowed from %s to %s.", path, kind(old.Type), kind(current.Type))
	default:
		c.add(report.Breaking, c.at, "Variable %s changes its type from %s to %s.", path, kind(old.Type),
			kind(current.Type))
	}
}

func (c *typeChange) attributes(path string, old, current config.TypeConstraint) {
	for _, name := range slices.Sorted(maps.Keys(old.AttributeTypes())) {
		if !current.HasAttribute(name) {
			c.add(report.Breaking, c.at, "Attribute %s is removed, and a value for it is dropped without a word.",
				path+"."+name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(current.AttributeTypes())) {
		full, optional := path+"."+name, current.AttributeOptional(name)
		if !old.HasAttribute(name) {
			if optional {
				c.add(report.Feature, c.at, "Attribute %s is new.", full)
				c.added = append(c.added, name)
			} else {
				c.add(report.Breaking, c.at, "Attribute %s is new, and required.", full)
			}
			continue
		}
		now := current.Part(name)
		switch a, b := asInput(old.DefaultOf(name), now), asInput(current.DefaultOf(name), now); {
		case old.AttributeOptional(name) && !optional:
			c.add(report.Breaking, c.at, "Attribute %s is now required.", full)
		case optional && !old.AttributeOptional(name):
			c.add(report.Feature, c.at, "Attribute %s is now optional.", full)
		case !a.RawEquals(b):
			c.add(report.Breaking, c.at, "Attribute %s has another default%s.", full, fromTo(a, b, c.sensitive))
		}
		c.compare(full, old.Part(name), now)
	}
}

// kind names a type without its parts.
func kind(ty cty.Type) string {
	switch {
	case ty.IsListType():
		return "list"
	case ty.IsSetType():
		return "set"
	case ty.IsMapType():
		return "map"
	case ty.IsObjectType():
		return "object"
	case ty.IsTupleType():
		return "tuple"
	}
	return typeexpr.TypeString(ty)
}
