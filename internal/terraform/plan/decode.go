package plan

import (
	"hash/maphash"
	"strings"
	"sync"
)

// An encoded value is checked JSON text with its masks, decoded on first use.
type encoded struct {
	json, unknown, sensitive string

	once  sync.Once
	value Value
}

func (e *encoded) get(packed bool) Value {
	e.once.Do(func() { e.value = e.decode(packed) })
	return e.value
}

// decode does not keep the tree, for walks over all of a large plan.
func (e *encoded) decode(packed bool) Value {
	v := decode(e.json, packed)
	if marksAny(e.unknown) {
		markUnknown(&v, &scanner{src: e.unknown})
	}
	switch {
	case marksAny(e.sensitive):
		markSensitive(&v, &scanner{src: e.sensitive})
	case e.sensitive == "":
		markByName(&v)
	}
	return v
}

// mayBeSensitive is false for most objects, and costs no decoding.
func (e *encoded) mayBeSensitive() bool {
	return marksAny(e.sensitive) || e.sensitive == "" && e.json != ""
}

func marksAny(mask string) bool { return strings.Contains(mask, "true") }

// A decoder collects each container's parts on a shared stack, so that the
// tree costs one exact allocation per container.
type decoder struct {
	scanner
	packed bool
	fields []Field
	items  []Value
	names  [256]string // see [decoder.shared]
}

// shared returns the copy of a name that recent values have. Objects are searched by name all the time, which is
// quicker when their names lie in one place.
func (d *decoder) shared(name string) string {
	kept := &d.names[byte(maphash.String(seed, name))]
	if *kept != name {
		*kept = strings.Clone(name)
	}
	return *kept
}

var seed = maphash.MakeSeed()

var decoders = sync.Pool{New: func() any { return new(decoder) }}

func decode(text string, packed bool) Value {
	v, _ := parse(text, packed)
	return v
}

// parse reports whether text is exactly one JSON value.
func parse(text string, packed bool) (Value, bool) {
	if text == "" {
		return Value{}, false
	}
	d := decoders.Get().(*decoder)
	d.scanner, d.packed = scanner{src: text}, packed
	v := d.value()
	d.peek()
	ok := d.err == nil && d.pos == len(text)
	d.scanner = scanner{} // a pooled decoder must not keep a plan in memory
	decoders.Put(d)
	return v, ok
}

func (d *decoder) value() Value {
	switch d.peek() {
	case '{':
		base := len(d.fields)
		for ok := d.open('{'); ok; ok = d.more('}') {
			f := Field{d.shared(d.name()), d.value()}
			d.fields = append(d.fields, f)
		}
		return ObjectValue(pop(&d.fields, base)...)
	case '[':
		base := len(d.items)
		for ok := d.open('['); ok; ok = d.more(']') {
			item := d.value()
			d.items = append(d.items, item)
		}
		return ListValue(pop(&d.items, base)...)
	case '"':
		v := StringValue(d.text())
		v.sealed = d.packed && strings.HasPrefix(v.Text(), tokenPrefix)
		return v
	case 't', 'f':
		return scalar(Bool, d.raw())
	case 'n':
		d.skip()
		return Value{}
	}
	if literal := d.raw(); d.err == nil {
		return NumberValue(literal)
	}
	return Value{}
}

func pop[T any](stack *[]T, base int) []T {
	top := (*stack)[base:]
	popped := make([]T, len(top))
	copy(popped, top)
	clear(top)
	*stack = (*stack)[:base]
	return popped
}

// markUnknown applies after_unknown. A plan leaves unknown members out of
// their object, so the mask also adds to the tree.
func markUnknown(v *Value, mask *scanner) {
	switch c := mask.peek(); {
	case c == 't':
		mask.skip()
		*v = UnknownValue()
	case c == '{' && (v.kind == Object || v.kind == Null):
		var buffer [24]Field
		added := buffer[:0]
		for ok := mask.open('{'); ok; ok = mask.more('}') {
			name := mask.name()
			if member := v.find(name); member != nil {
				markUnknown(member, mask)
			} else if member := unknownParts(mask); member.kind != Null {
				added = append(added, Field{name, member})
			}
		}
		if len(added) > 0 {
			*v = ObjectValue(merge(v.fields(), added)...)
		}
	case c == '[' && (v.kind == List || v.kind == Null):
		items := v.items()
		for i := range mask.elements() {
			if i < len(items) {
				markUnknown(&items[i], mask)
			} else if item := unknownParts(mask); item.kind != Null {
				items = append(items, item)
			}
		}
		if len(items) > 0 {
			*v = ListValue(items...)
		}
	default:
		mask.skip()
	}
}

// unknownParts returns what a mask says of a value that the plan left out.
func unknownParts(mask *scanner) Value {
	if mask.peek() == 't' {
		mask.skip()
		return UnknownValue()
	}
	v := new(Value)
	markUnknown(v, mask)
	return *v
}

// merge joins two lists of fields, in order if both were.
func merge(a, b []Field) []Field {
	merged := make([]Field, 0, len(a)+len(b))
	for len(a) > 0 && len(b) > 0 {
		if a[0].Name < b[0].Name {
			merged, a = append(merged, a[0]), a[1:]
		} else {
			merged, b = append(merged, b[0]), b[1:]
		}
	}
	return append(append(merged, a...), b...)
}

func markSensitive(v *Value, mask *scanner) {
	switch c := mask.peek(); {
	case v == nil:
		mask.skip()
	case c == '{' && v.kind == Object:
		for name := range mask.members() {
			markSensitive(v.find(name), mask)
		}
	case c == '[' && v.kind == List:
		items := v.items()
		for i := range mask.elements() {
			if i < len(items) {
				markSensitive(&items[i], mask)
			} else {
				mask.skip()
			}
		}
	case marksAny(mask.raw()): // where the shapes disagree, hide it all
		markAll(v)
	}
}

func markAll(v *Value) {
	v.sensitive = true
	for i := range v.items() {
		markAll(&v.items()[i])
	}
	for i := range v.fields() {
		markAll(&v.fields()[i].Value)
	}
}

// markByName stands in for the masks that plans before Terraform 0.15 lack.
func markByName(v *Value) {
	for i := range v.items() {
		markByName(&v.items()[i])
	}
	for i := range v.fields() {
		f := &v.fields()[i]
		if f.Value.kind == String && NamesSecret(f.Name) {
			f.Value.sensitive = true
		}
		markByName(&f.Value)
	}
}
