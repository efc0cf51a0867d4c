package plan

import (
	"iter"
	"slices"
	"strings"
)

// Values yields every object with its resource type, and the outputs and the variables with none. It keeps nothing of
// what it decodes, so it suits a walk over all of a large plan.
func (p *Plan) Values() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for resourceType, e := range p.encodedValues {
			if !yield(resourceType, e.decode(p.Packed())) {
				return
			}
		}
		yield("", p.Variables())
	}
}

// encodedValues passes over the repeats of an unchanged object, which is in the plan three times.
func (p *Plan) encodedValues(yield func(string, *encoded) bool) {
	both := func(resourceType string, s *sides) bool {
		return yield(resourceType, &s.before) && (s.after.repeats(&s.before) || yield(resourceType, &s.after))
	}
	for _, c := range slices.Concat(p.Changes, p.drift) {
		if !both(c.Addr.Type, &c.sides) {
			return
		}
	}
	for _, r := range p.prior {
		if c := p.Change(r.Addr); (c == nil || !r.values.repeats(&c.before)) && !yield(r.Addr.Type, &r.values) {
			return
		}
	}
	for _, o := range p.Outputs {
		if !both("", &o.sides) {
			return
		}
	}
	for _, call := range p.Invocations {
		if !yield("", &call.after) {
			return
		}
	}
}

func (e *encoded) repeats(other *encoded) bool {
	return e.json == other.json && e.sensitive == other.sensitive
}

// Marked yields every value that the plan or its configuration says is sensitive, some of them more than once.
func (p *Plan) Marked() iter.Seq[Value] {
	var marked []Value
	for _, e := range p.encodedValues {
		if e.mayBeSensitive() {
			marked = appendMarked(marked, e.decode(p.Packed()))
		}
	}
	marked = appendMarked(marked, p.Variables())
	// Before Terraform 0.15, only the state says which outputs are sensitive.
	priorOutputs := decode(p.priorOutputsJSON, false)
	for _, output := range priorOutputs.Fields() {
		if isTrue(output.Attr("sensitive")) {
			marked = append(marked, output.Attr("value"))
		}
	}
	for _, o := range p.Outputs {
		if isTrue(priorOutputs.Attr(o.Name).Attr("sensitive")) {
			marked = append(marked, o.After())
		}
	}
	return slices.Values(appendDeclared(marked, p.Outline().Attr("root_module"), p.Variables()))
}

func appendMarked(marked []Value, v Value) []Value {
	if v.sensitive {
		return append(marked, v)
	}
	for _, item := range v.items() {
		marked = appendMarked(marked, item)
	}
	for _, f := range v.fields() {
		marked = appendMarked(marked, f.Value)
	}
	return marked
}

// appendDeclared adds the constants that reach a module's sensitive variables and outputs. They are in the plan even
// if no resource uses them. given holds what is known of the module's variables.
func appendDeclared(marked []Value, module, given Value) []Value {
	for name, variable := range module.Attr("variables").Fields() {
		if isTrue(variable.Attr("sensitive")) {
			marked = append(marked, variable.Attr("default"), given.Attr(name))
		}
	}
	for _, output := range module.Attr("outputs").Fields() {
		if isTrue(output.Attr("sensitive")) {
			marked = append(marked, output.Attr("expression").Attr("constant_value"))
		}
	}
	for _, call := range module.Attr("module_calls").Fields() {
		arguments := mapFields(call.Attr("expressions"), func(argument Value) Value {
			return ConstantOf(argument, given)
		})
		marked = appendDeclared(marked, call.Attr("module"), arguments)
	}
	return marked
}

// ConstantOf returns the constant of an expression in the outline, or the variable that is its only reference.
func ConstantOf(expression, variables Value) Value {
	if references := expression.Attr("references"); references.Len() == 1 {
		if name, ok := strings.CutPrefix(references.Index(0).Text(), "var."); ok {
			return variables.Attr(name)
		}
	}
	return expression.Attr("constant_value")
}

var secretEndings = []string{
	"password", "passwd", "passphrase", "secret", "token", "credentials", "plaintext", "connectionstring",
	"privatekey", "privatekeypem", "secretkey", "accesskey", "apikey", "sharedkey", "masterkey", "primarykey",
	"secondarykey", "licensekey", "secretstring", "secretdata", "secretbinary", "sensitivecontent", "kubeconfigraw",
}

// NamesSecret reports whether name ends as those of secrets do, in whatever style: db_password, apiKey, API-KEY.
func NamesSecret(name string) bool {
	const longestEnding = 32
	plain := make([]byte, 0, longestEnding)
	for _, c := range []byte(name[max(0, len(name)-longestEnding):]) {
		if isLetter(c) || isDigit(c) {
			plain = append(plain, c|0x20)
		}
	}
	for _, ending := range secretEndings {
		if from := len(plain) - len(ending); from >= 0 && string(plain[from:]) == ending {
			return true
		}
	}
	return false
}
