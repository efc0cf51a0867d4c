package eval

import (
	"encoding/json"
	"strings"

	"github.com/planward/planward/internal/terraform/plan"
)

// Resolve returns what v would be if each reference had the value that lookup
// gives. It fails if a part of v is not exact, if lookup fails or gives an
// empty or unknown value, or if sealed or hidden text would have to be joined.
// A nil lookup suits a value that should have no references.
func (v *Value) Resolve(lookup func(Ref) (plan.Value, bool)) (plan.Value, bool) {
	switch v.Kind() {
	case Absent, Known:
		return v.Scalar(), true
	case Term:
		return v.resolveTerm(lookup)
	case JSON:
		inner, ok := v.items[0].Resolve(lookup)
		if !ok {
			return inner, false
		}
		text, ok := appendJSON(nil, inner)
		return plan.StringValue(string(text)), ok
	case List, Object:
		items := make([]plan.Value, len(v.items))
		for i, item := range v.items {
			var ok bool
			if items[i], ok = item.Resolve(lookup); !ok {
				return plan.Value{}, false
			}
		}
		if v.kind == List {
			return plan.ListValue(items...), true
		}
		fields := make([]plan.Field, len(items))
		for i, name := range v.names {
			fields[i] = plan.Field{Name: name, Value: items[i]}
		}
		return plan.ObjectValue(fields...), true
	}
	return plan.Value{}, false
}

func (v *Value) resolveTerm(lookup func(Ref) (plan.Value, bool)) (plan.Value, bool) {
	var text strings.Builder
	for _, part := range v.parts {
		if part.Hidden || lookup == nil {
			return plan.Value{}, false
		}
		text.WriteString(part.Text)
		if part.Ref == nil {
			continue
		}
		// An empty value may have made coalesce or try choose something else.
		found, ok := lookup(*part.Ref)
		switch {
		case !ok || !found.Known() || found.Kind() == plan.Null || found.Kind() == plan.String && found.Empty():
			return plan.Value{}, false
		case len(v.parts) == 1:
			return found, true
		case found.Sealed() || found.Text() == "":
			return plan.Value{}, false
		}
		text.WriteString(found.Text())
	}
	return plan.StringValue(text.String()), true
}

// appendJSON writes a known value as jsonencode does, unless it has a sealed part.
func appendJSON(b []byte, v plan.Value) ([]byte, bool) {
	ok := !v.Sealed()
	item := func(item plan.Value) {
		var clear bool
		b, clear = appendJSON(b, item)
		b, ok = append(b, ','), ok && clear
	}
	closer := byte(']')
	switch v.Kind() {
	case plan.Null:
		return append(b, "null"...), ok
	case plan.String:
		return appendJSONString(b, v.Text()), ok
	case plan.List:
		b = append(b, '[')
		for _, part := range v.Items() {
			item(part)
		}
	case plan.Object:
		b, closer = append(b, '{'), '}'
		for name, part := range v.Fields() {
			b = append(appendJSONString(b, name), ':')
			item(part)
		}
	default:
		return append(b, v.Text()...), ok
	}
	if v.Len() > 0 {
		b = b[:len(b)-1]
	}
	return append(b, closer), ok
}

func appendJSONString(b []byte, s string) []byte {
	quoted, _ := json.Marshal(s) // a string always encodes
	return append(b, quoted...)
}
