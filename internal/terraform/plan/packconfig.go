package plan

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// pick copies the named members of an object, each through its function.
// Only what is picked is packed, so a member that a later Terraform adds to
// its plans cannot leak.
func pick(v Value, members map[string]func(Value) Value) Value {
	var fields []Field
	for _, f := range v.fields() {
		if through, ok := members[f.Name]; ok {
			fields = append(fields, Field{f.Name, through(f.Value)})
		}
	}
	return ObjectValue(fields...)
}

func keep(v Value) Value { return v }

func eachField(f func(Value) Value) func(Value) Value {
	return func(v Value) Value { return mapFields(v, f) }
}

func (s *packer) config(v Value) Value {
	return pick(v, map[string]func(Value) Value{"provider_config": eachField(s.provider), "root_module": s.module})
}

func (s *packer) provider(v Value) Value {
	return pick(v, map[string]func(Value) Value{
		"name": keep, "full_name": keep, "alias": keep, "module_address": keep, "version_constraint": keep,
		"expressions": eachField(s.expression),
	})
}

func (s *packer) module(v Value) Value {
	return pick(v, map[string]func(Value) Value{
		"resources":    func(v Value) Value { return mapItems(v, s.resource) },
		"module_calls": eachField(s.call),
		"variables": eachField(func(v Value) Value {
			return pick(v, map[string]func(Value) Value{"sensitive": keep, "default": s.value})
		}),
		"outputs": eachField(func(v Value) Value {
			return pick(v, map[string]func(Value) Value{
				"sensitive": keep, "depends_on": keep, "expression": s.expression,
			})
		}),
	})
}

func (s *packer) resource(v Value) Value {
	return pick(v, map[string]func(Value) Value{
		"address": keep, "mode": keep, "type": keep, "name": keep, "provider_config_key": keep, "depends_on": keep,
		"expressions": eachField(s.expression), "count_expression": s.expression, "for_each_expression": s.expression,
		"provisioners": func(v Value) Value {
			return mapItems(v, func(v Value) Value { return pick(v, map[string]func(Value) Value{"type": keep}) })
		},
	})
}

func (s *packer) call(v Value) Value {
	return pick(v, map[string]func(Value) Value{
		"source":             func(v Value) Value { return StringValue(PublicSource(v.Text())) },
		"version_constraint": keep, "depends_on": keep, "module": s.module,
		"expressions": eachField(s.expression), "count_expression": s.expression, "for_each_expression": s.expression,
	})
}

// expression seals an expression's constant, or those of nested blocks.
func (s *packer) expression(v Value) Value {
	switch v.kind {
	case List:
		return mapItems(v, s.expression)
	case Object:
		fields := slices.Clone(v.fields())
		for i, f := range fields {
			switch {
			case f.Name == "constant_value":
				fields[i].Value = s.value(f.Value)
			case f.Name != "references" || f.Value.Index(0).kind != String:
				fields[i].Value = s.expression(f.Value)
			}
		}
		return ObjectValue(fields...)
	}
	return s.value(v)
}

var userInfo = regexp.MustCompile(`://[^/?@]*(?::[^@]*)?@`)

// PublicSource returns a module's source without the credentials that a URL
// may carry: its user, unless that is "git", and all of its query but the ref.
func PublicSource(source string) string {
	source = userInfo.ReplaceAllStringFunc(source, func(found string) string {
		if found == "://git@" {
			return found
		}
		return "://"
	})
	location, query, _ := strings.Cut(source, "?")
	values, _ := url.ParseQuery(query) // what does not parse is dropped
	if ref := values.Get("ref"); ref != "" {
		return location + "?ref=" + ref
	}
	return location
}
