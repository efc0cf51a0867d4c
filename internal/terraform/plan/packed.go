package plan

import (
	"encoding/base64"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/planward/planward/internal/report"
)

// PackVersion is the newest version of the packed format, which [Plan.Pack] writes. Members may be added within a
// version; a change of meaning raises it.
const PackVersion = 2

// A token is tokenPrefix and a keyed hash, and then tokenSize and the string's canonical length if that is kept.
const (
	tokenPrefix = "~sealed~"
	tokenSize   = "+"
	// tokenBytes makes a chance collision among a billion strings unlikelier than one in a hundred billion.
	tokenBytes = 12
)

// Token returns what stands for a hidden string in a packed plan, given its keyed hash. A size of 0 is left out.
func Token(hash []byte, size int) string {
	token := tokenPrefix + base64.RawURLEncoding.EncodeToString(hash[:tokenBytes])
	if size > 0 {
		token += tokenSize + strconv.Itoa(size)
	}
	return token
}

// IsSealed reports whether s is a packed plan's token for a hidden string.
func IsSealed(s string) bool { return strings.HasPrefix(s, tokenPrefix) }

// HasSealed reports whether s has a token anywhere in it.
func HasSealed(s string) bool { return strings.Contains(s, tokenPrefix) }

// Diffs are what changes within a plan's objects, as far as that may be disclosed. They are made while the values are
// still in clear, and packed beside the tokens.
type Diffs struct {
	Degree report.Disclosure `json:"show_values"`
	// Attributes are found by the address of the object, output or action.
	Attributes map[string][]report.Attribute `json:"attributes"`
}

// Diffs returns those that the plan was packed with. It is nil if there are none that can be read.
func (p *Plan) Diffs() *Diffs {
	return p.diffs.get(func() (diffs *Diffs) {
		if json.Unmarshal(bytesOf(p.diffsJSON), &diffs) != nil {
			return nil
		}
		return diffs
	})
}

// A Sealer says what stands for each string, key and number in a packed plan. Package disclose has the one to use.
type Sealer interface {
	Text(string) string
	Key(string) string
	Number(Value) Value
	// Mentions gives the answers of [Plan.Mentions] for the strings so far, in terms of what stands for them.
	Mentions() map[string][]string
	// Digests gives the answers of [Plan.DigestOf], by token.
	Digests() map[string]string
	// Binding gives a change's [Change.Binding].
	Binding(*Change) string
}

// asSealed is the sealer of a plan that is packed already.
type asSealed struct{ plan *Plan }

func (asSealed) Text(s string) string            { return s }
func (asSealed) Key(s string) string             { return s }
func (asSealed) Number(v Value) Value            { return v }
func (s asSealed) Mentions() map[string][]string { return s.plan.mentions }
func (s asSealed) Digests() map[string]string    { return s.plan.digests }
func (asSealed) Binding(c *Change) string        { return c.Binding }

// A packer writes one plan through a sealer.
type packer struct {
	plan *Plan
	Sealer
}

// value returns a sealed copy of v.
func (s *packer) value(v Value) Value {
	sealed := v
	switch v.kind {
	case String:
		sealed = StringValue(s.Text(v.Text()))
	case Number:
		sealed = s.Number(v)
	case List:
		sealed = mapItems(v, s.value)
	case Object:
		fields := make([]Field, v.Len())
		for i, f := range v.fields() {
			fields[i] = Field{s.Key(f.Name), s.value(f.Value)}
		}
		sealed = ObjectValue(fields...)
	}
	sealed.sensitive = v.sensitive
	return sealed
}

// attributes is value for an object whose own keys are names in a schema, and so never secret.
func (s *packer) attributes(v Value) Value {
	if v.kind != Object || v.sensitive {
		return s.value(v)
	}
	return mapFields(v, s.value)
}

func mapItems(v Value, f func(Value) Value) Value {
	items := make([]Value, len(v.items()))
	for i, item := range v.items() {
		items[i] = f(item)
	}
	return ListValue(items...)
}

func mapFields(v Value, f func(Value) Value) Value {
	fields := make([]Field, len(v.fields()))
	for i, field := range v.fields() {
		fields[i] = Field{field.Name, f(field.Value)}
	}
	return ObjectValue(fields...)
}
