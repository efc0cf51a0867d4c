package plan

import (
	"encoding/base64"
	"encoding/hex"
	"iter"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	// minEmbedded is the shortest secret that is looked for inside other text.
	// A shorter one would be found by chance in most names.
	minEmbedded = 4
	// minDerived is the same for what is only taken out of a secret: a member
	// of a JSON document, a map's key, a decoding.
	minDerived = 8
)

// secrets recognises a plan's sensitive values wherever they were copied.
type secrets struct {
	values map[string]bool
	// needles are sorted and none starts with another, so the only one that
	// can start some text is the last that does not sort after it.
	needles []string
	digests digests
}

// Secret reports whether s must stay out of every output: it is or contains
// a sensitive value, an encoding or digest of one, a credential by its looks,
// or a sealed token. A packed plan no longer knows its sensitive values.
func (p *Plan) Secret(s string) bool {
	return p.secrets.get(p.collectSecrets).within(s) || looksLikeCredential(s) || strings.Contains(s, sealPrefix)
}

// HasSecrets reports whether the plan holds a sensitive value in clear.
func (p *Plan) HasSecrets() bool { return len(p.secrets.get(p.collectSecrets).values) > 0 }

// IsSealed reports whether s is a packed plan's token for a hidden string.
func IsSealed(s string) bool { return strings.HasPrefix(s, sealPrefix) }

func (x *secrets) within(s string) bool {
	if len(x.values) == 0 {
		return false
	}
	return x.values[s] || x.embedded(s) || x.digests.within(s)
}

func (x *secrets) embedded(s string) bool {
	for ; len(s) >= minEmbedded; s = s[1:] {
		if i, exact := slices.BinarySearch(x.needles, s); exact || i > 0 && strings.HasPrefix(s, x.needles[i-1]) {
			return true
		}
	}
	return false
}

func (p *Plan) collectSecrets() *secrets {
	x := &secrets{values: map[string]bool{}}
	x.digests.of = maps.Keys(x.values)
	if p.Packed() {
		return x
	}
	// An unchanged object is in the plan three times, to the letter.
	seen := map[[2]string]bool{}
	for _, e := range p.encodedValues() {
		if text := [2]string{e.json, e.sensitive}; e.mayBeSensitive() && !seen[text] {
			seen[text] = true
			x.addMarked(e.decode(false))
		}
	}
	x.addMarked(p.Variables())
	for _, output := range decode(p.priorOutputsJSON, false).fields() {
		if isTrue(output.Value.Attr("sensitive")) {
			x.addAll(output.Value.Attr("value"))
			for _, o := range p.Outputs { // before 0.15 only the state says which are sensitive
				if o.Name == output.Name {
					x.addAll(o.After())
				}
			}
		}
	}
	if strings.Contains(p.configJSON, `"sensitive"`) {
		x.addDeclared(decode(p.configJSON, false).Attr("root_module"), p.Variables())
	}
	x.index()
	return x
}

// encodedValues yields every object and output with its resource type, if any.
func (p *Plan) encodedValues() iter.Seq2[string, *encoded] {
	return func(yield func(string, *encoded) bool) {
		for _, changes := range [][]*Change{p.Changes, p.drift} {
			for _, c := range changes {
				if !yield(c.Addr.Type, &c.before) || !yield(c.Addr.Type, &c.after) {
					return
				}
			}
		}
		for _, r := range p.prior {
			if !yield(r.Addr.Type, &r.values) {
				return
			}
		}
		for _, o := range p.Outputs {
			if !yield("", &o.before) || !yield("", &o.after) {
				return
			}
		}
	}
}

// addDeclared adds the constants that reach a module's sensitive variables
// and outputs. They are in the plan even if no resource uses them. given holds
// what is known of the module's variables.
func (x *secrets) addDeclared(module, given Value) {
	for _, variable := range module.Attr("variables").fields() {
		if isTrue(variable.Value.Attr("sensitive")) {
			x.addAll(variable.Value.Attr("default"))
			x.addAll(given.Attr(variable.Name))
		}
	}
	for _, output := range module.Attr("outputs").fields() {
		if isTrue(output.Value.Attr("sensitive")) {
			x.addAll(output.Value.Attr("expression").Attr("constant_value"))
		}
	}
	for _, call := range module.Attr("module_calls").fields() {
		var arguments []Field
		for _, argument := range call.Value.Attr("expressions").fields() {
			arguments = append(arguments, Field{argument.Name, constantOf(argument.Value, given)})
		}
		x.addDeclared(call.Value.Attr("module"), ObjectValue(arguments...))
	}
}

// constantOf returns an expression's constant, or the variable that is its
// only reference.
func constantOf(expression, variables Value) Value {
	if references := expression.Attr("references"); references.Len() == 1 {
		if name, ok := strings.CutPrefix(references.Index(0).Text(), "var."); ok {
			return variables.Attr(name)
		}
	}
	return expression.Attr("constant_value")
}

func (x *secrets) addMarked(v Value) {
	if v.sensitive {
		x.addAll(v)
		return
	}
	for _, item := range v.items() {
		x.addMarked(item)
	}
	for _, f := range v.fields() {
		x.addMarked(f.Value)
	}
}

func (x *secrets) addAll(v Value) {
	v.contains(func(part Value) bool {
		for _, f := range part.fields() {
			// Most keys are attribute names, which other objects share.
			if len(f.Name) >= minDerived && strings.ContainsAny(f.Name, "0123456789") && !isAttributeName(f.Name) {
				x.add(f.Name)
			}
		}
		if (part.kind == String || part.kind == Number) && !part.Empty() {
			x.add(part.Text())
		}
		return false
	})
}

// isAttributeName reports whether s is spelled as schemas spell: ipv6_cidr_block.
func isAttributeName(s string) bool {
	return strings.Contains(s, "_") && strings.Trim(s, "abcdefghijklmnopqrstuvwxyz_0123456789") == "" &&
		!slices.ContainsFunc(strings.Split(s, "_"), func(word string) bool { return len(word) > 16 })
}

func (x *secrets) add(s string) {
	if x.values[s] {
		return
	}
	x.values[s] = true
	if trimmed := strings.TrimSpace(s); trimmed != "" {
		x.add(trimmed)
	}
	if held, ok := heldJSON(s); ok {
		x.values[CanonString(s)] = true
		for _, leaf := range held.Leaves() {
			if leaf.kind == String && len(leaf.Text()) >= minDerived {
				x.add(leaf.Text())
			}
		}
	} else if decoded, ok := fromBase64(s); ok && len(decoded) >= minDerived && utf8.Valid(decoded) {
		x.add(string(decoded))
	}
}

func (x *secrets) index() {
	var needles []string
	for s := range x.values {
		if len(s) >= minEmbedded {
			needles = appendEncodings(append(needles, s), s)
		}
	}
	for _, s := range slices.Collect(maps.Keys(x.values)) {
		if len(s) < 2*minEmbedded { // too short for its base64 to be looked for inside other text
			x.values[base64.StdEncoding.EncodeToString(bytesOf(s))] = true
		}
	}
	slices.Sort(needles)
	for _, needle := range needles {
		if n := len(x.needles); n == 0 || !strings.HasPrefix(needle, x.needles[n-1]) {
			x.needles = append(x.needles, needle)
		}
	}
}

// maxEncoded is how much of a secret is encoded. Text that holds the encoding
// of a whole secret holds that of its start.
const maxEncoded = 96

// appendEncodings adds s as it looks inside a URL, JSON, hex and base64.
// Base64 spells it in three ways, by where in the encoded text it starts.
func appendEncodings(needles []string, s string) []string {
	if len(s) > maxEncoded {
		s = strings.ToValidUTF8(s[:maxEncoded], "")
		if len(s) < minEmbedded {
			return needles
		}
	}
	for _, escaped := range []string{url.QueryEscape(s), url.PathEscape(s), EscapeJSON(s)} {
		if escaped != s {
			needles = append(needles, escaped)
		}
	}
	needles = append(needles, hex.EncodeToString(bytesOf(s)))
	for skip := range 3 {
		if groups := (len(s) - skip) / 3; groups >= 2 {
			encoded := base64.StdEncoding.EncodeToString(bytesOf(s[skip : skip+3*groups]))
			needles = append(needles, encoded)
			if strings.ContainsAny(encoded, "+/") {
				needles = append(needles, base64.URLEncoding.EncodeToString(bytesOf(s[skip:skip+3*groups])))
			}
		}
	}
	return needles
}
