package eval

import (
	"errors"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	"github.com/zclconf/go-cty/cty/function"

	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// DecodeYAML returns the map that a YAML document holds, as yamldecode reads it.
func DecodeYAML(document string) (plan.Value, bool) {
	ev := New(nil, nil, "")
	v := ev.ask(func() *Value { return ev.callKnown(pure["yamldecode"], []*Value{text(document)}) })
	decoded, ok := v.Resolve(nil)
	return decoded, ok && v.Kind() == Object
}

func (ev *Evaluator) fromCty(c cty.Value) *Value {
	ty := c.Type()
	switch {
	case !c.IsKnown() || config.HugeNumber(c) || !ev.spend(1):
		return opaque
	case c.IsNull():
		return null
	case ty == cty.String:
		if v := text(c.AsString()); ev.spend(v.size) {
			return v
		}
		return opaque
	case ty == cty.Bool:
		return boolean(c.True())
	case ty == cty.Number && c.AsBigFloat().IsInf():
		return hidden
	case ty == cty.Number:
		if n, accuracy := c.AsBigFloat().Int64(); accuracy == 0 {
			return number(int(n))
		}
		return known(plan.NumberValue(c.AsBigFloat().Text('f', -1)))
	case !c.CanIterateElements():
		return opaque
	}
	v := &Value{kind: List, set: ty.IsSetType()}
	if ty.IsObjectType() || ty.IsMapType() {
		v.kind = Object
	}
	for key, item := range c.Elements() {
		if v.kind == Object {
			v.names = append(v.names, key.AsString())
		}
		v.items = append(v.items, ev.nested(func() *Value { return ev.fromCty(item) }))
	}
	return collect(v)
}

// toCty converts a value that has no traits.
func toCty(v *Value) cty.Value {
	items := make([]cty.Value, len(v.items))
	for i, item := range v.items {
		items[i] = toCty(item)
	}
	switch v.kind {
	case List:
		if v.set && len(items) > 0 && cty.CanSetVal(items) {
			return cty.SetVal(items)
		}
		return cty.TupleVal(items)
	case Object:
		fields := make(map[string]cty.Value, len(items))
		for i, name := range v.names {
			fields[name] = items[i]
		}
		return cty.ObjectVal(fields)
	}
	switch s := v.scalar.Text(); v.scalar.Kind() {
	case plan.String:
		return cty.StringVal(s)
	case plan.Bool:
		return cty.BoolVal(s == "true")
	case plan.Number:
		if n, err := cty.ParseNumberVal(s); err == nil && !config.HugeNumber(n) {
			return n
		}
		return cty.UnknownVal(cty.Number)
	}
	return cty.NullVal(cty.DynamicPseudoType)
}

// errTooLarge is a function's refusal of arguments that Terraform would accept.
var errTooLarge = errors.New("the result is too large")

// callKnown calls a function that looks inside its arguments, and so needs all
// of them known.
func (ev *Evaluator) callKnown(f function.Function, args []*Value) *Value {
	args = slices.Clone(args)
	readable, scalars := true, true
	for i := range args {
		args[i] = ev.deep(args[i])
		readable = readable && args[i].traits == 0 && !args[i].unordered && ev.spend(args[i].size)
		scalars = scalars && len(args[i].items) == 0 && args[i].kind != List && args[i].kind != Object
	}
	switch {
	case !readable && scalars:
		return ev.derived(args...)
	case !readable:
		return ev.either(args...)
	}
	result, err := apply(f, args)
	switch {
	case err == nil:
		return ev.fromCty(result)
	case scalars && !errors.Is(err, errTooLarge):
		return failure
	}
	return hidden // the error may be ours, for want of the collection's type
}

// apply converts the arguments as HCL does before a call.
func apply(f function.Function, args []*Value) (cty.Value, error) {
	params, values := f.Params(), make([]cty.Value, len(args))
	for i, arg := range args {
		ty := cty.DynamicPseudoType
		if i < len(params) {
			ty = params[i].Type
		} else if rest := f.VarParam(); rest != nil {
			ty = rest.Type
		}
		var err error
		if values[i], err = convert.Convert(toCty(arg), ty); err != nil {
			return cty.NilVal, err
		}
		if config.HugeNumber(values[i]) {
			return cty.NilVal, errTooLarge
		}
	}
	return f.Call(values)
}
