package eval

import (
	"iter"
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Kind says how much is known of a [Value].
type Kind uint8

// The kinds of value. Up to JSON they are exact; the rest are ever weaker.
const (
	Absent Kind = iota // not configured; the nil Value
	Known              // null, a boolean, a number or a string: see [Value.Scalar]
	List               // a list, a set, or the nested blocks of one type
	Object             // an object, a map or a block
	Term               // exactly its [Value.Parts], joined
	JSON               // exactly jsonencode of [Value.Encoded], which has references

	// Involves is computed, in a way that is not known, from every one of its
	// [Value.Refs]. It may be the attribute itself, embed it, or digest it.
	Involves
	// OneOf draws on some of its [Value.Choices], which ones is not known.
	OneOf
	// Opaque could not be traced to any instance.
	Opaque

	deferred // a view of the plan or of a module, read only as far as it is used
	failed   // an error that Terraform is sure to raise too, which try catches
)

// A Ref is an attribute of an instance that is unknown until apply.
type Ref struct {
	Instance addr.Instance
	// Path is exact in a Term. In an Involves it may be only the start of the
	// path, and empty if the attribute is not known.
	Path plan.Path
}

// A Part is one piece of a Term: literal text, a reference, or hidden text.
type Part struct {
	Text string
	Ref  *Ref
	// Hidden text does not depend on the apply, but cannot be read here, as
	// with a sealed string.
	Hidden bool
}

// A Choice is a set of instances that a value may draw on.
type Choice struct {
	// Instances is never empty. Values that choose from one resource share
	// the slice, so walking it for each of them takes quadratic time.
	Instances []addr.Instance
	Path      plan.Path // as in an Involves
}

// traits sum up a value's leaves, so that nobody walks it to find out.
type traits uint8

const (
	pending traits = 1 << iota // has a reference
	sealed                     // has a sealed string
	vague                      // has an Involves, OneOf or Opaque
	lazy                       // has a deferred value
)

// A Value is an immutable tree whose leaves are known, or are said in terms of
// what is unknown until apply. Every method works on every kind and on nil.
//
// Known values come from the source as well as the plan. They may be secret,
// and in a packed plan they may be clear where the plan's own copy is sealed.
type Value struct {
	kind      Kind
	traits    traits
	set       bool // a set rather than a list; also on an opaque value
	unordered bool // the items' positions are not those that Terraform will give
	guessed   bool // a reference past the first unknown step, which may not exist
	size      int  // nodes in the tree, shared ones counted each time
	scalar    plan.Value
	names     []string // of an object, sorted
	items     []*Value
	parts     []Part
	view      view
	symbol    *symbol // what an opaque value stands for, when the source is read alone

	doubt *doubt // what a weak value draws on; a cache for the other kinds
	cache *cache
}

// A cache holds what is derived from a collection that many instances share.
type cache struct {
	shallow, deep *Value
	positions     map[string]int
	spelling      *spelling
	members       *members
	keys          []addr.Key // that it gives as a for_each
}

func (v *Value) cached() *cache {
	if v.cache == nil {
		v.cache = &cache{}
	}
	return v.cache
}

// Kind returns how much is known of v.
func (v *Value) Kind() Kind {
	if v == nil {
		return Absent
	}
	return v.kind
}

func (v *Value) weak() bool { return v.Kind() >= Involves && v.kind <= Opaque }

// Exact reports whether no part of v is of a weak kind.
func (v *Value) Exact() bool { return v == nil || v.traits&vague == 0 }

// Scalar returns a Known value, and null for any other kind.
func (v *Value) Scalar() plan.Value {
	if v == nil {
		return plan.Value{}
	}
	return v.scalar
}

// Text returns a known string, number or boolean as text, unless it is sealed.
func (v *Value) Text() (string, bool) {
	return v.Scalar().Text(), v.Kind() == Known && !v.isNull() && v.traits == 0
}

func (v *Value) isNull() bool { return v.kind == Known && v.scalar.Kind() == plan.Null }

// Len returns the number of a List's items or an Object's fields.
func (v *Value) Len() int {
	if v.Kind() != List && v.Kind() != Object {
		return 0
	}
	return len(v.items)
}

// Ordered reports whether v is a List whose items stand where Terraform will
// put them. A provider may still store the list as a set.
func (v *Value) Ordered() bool { return v.Kind() == List && !v.unordered }

// Items yields a List's items.
func (v *Value) Items() iter.Seq2[int, *Value] {
	if v.Kind() != List {
		return slices.All([]*Value(nil))
	}
	return slices.All(v.items)
}

// Fields yields an Object's members, sorted by name.
func (v *Value) Fields() iter.Seq2[string, *Value] {
	return func(yield func(string, *Value) bool) {
		for i := 0; v != nil && i < len(v.names) && yield(v.names[i], v.items[i]); i++ {
		}
	}
}

// Attr returns an Object's member, or nil.
func (v *Value) Attr(name string) *Value {
	if v == nil {
		return nil
	}
	if i, ok := slices.BinarySearch(v.names, name); ok {
		return v.items[i]
	}
	return nil
}

// Parts returns the pieces of a Term, of which at least one is a reference.
func (v *Value) Parts() []Part {
	if v == nil {
		return nil
	}
	return v.parts
}

// Ref returns the attribute that v is, if v is a Term of that alone. The
// attribute may be of any type.
func (v *Value) Ref() (Ref, bool) {
	if parts := v.Parts(); len(parts) == 1 {
		return *parts[0].Ref, true
	}
	return Ref{}, false
}

// Encoded returns what a JSON value encodes, or nil.
func (v *Value) Encoded() *Value {
	if v.Kind() != JSON {
		return nil
	}
	return v.items[0]
}

// Refs yields every attribute that v or a part of it is sure to draw on: those
// of each Term and Involves within it. One may come more than once.
func (v *Value) Refs() iter.Seq[Ref] {
	return func(yield func(Ref) bool) { v.refs(yield) }
}

func (v *Value) refs(yield func(Ref) bool) bool {
	if v == nil || v.traits&pending == 0 {
		return true
	}
	for _, part := range v.parts {
		if part.Ref != nil && !yield(*part.Ref) {
			return false
		}
	}
	if v.kind == Involves {
		for _, c := range v.doubt.choices {
			if !yield(Ref{c.Instances[0], c.Path}) {
				return false
			}
		}
	}
	return !slices.ContainsFunc(v.items, func(item *Value) bool { return !item.refs(yield) })
}

// Choices returns the candidates of a OneOf, and for an Involves its
// references, each as a choice of one.
func (v *Value) Choices() []Choice {
	if !v.weak() {
		return nil
	}
	return v.doubt.choices
}

// Open reports whether a value of a weak kind may also draw on something
// unknown that its choices do not list, such as through a local that a plan
// does not show. A OneOf that is open may draw on none of its choices.
func (v *Value) Open() bool { return v.weak() && v.doubt.open }

// Likely returns the narrower reading of a OneOf that holds if a repeated
// block indexes another by its own key, as in x[each.key].id. It is a guess
// from the plan's references alone. Where there is none it returns nil.
func (v *Value) Likely() *Value {
	if !v.weak() {
		return nil
	}
	return v.doubt.likely
}
