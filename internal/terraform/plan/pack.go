package plan

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
)

// A Packing is what goes into a packed plan beside the plan itself.
type Packing struct {
	Origin Origin
	// The others are disregarded for a plan that is packed already, which keeps what it has.
	Sealer    Sealer
	Diffs     *Diffs
	Downloads string // JSON, or empty
}

// Pack returns the plan in the packed format, which [Read] reads: plan JSON cut down to what analysis uses, in which
// every string is what the sealer makes of it.
func (p *Plan) Pack(with Packing) []byte {
	s, format := &packer{p, with.Sealer}, PackVersion
	if p.Packed() {
		s.Sealer, format, with.Diffs, with.Downloads = asSealed{p}, p.PackFormat, p.Diffs(), p.Downloads
	}
	b := []byte(`{"planward_pack":` + strconv.Itoa(format))
	member := func(name string, v Value) { b = appendJSON(append(b, ",\n\""+name+`":`...), v) }
	marshal := func(name string, v any) {
		encoded, _ := json.Marshal(v) // only strings and booleans, in slices, maps and structs
		b = append(append(b, ",\n\""+name+`":`...), encoded...)
	}
	changes := func(name string, changes []*Change) {
		b = append(b, ",\n\""+name+`":[`...)
		for i, c := range changes {
			if i > 0 {
				b = append(b, ',')
			}
			b = appendJSON(append(b, '\n'), s.change(c))
		}
		b = append(b, ']')
	}

	marshal("planward_origin", with.Origin)
	member("terraform_version", StringValue(p.Version))
	member("errored", BoolValue(p.Errored))
	if p.statesComplete {
		member("complete", BoolValue(p.Complete))
	}
	variable := func(v Value) Value { return ObjectValue(Field{"value", s.value(v)}) }
	member("variables", mapFields(p.Variables(), variable))
	changes("resource_changes", p.Changes)
	changes("resource_drift", p.drift)
	member("output_changes", s.outputs())
	if len(p.Invocations) > 0 {
		member("action_invocations", s.invocations())
	}
	member("prior_state", s.priorState())
	member("relevant_attributes", s.relevant())
	member("configuration", s.config(p.Outline()))
	if with.Diffs != nil {
		marshal("planward_changes", with.Diffs)
	}
	if with.Downloads != "" {
		marshal("planward_downloads", json.RawMessage(with.Downloads))
	}
	if digests := s.Digests(); len(digests) > 0 {
		marshal("planward_digests", digests)
	}
	// These come last, when every string has been seen.
	marshal("planward_quotes", s.quotes())
	marshal("planward_mentions", s.Mentions())
	return append(b, "}\n"...)
}

// object builds an object without its null and "" members.
func object(fields ...Field) Value {
	return ObjectValue(slices.DeleteFunc(fields, func(f Field) bool {
		return f.Value.kind == Null || f.Value.kind == String && f.Value.Empty()
	})...)
}

func (s *packer) change(c *Change) Value {
	detail := append(s.sides(c.Action, &c.sides, s.attributes),
		Field{"before_identity", s.attributes(c.BeforeIdentity())},
		Field{"after_identity", s.attributes(c.AfterIdentity())})
	if len(c.ReplacePaths) > 0 {
		paths := make([]Value, len(c.ReplacePaths))
		for i, path := range c.ReplacePaths {
			paths[i] = s.path(path)
		}
		detail = append(detail, Field{"replace_paths", ListValue(paths...)})
	}
	if c.Importing != nil {
		detail = append(detail, Field{"importing", object(
			Field{"id", s.value(c.Importing.ID)},
			Field{"identity", s.attributes(c.Importing.Identity)},
			Field{"unknown", BoolValue(c.Importing.ID.kind == Unknown)})})
	}
	if c.GeneratedConfig {
		detail = append(detail, Field{"generated_config", StringValue("# left out")})
	}
	return object(
		Field{"address", StringValue(c.Addr.String())},
		Field{"previous_address", StringValue(c.Previous.String())},
		Field{"deposed", StringValue(c.Deposed)},
		Field{"provider_name", StringValue(c.Provider)},
		Field{"action_reason", StringValue(string(c.Reason))},
		Field{"planward_binding", StringValue(s.Binding(c))},
		Field{"change", object(detail...)})
}

func (s *packer) sides(action Action, both *sides, seal func(Value) Value) []Field {
	var words []Value
	for word := range strings.SplitSeq(action.String(), ",") {
		words = append(words, StringValue(word))
	}
	before, after := seal(both.before.decode(both.packed)), seal(both.after.decode(both.packed))
	return []Field{
		{"actions", ListValue(words...)},
		{"before", before},
		{"before_sensitive", mask(before, Value.Sensitive)},
		{"after", after},
		{"after_sensitive", mask(after, Value.Sensitive)},
		{"after_unknown", mask(after, func(v Value) bool { return v.kind == Unknown })},
	}
}

// mask returns the smallest mask that marks the parts of v that are marked.
func mask(v Value, marked func(Value) bool) Value {
	switch {
	case marked(v) || !v.contains(marked):
		return BoolValue(marked(v))
	case v.kind == List:
		return mapItems(v, func(item Value) Value { return mask(item, marked) })
	}
	var fields []Field
	for _, f := range v.fields() {
		if f.Value.contains(marked) {
			fields = append(fields, Field{f.Name, mask(f.Value, marked)})
		}
	}
	return ObjectValue(fields...)
}

func (s *packer) path(path Path) Value {
	steps := make([]Value, len(path))
	for n, step := range path {
		if i, ok := step.Index(); ok {
			steps[n] = NumberValue(strconv.Itoa(i))
		} else if n == 0 {
			steps[n] = StringValue(step.name)
		} else {
			steps[n] = StringValue(s.Key(step.name))
		}
	}
	return ListValue(steps...)
}

func (s *packer) outputs() Value {
	fields := make([]Field, len(s.plan.Outputs))
	for i, o := range s.plan.Outputs {
		fields[i] = Field{o.Name, object(s.sides(o.Action, &o.sides, s.value)...)}
	}
	return ObjectValue(fields...)
}

// invocations leaves out their configuration, which only the list of changes shows.
func (s *packer) invocations() Value {
	items := make([]Value, len(s.plan.Invocations))
	for i, call := range s.plan.Invocations {
		items[i] = object(
			Field{"address", StringValue(call.Address)},
			Field{"type", StringValue(call.Type)},
			Field{"lifecycle_action_trigger", object(Field{"triggering_resource_address", StringValue(call.Trigger)})})
	}
	return ListValue(items...)
}

func (s *packer) relevant() Value {
	var items []Value
	for _, a := range s.plan.Relevant() {
		items = append(items, object(Field{"resource", StringValue(a.Addr.String())},
			Field{"attribute", s.path(a.Path)}))
	}
	return ListValue(items...)
}

// priorState lists the modules side by side, since their addresses are whole.
func (s *packer) priorState() Value {
	var modules, resources []Value
	for i, r := range s.plan.prior {
		resources = append(resources, s.priorResource(r))
		if i+1 == len(s.plan.prior) || s.plan.prior[i+1].Addr.Module != r.Addr.Module {
			modules = append(modules, object(Field{"address", StringValue(r.Addr.Module.String())}, Field{
				"resources", ListValue(resources...),
			}))
			resources = nil
		}
	}
	root := object(Field{"child_modules", ListValue(modules...)})
	return object(Field{"values", object(Field{"root_module", root})})
}

var modeNames = map[addr.Mode]string{addr.Managed: "managed", addr.Data: "data", addr.Ephemeral: "ephemeral"}

func (s *packer) priorResource(r *Resource) Value {
	fields := []Field{
		{"mode", StringValue(modeNames[r.Addr.Mode])},
		{"type", StringValue(r.Addr.Type)},
		{"name", StringValue(r.Addr.Name)},
		{"provider_name", StringValue(r.Provider)},
		{"deposed_key", StringValue(r.Deposed)},
		{"depends_on", decode(r.dependsOn, false)},
		{"identity", s.attributes(r.Identity())},
	}
	if r.Tainted {
		fields = append(fields, Field{"tainted", BoolValue(true)})
	}
	// Most objects are the same as their change's "before", and are left out.
	values := r.values.decode(r.packed)
	if c := s.plan.Change(r.Addr); c == nil || !Identical(values, c.before.decode(r.packed)) {
		values = s.attributes(values)
		fields = append(fields, Field{"values", values}, Field{"sensitive_values", mask(values, Value.Sensitive)})
	}
	fields = object(fields...).fields()
	if i, ok := r.Addr.Key.Index(); ok {
		fields = append(fields, Field{"index", NumberValue(strconv.Itoa(i))})
	} else if name, ok := r.Addr.Key.Name(); ok {
		fields = append(fields, Field{"index", StringValue(name)}) // which may be ""
	}
	return ObjectValue(fields...)
}

// restorePrior gives back the values that [packer.priorResource] left out.
func (p *Plan) restorePrior() {
	for _, r := range p.prior {
		if c := p.Change(r.Addr); c != nil && r.values.sensitive == "" {
			r.values.json, r.values.sensitive = c.before.json, c.before.sensitive
		}
	}
}

// appendJSON writes an unknown value as null, which its mask corrects.
func appendJSON(b []byte, v Value) []byte {
	switch v.kind {
	case Bool, Number:
		return append(b, v.Text()...)
	case String:
		return appendJSONString(b, v.Text())
	case List:
		b = append(b, '[')
		for i, item := range v.items() {
			if i > 0 {
				b = append(b, ',')
			}
			b = appendJSON(b, item)
		}
		return append(b, ']')
	case Object:
		b = append(b, '{')
		for i, f := range v.fields() {
			if i > 0 {
				b = append(b, ',')
			}
			b = appendJSON(append(appendJSONString(b, f.Name), ':'), f.Value)
		}
		return append(b, '}')
	}
	return append(b, "null"...)
}

func appendJSONString(b []byte, s string) []byte {
	if strings.ContainsFunc(s, func(r rune) bool { return r < ' ' }) {
		return append(append(append(b, '"'), EscapeJSON(s)...), '"')
	}
	return appendQuoted(b, s)
}
