package predict

import (
	"crypto/sha256"
	"encoding/hex"
	"regexp"
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/eval"
	"github.com/planward/planward/internal/terraform/plan"
)

// arguments returns an object of what the source sets for an instance.
func arguments(ev *eval.Evaluator, at addr.Instance) plan.Value {
	var fields []plan.Field
	for _, name := range ev.Arguments(at.Resource) {
		fields = append(fields, plan.Field{Name: name, Value: planValue(ev.Attr(at, name))})
	}
	return plan.ObjectValue(fields...)
}

var wholeNumber = regexp.MustCompile(`^(0|[1-9]\d{0,14})$`)

// planValue returns a value as a plan holds it. A provider would convert each
// scalar to its attribute's type, so "80" and 80 are made the same.
func planValue(v *eval.Value) plan.Value {
	switch v.Kind() {
	case eval.Absent, eval.Known:
		switch text := v.Scalar().Text(); {
		case text == "true" || text == "false":
			return plan.BoolValue(text == "true")
		case wholeNumber.MatchString(text):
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
	byObject map[addr.Instance]map[string]plan.Path
	byType   map[string]map[string]plan.Path
}

func newComputed() *computed {
	return &computed{map[addr.Instance]map[string]plan.Path{}, map[string]map[string]plan.Path{}}
}

var idPath = plan.PathOf("id")

func token(at addr.Instance, path plan.Path) string {
	sum := sha256.Sum256([]byte(at.String() + " " + path.String()))
	return "${" + hex.EncodeToString(sum[:12]) + "}"
}

// ofBase returns the token for a reference of the base, and notes its use.
func (c *computed) ofBase(ref eval.Ref) (string, bool) {
	note(c.byObject, ref.Instance, ref.Path)
	note(c.byType, ref.Instance.Type, ref.Path)
	return token(ref.Instance, ref.Path), true
}

func note[K comparable](paths map[K]map[string]plan.Path, owner K, path plan.Path) {
	if paths[owner] == nil {
		paths[owner] = map[string]plan.Path{}
	}
	paths[owner][path.String()] = path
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
	for _, path := range sorted(c.byObject[at]) {
		v = with(v, path, plan.StringValue(token(at, path)))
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
	for _, path := range sorted(c.byType[at.Type]) {
		v = with(v, path, plan.UnknownValue())
	}
	return v
}

// sorted returns the id and the paths, each before any that leads through it.
func sorted(paths map[string]plan.Path) []plan.Path {
	names := make([]string, 0, len(paths))
	for name := range paths {
		names = append(names, name)
	}
	slices.Sort(names)
	list := []plan.Path{idPath}
	for _, name := range names {
		list = append(list, paths[name])
	}
	return list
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
		fields := []plan.Field{{Name: name, Value: with(v.Attr(name), path[1:], leaf)}}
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
