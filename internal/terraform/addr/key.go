package addr

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

type keyKind uint8

const (
	noKey keyKind = iota
	intKey
	stringKey
	anyIndex
	anyName
)

// A Key selects one instance of a block that has count or for_each.
// The zero Key belongs to a block with neither.
type Key struct {
	kind  keyKind
	index int
	name  string
}

// AnyIndex and AnyName are the symbolic keys. Each stands for all the instances
// of a count or a for_each whose keys the source does not show. They print as
// [count.index] and [each.key], which no plan and no moved block can hold.
var AnyIndex, AnyName = Key{kind: anyIndex}, Key{kind: anyName}

// Symbolic reports whether k is [AnyIndex] or [AnyName].
func (k Key) Symbolic() bool { return k.kind >= anyIndex }

// Any returns the symbolic key that stands for k and its siblings. For the zero
// Key it is the zero Key.
func (k Key) Any() Key {
	switch k.kind {
	case intKey:
		return AnyIndex
	case stringKey:
		return AnyName
	}
	return k
}

// IntKey returns the key of an instance made by count.
func IntKey(index int) Key { return Key{kind: intKey, index: index} }

// StringKey returns the key of an instance made by for_each.
func StringKey(name string) Key { return Key{kind: stringKey, name: name} }

// IsZero reports whether k is the absence of a key.
func (k Key) IsZero() bool { return k.kind == noKey }

// Index returns the count index, if k is one.
func (k Key) Index() (int, bool) { return k.index, k.kind == intKey }

// Name returns the for_each key, if k is one.
func (k Key) Name() (string, bool) { return k.name, k.kind == stringKey }

// String prints k with its brackets, and the zero Key as nothing.
func (k Key) String() string {
	switch k.kind {
	case intKey:
		return "[" + strconv.Itoa(k.index) + "]"
	case stringKey:
		return "[" + Quote(k.name) + "]"
	case anyIndex:
		return "[count.index]"
	case anyName:
		return "[each.key]"
	}
	return ""
}

// Compare orders no key first, then indexes by number, then names.
func (k Key) Compare(o Key) int {
	return cmp.Or(cmp.Compare(k.kind, o.kind), cmp.Compare(k.index, o.index), strings.Compare(k.name, o.name))
}

// Quote returns s as an HCL string literal in which no template is live.
func Quote(s string) string {
	var b strings.Builder
	b.Grow(len(s) + 2)
	b.WriteByte('"')
	for i, r := range s {
		switch {
		case r == '"' || r == '\\':
			b.WriteByte('\\')
			b.WriteRune(r)
		case r == '\n':
			b.WriteString(`\n`)
		case r == '\r':
			b.WriteString(`\r`)
		case r == '\t':
			b.WriteString(`\t`)
		case (r == '$' || r == '%') && strings.HasPrefix(s[i+1:], "{"):
			b.WriteRune(r)
			b.WriteRune(r)
		case unicode.IsPrint(r):
			b.WriteRune(r)
		case r < 0x10000:
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			fmt.Fprintf(&b, `\U%08x`, r)
		}
	}
	b.WriteByte('"')
	return b.String()
}
