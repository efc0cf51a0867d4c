package predict

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// arguments returns an object of what the source sets for an instance.
func arguments(ev *eval.Evaluator, at addr.Instance) plan.Value {
	names := ev.Arguments(at.Resource)
	fields := make([]plan.Field, len(names))
	for i, name := range names {
		fields[i] = plan.Field{Name: name, Value: planValue(ev.Attr(at, name))}
	}
	return plan.ObjectValue(fields...)
}

// isWholeNumber reports whether text is a number of up to 15 digits, as it would be printed.
func isWholeNumber(text string) bool {
	return text == "0" || text != "" && len(text) <= 15 && text[0] != '0' && strings.Trim(text, "0123456789") == ""
}

// planValue returns a value as a plan holds it. A provider would convert each
// scalar to its attribute's type, so "80" and 80 are made the same.
func planValue(v *eval.Value) plan.Value {
	switch v.Kind() {
	case eval.Absent, eval.Known:
		switch text := v.Scalar().Text(); {
		case text == "true" || text == "false":
			return plan.BoolValue(text == "true")
		case isWholeNumber(text):
			return plan.NumberValue(text)
		}
		return v.Scalar()
	case eval.List:
		items := make([]plan.Value, v.Len())
		for i, item := range v.Items() {
			items[i] = planValue(item)
		}
		return plan.ListValue(items...)
	case eval.Object:
		fields := make([]plan.Field, 0, v.Len())
		for name, field := range v.Fields() {
			fields = append(fields, plan.Field{Name: name, Value: planValue(field)})
		}
		return plan.ObjectValue(fields...)
	}
	return plan.UnknownValue()
}

// computed stands in for the attributes that providers fill in. Each is a token
// that only its own object has, as a real id is. An object has its id, and
// whichever others the base refers to.
type computed struct {
	byObject map[addr.Instance]attributes
	byType   map[string]attributes
}

// attributes are sorted by name, which puts each before any that leads through it.
type attributes []attribute

type attribute struct {
	name  string // the path, printed
	path  plan.Path
	token string
}

func (all attributes) find(name string) (int, bool) {
	return slices.BinarySearchFunc(all, name, func(a attribute, name string) int {
		return strings.Compare(a.name, name)
	})
}

func newComputed() *computed {
	return &computed{map[addr.Instance]attributes{}, map[string]attributes{}}
}

var idPath = plan.PathOf("id")

func token(at addr.Instance, path plan.Path) string {
	text, _ := at.AppendText(make([]byte, 0, 256)) // it never fails
	sum := sha256.Sum256(append(append(text, ' '), path.String()...))
	return string(append(hex.AppendEncode(append(text[:0], "${"...), sum[:12]), '}'))
}

// ofBase returns the token for a reference of the base, and notes its use.
func (c *computed) ofBase(ref eval.Ref) (string, bool) {
	name, used := ref.Path.String(), c.byObject[ref.Instance]
	i, found := used.find(name)
	if found {
		return used[i].token, true
	}
	a := attribute{name, ref.Path, token(ref.Instance, ref.Path)}
	c.byObject[ref.Instance] = slices.Insert(used, i, a)
	if i, found = c.byType[ref.Instance.Type].find(name); !found {
		c.byType[ref.Instance.Type] = slices.Insert(c.byType[ref.Instance.Type], i, a)
	}
	return a.token, true
}

// ofHead returns the like for the head, where only the objects that were kept
// have tokens: those of their former addresses.
func (*computed) ofHead(formerly map[addr.Instance]addr.Instance) func(eval.Ref) (string, bool) {
	return func(ref eval.Ref) (string, bool) {
		if at, kept := formerly[ref.Instance]; kept {
			return token(at, ref.Path), true
		}
		return "", false
	}
}

// known adds the computed attributes of an object of the base to its arguments.
func (c *computed) known(at addr.Instance, v plan.Value) plan.Value {
	v = with(v, idPath, plan.StringValue(token(at, idPath)))
	for _, a := range c.byObject[at] {
		v = with(v, a.path, plan.StringValue(a.token))
	}
	return v
}

// settled returns the arguments of an object that exists, of which none can be
// unknown. What the source does not spell becomes a token that equals no other.
func settled(at addr.Instance, path plan.Path, v plan.Value) plan.Value {
	switch {
	case v.Known():
		return v
	case v.Kind() == plan.Unknown:
		return plan.StringValue(token(at, path))
	case v.Kind() == plan.List:
		items := make([]plan.Value, v.Len())
		for i, item := range v.Items() {
			items[i] = settled(at, path.Index(i), item)
		}
		return plan.ListValue(items...)
	}
	var fields []plan.Field
	for name, field := range v.Fields() {
		fields = append(fields, plan.Field{Name: name, Value: settled(at, path.Attr(name), field)})
	}
	return plan.ObjectValue(fields...)
}

// unknown adds them to the arguments of a new object, which has none of them yet.
func (c *computed) unknown(at addr.Instance, v plan.Value) plan.Value {
	v = with(v, idPath, plan.UnknownValue())
	for _, a := range c.byType[at.Type] {
		v = with(v, a.path, plan.UnknownValue())
	}
	return v
}

// maxIndex is the last place in a computed list that gets a token.
const maxIndex = 64

// with returns v with leaf at path, unless something is in the way.
func with(v plan.Value, path plan.Path, leaf plan.Value) plan.Value {
	vacant := v.Kind() == plan.Null
	if len(path) == 0 {
		if vacant {
			return leaf
		}
		return v
	}
	if name, ok := path[0].Name(); ok && (vacant || v.Kind() == plan.Object) {
		if len(path) == 1 && v.Attr(name).Kind() != plan.Null {
			return v
		}
		fields := make([]plan.Field, 1, v.Len()+1)
		fields[0] = plan.Field{Name: name, Value: with(v.Attr(name), path[1:], leaf)}
		for other, field := range v.Fields() {
			if other != name {
				fields = append(fields, plan.Field{Name: other, Value: field})
			}
		}
		return plan.ObjectValue(fields...)
	}
	if i, ok := path[0].Index(); ok && i <= maxIndex && (vacant || v.Kind() == plan.List) {
		items := make([]plan.Value, max(v.Len(), i+1))
		for j, item := range v.Items() {
			items[j] = item
		}
		items[i] = with(items[i], path[1:], leaf)
		return plan.ListValue(items...)
	}
	return v
}
