package plan

import (
	"slices"
	"strconv"
	"strings"
)

// Canon returns text that is equal for values that a provider treats as one.
//
// A string stands for itself, at no cost, unless it holds a JSON object or
// array: see [CanonString]. Lists are taken as sets, and objects lose their
// empty members. Null is "". All unknown values share one text that no known
// value has, so check [Value.Known] before trusting an equality.
func (v Value) Canon() string {
	switch {
	case v.bracketed:
		return CanonString(v.Text())
	case v.kind == Unknown || v.kind >= List:
		return stringOf(appendCanon(nil, v, false))
	}
	return v.Text()
}

// Canons returns the distinct canonical texts of values, sorted.
func Canons(values []Value) []string { return canons(make([]string, len(values)), values) }

// canons is apart so that [Canons] is inlined, and a short result needs no allocation.
func canons(texts []string, values []Value) []string {
	for i, v := range values {
		texts[i] = v.Canon()
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}

// CanonString returns what [Value.Canon] gives for the string s. JSON in it
// loses its layout, the order of its keys and arrays, its empty members, the
// brackets around a single element and the quotes around a number or boolean,
// all of which cloud APIs rewrite in the documents that they store.
func CanonString(s string) string {
	if held, ok := ParseDocument(s); ok {
		return stringOf(appendCanon(make([]byte, 0, len(s)), held, true))
	}
	return s
}

// ParseDocument returns the JSON object or array that s holds, if it holds one.
func ParseDocument(s string) (Value, bool) {
	if !isBracketed(s) {
		return Value{}, false
	}
	return parse(s, false)
}

func isBracketed(s string) bool {
	i := skipSpace(s, 0)
	return i < len(s) && (s[i] == '{' || s[i] == '[')
}

// Size returns the length of the canonical text. A sealed string keeps its
// size only if it mentions something and is not secret; otherwise it is 0.
func (v Value) Size() int {
	if !v.sealed {
		return len(v.Canon())
	}
	_, size, _ := strings.Cut(v.Text(), tokenSize)
	n, _ := strconv.Atoi(size)
	return n
}

// Equal reports whether two known values are both empty or canonically equal.
func Equal(a, b Value) bool {
	if a.kind == b.kind && a.kind >= Bool && a.kind <= String && a.Text() == b.Text() {
		return true
	}
	return a.Empty() && b.Empty() ||
		(a.kind >= List) == (b.kind >= List) && a.Known() && b.Known() && a.Canon() == b.Canon()
}

// appendCanon writes v, which is part of a JSON document in a string if held.
func appendCanon(b []byte, v Value, held bool) []byte {
	switch v.kind {
	case Null:
		return append(b, "null"...)
	case Unknown:
		return append(b, "\x00unknown"...)
	case String:
		if held {
			if IsLiteral(v.Text()) {
				return append(b, v.Text()...)
			}
			return appendQuoted(b, v.Text())
		}
		return appendQuoted(b, v.Canon())
	case List:
		return appendCanonList(b, v.items(), held)
	case Object:
		return appendCanonObject(b, v.fields(), held)
	}
	if held {
		return append(b, v.Text()...)
	}
	return appendQuoted(b, v.Text()) // as a sealed number would be
}

func appendCanonList(b []byte, items []Value, held bool) []byte {
	if len(items) == 1 {
		if held {
			return appendCanon(b, items[0], held)
		}
		return append(appendCanon(append(b, '['), items[0], held), ']')
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = stringOf(appendCanon(nil, item, held))
	}
	slices.Sort(texts)
	b = append(b, '[')
	for i, text := range texts {
		if i > 0 {
			b = append(b, ',')
		}
		b = append(b, text...)
	}
	return append(b, ']')
}

func appendCanonObject(b []byte, fields []Field, held bool) []byte {
	b = append(b, '{')
	first := len(b)
	for _, f := range fields {
		if !held && f.Value.Empty() {
			continue
		}
		start := len(b)
		if start > first {
			b = append(b, ',')
		}
		b = append(appendQuoted(b, f.Name), ':')
		value := len(b)
		b = appendCanon(b, f.Value, held)
		switch string(b[value:]) {
		case "null", `""`, "[]", "{}", "false", "0":
			b = b[:start]
		}
	}
	return append(b, '}')
}

// appendQuoted escapes only what it must, so that names stay findable.
func appendQuoted(b []byte, s string) []byte {
	b = append(b, '"')
	for {
		i := strings.IndexAny(s, `"\`)
		if i < 0 {
			return append(append(b, s...), '"')
		}
		b, s = append(append(b, s[:i]...), '\\', s[i]), s[i+1:]
	}
}

// IsLiteral reports whether s spells a boolean or a whole number.
func IsLiteral(s string) bool {
	if s == "true" || s == "false" || s == "0" {
		return true
	}
	s = strings.TrimPrefix(s, "-")
	return s != "" && s[0] != '0' && strings.TrimLeft(s, "0123456789") == ""
}

// maxExponent keeps a literal such as 1e999999999 from being written out.
const maxExponent = 400

// canonNumber rewrites a JSON number as plain decimal digits. It only moves
// the point, so no precision is lost.
func canonNumber(literal string) string {
	if !strings.ContainsAny(literal, ".eE") && literal != "-0" {
		return literal
	}
	mantissa, power, scaled := strings.Cut(strings.ToLower(literal), "e")
	exponent, err := strconv.Atoi(power)
	if scaled && (err != nil || exponent > maxExponent || exponent < -maxExponent) {
		return literal
	}
	mantissa, negative := strings.CutPrefix(mantissa, "-")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	point := len(whole) + exponent
	digits := strings.Repeat("0", max(0, -point)) + whole + fraction + strings.Repeat("0", max(0, exponent))
	point = max(0, point)
	whole, fraction = strings.TrimLeft(digits[:point], "0"), strings.TrimRight(digits[point:], "0")
	if whole == "" {
		whole = "0"
	}
	if fraction != "" {
		whole += "." + fraction
	}
	if negative && whole != "0" {
		return "-" + whole
	}
	return whole
}

// Identical reports whether two values are the same to the letter, with the same marks.
func Identical(a, b Value) bool {
	sameField := func(x, y Field) bool { return x.Name == y.Name && Identical(x.Value, y.Value) }
	return a.kind == b.kind && a.sensitive == b.sensitive && a.Text() == b.Text() &&
		slices.EqualFunc(a.items(), b.items(), Identical) && slices.EqualFunc(a.fields(), b.fields(), sameField)
}
