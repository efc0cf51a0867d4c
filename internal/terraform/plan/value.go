package plan

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// A Kind is the shape of a [Value]. Sets and tuples are lists, and maps are
// objects, because plan JSON does not tell them apart.
type Kind uint8

// The kinds of value.
const (
	Null    Kind = iota
	Unknown      // known only after apply
	Bool
	Number
	String
	List
	Object
)

// A Value is an immutable tree from a plan, with the plan's unknown and
// sensitive masks merged in. The zero Value is null, and every method works
// on every kind, so look-ups chain without checks.
//
// Like slog.Value it is two words, since a large plan has a million of them.
// It has no String method: package disclose alone turns a value into output.
type Value struct {
	_         [0]func()      // == would compare pointers
	data      unsafe.Pointer // n bytes, Values or Fields, by kind
	n         uint32
	kind      Kind
	sensitive bool
	sealed    bool
	bracketed bool // a string that starts as a JSON object or array does
}

// A Field is one member of an object.
type Field struct {
	Name  string
	Value Value
}

func scalar(kind Kind, text string) Value {
	return Value{kind: kind, data: unsafe.Pointer(unsafe.StringData(text)), n: uint32(len(text))}
}

// UnknownValue returns a value that is known only after apply.
func UnknownValue() Value { return Value{kind: Unknown} }

// StringValue returns s as a value.
func StringValue(s string) Value {
	v := scalar(String, s)
	v.bracketed = isBracketed(s)
	return v
}

// BoolValue returns b as a value.
func BoolValue(b bool) Value { return scalar(Bool, strconv.FormatBool(b)) }

// NumberValue returns the number that a JSON literal spells.
func NumberValue(literal string) Value { return scalar(Number, canonNumber(literal)) }

// ListValue returns a list that takes over items.
func ListValue(items ...Value) Value {
	return Value{kind: List, data: unsafe.Pointer(unsafe.SliceData(items)), n: uint32(len(items))}
}

// ObjectValue returns an object that takes over fields, and sorts them.
func ObjectValue(fields ...Field) Value {
	if !slices.IsSortedFunc(fields, byName) {
		slices.SortStableFunc(fields, byName)
	}
	return Value{kind: Object, data: unsafe.Pointer(unsafe.SliceData(fields)), n: uint32(len(fields))}
}

func byName(a, b Field) int { return strings.Compare(a.Name, b.Name) }

// Kind returns the shape of v.
func (v Value) Kind() Kind { return v.kind }

// Sensitive reports whether the plan marks v, or something around it. An
// unmarked value may still be the copy of a secret.
func (v Value) Sensitive() bool { return v.sensitive }

// Sealed reports whether v is a string that packing replaced by a token.
// Tokens are equal where the canonical values were, within one plan only.
func (v Value) Sealed() bool { return v.sealed }

// Text returns a string as it is, a number exactly and without an exponent,
// "true" or "false", and "" for every other kind.
func (v Value) Text() string {
	if v.kind < Bool || v.kind > String {
		return ""
	}
	return unsafe.String((*byte)(v.data), v.n)
}

func (v Value) items() []Value {
	if v.kind != List {
		return nil
	}
	return unsafe.Slice((*Value)(v.data), v.n)
}

func (v Value) fields() []Field {
	if v.kind != Object {
		return nil
	}
	return unsafe.Slice((*Field)(v.data), v.n)
}

// Len returns the number of a list's items or an object's fields.
func (v Value) Len() int { return len(v.items()) + len(v.fields()) }

// Items yields a list's items in the plan's order.
func (v Value) Items() iter.Seq2[int, Value] { return slices.All(v.items()) }

// Fields yields an object's members, sorted by name.
func (v Value) Fields() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for _, f := range v.fields() {
			if !yield(f.Name, f.Value) {
				return
			}
		}
	}
}

func (v Value) find(name string) *Value {
	fields := v.fields()
	for low, high := 0, len(fields); low < high; {
		mid := (low + high) / 2
		switch c := strings.Compare(fields[mid].Name, name); {
		case c == 0:
			return &fields[mid].Value
		case c < 0:
			low = mid + 1
		default:
			high = mid
		}
	}
	return nil
}

// Has reports whether v is an object with that member, even a null one.
func (v Value) Has(name string) bool { return v.find(name) != nil }

// Attr returns an object's member. What is missing is null, and every part
// of an unknown value is unknown.
func (v Value) Attr(name string) Value {
	if found := v.find(name); found != nil {
		return *found
	}
	return v.missing()
}

// Index returns a list's item, as [Value.Attr] does a member.
func (v Value) Index(i int) Value {
	if items := v.items(); i >= 0 && i < len(items) {
		return items[i]
	}
	return v.missing()
}

func (v Value) missing() Value {
	if v.kind == Unknown {
		return v
	}
	return Value{}
}

// At follows a path from v.
func (v Value) At(path Path) Value {
	for _, step := range path {
		if i, ok := step.Index(); ok {
			v = v.Index(i)
		} else {
			v = v.Attr(step.name)
		}
	}
	return v
}

// Leaves yields everything in v that is neither a list nor an object. The
// path is reused from one leaf to the next: clone it to keep it.
func (v Value) Leaves() iter.Seq2[Path, Value] {
	return func(yield func(Path, Value) bool) { v.leaves(make(Path, 0, 8), yield) }
}

func (v Value) leaves(path Path, yield func(Path, Value) bool) bool {
	for i, item := range v.items() {
		if !item.leaves(append(path, IndexStep(i)), yield) {
			return false
		}
	}
	for _, f := range v.fields() {
		if !f.Value.leaves(append(path, AttrStep(f.Name)), yield) {
			return false
		}
	}
	return v.kind >= List || yield(path, v)
}

// Known reports whether no part of v is unknown.
func (v Value) Known() bool {
	return !v.contains(func(part Value) bool { return part.kind == Unknown })
}

// Parts yields v and everything in it.
func (v Value) Parts() iter.Seq[Value] {
	return func(yield func(Value) bool) { v.contains(func(part Value) bool { return !yield(part) }) }
}

// contains reports whether v or any part of it satisfies is.
func (v Value) contains(is func(Value) bool) bool {
	for _, item := range v.items() {
		if item.contains(is) {
			return true
		}
	}
	for _, f := range v.fields() {
		if f.Value.contains(is) {
			return true
		}
	}
	return is(v)
}

// Empty reports whether v is what a provider stores for an argument that
// was left out: null, "", false, 0, [] or an object of only such members.
// A list of one empty block is not empty: "allow {}" means something.
func (v Value) Empty() bool {
	switch v.kind {
	case Unknown:
		return false
	case Bool:
		return v.Text() == "false"
	case Number:
		return v.Text() == "0"
	case Object:
		return !slices.ContainsFunc(v.fields(), func(f Field) bool { return !f.Value.Empty() })
	}
	return v.n == 0
}
