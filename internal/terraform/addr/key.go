package addr

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
	"unique"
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
//
// Each distinct key is stored once. That keeps every address small, and quick to compare and to hash.
type Key struct{ handle unique.Handle[keyValue] }

type keyValue struct {
	kind  keyKind
	index int
	name  string
}

func (k Key) value() keyValue {
	if k.IsZero() {
		return keyValue{}
	}
	return k.handle.Value()
}

// AnyIndex and AnyName are the symbolic keys. Each stands for all the instances
// of a count or a for_each whose keys the source does not show. They print as
// [count.index] and [each.key], which no plan and no moved block can hold.
var AnyIndex, AnyName = Key{unique.Make(keyValue{kind: anyIndex})}, Key{unique.Make(keyValue{kind: anyName})}

// Symbolic reports whether k is [AnyIndex] or [AnyName].
func (k Key) Symbolic() bool { return k == AnyIndex || k == AnyName }

// Any returns the symbolic key that stands for k and its siblings. For the zero
// Key it is the zero Key.
func (k Key) Any() Key {
	switch k.value().kind {
	case intKey:
		return AnyIndex
	case stringKey:
		return AnyName
	}
	return k
}

// IntKey returns the key of an instance made by count.
func IntKey(index int) Key { return Key{unique.Make(keyValue{kind: intKey, index: index})} }

// StringKey returns the key of an instance made by for_each.
func StringKey(name string) Key { return Key{unique.Make(keyValue{kind: stringKey, name: name})} }

// IsZero reports whether k is the absence of a key.
func (k Key) IsZero() bool { return k == Key{} }

// Index returns the count index, if k is one.
func (k Key) Index() (int, bool) {
	v := k.value()
	return v.index, v.kind == intKey
}

// Name returns the for_each key, if k is one.
func (k Key) Name() (string, bool) {
	v := k.value()
	return v.name, v.kind == stringKey
}

// String prints k with its brackets, and the zero Key as nothing.
func (k Key) String() string { return string(k.appendTo(make([]byte, 0, usualLength))) }

func (k Key) appendTo(b []byte) []byte {
	switch v := k.value(); v.kind {
	case intKey:
		return append(strconv.AppendInt(append(b, '['), int64(v.index), 10), ']')
	case stringKey:
		return append(appendQuoted(append(b, '['), v.name), ']')
	case anyIndex:
		return append(b, "[count.index]"...)
	case anyName:
		return append(b, "[each.key]"...)
	}
	return b
}

// Compare orders no key first, then indexes by number, then names.
func (k Key) Compare(o Key) int {
	a, b := k.value(), o.value()
	return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.index, b.index), strings.Compare(a.name, b.name))
}

// Quote returns s as an HCL string literal in which no template is live.
func Quote(s string) string { return string(appendQuoted(make([]byte, 0, usualLength), s)) }

func appendQuoted(b []byte, s string) []byte {
	b = append(b, '"')
	for i, r := range s {
		switch {
		case r >= '-' && r <= '9' || r >= '_' && r <= 'z': // as most are
			b = append(b, byte(r))
		case r == '"' || r == '\\':
			b = append(b, '\\', byte(r))
		case r == '\n':
			b = append(b, `\n`...)
		case r == '\r':
			b = append(b, `\r`...)
		case r == '\t':
			b = append(b, `\t`...)
		case (r == '$' || r == '%') && strings.HasPrefix(s[i+1:], "{"):
			b = append(b, byte(r), byte(r))
		case unicode.IsPrint(r):
			b = utf8.AppendRune(b, r)
		case r < 0x10000:
			b = fmt.Appendf(b, `\u%04x`, r)
		default:
			b = fmt.Appendf(b, `\U%08x`, r)
		}
	}
	return append(b, '"')
}
