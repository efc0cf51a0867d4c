package eval

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/planward/planward/internal/terraform/plan"
)

func (ev *Evaluator) toString(args []*Value) *Value { return ev.convert(args[0], cty.String, nil) }

func (ev *Evaluator) join(args []*Value) *Value {
	all := ev.concat(args[1:])
	if !all.Ordered() {
		return ev.derived(args[0], all)
	}
	pieces := make([]*Value, 0, 2*all.Len())
	for i, item := range all.items {
		if i > 0 {
			pieces = append(pieces, args[0])
		}
		pieces = append(pieces, item)
	}
	return ev.concatenate(pieces)
}

// verb matches one of format's verbs: its flags, width and precision, its
// argument's number, and its letter.
var verb = regexp.MustCompile(`%([-+# 0]*\d*(?:\.\d*)?)(?:\[(\d+)\])?([a-zA-Z%])`)

// format turns each plain %s into a piece of a template, and leaves the other
// verbs to the library one at a time.
func (ev *Evaluator) format(args []*Value) *Value {
	spec, clear := args[0].Text()
	if !clear || !ev.spend(len(spec)) {
		return ev.derived(args...)
	}
	var pieces []*Value
	at, next, used := 0, 1, 0
	for _, m := range verb.FindAllStringSubmatchIndex(spec, -1) {
		flags, letter := spec[m[2]:m[3]], spec[m[6]:m[7]]
		pieces, at = append(pieces, text(spec[at:m[0]])), m[1]
		if letter == "%" {
			pieces = append(pieces, text("%"))
			continue
		}
		if m[4] >= 0 {
			next, _ = strconv.Atoi(spec[m[4]:m[5]]) // out of range either way if it overflows
		}
		if next < 1 || next >= len(args) {
			return failure
		}
		pieces = append(pieces, ev.named(ev.formatOne(flags, letter, args[next]), "%"+flags+letter, args[next]))
		next, used = next+1, max(used, next)
	}
	if used < len(args)-1 || strings.Contains(spec[at:], "%") {
		return failure
	}
	return ev.concatenate(append(pieces, text(spec[at:])))
}

// unbounded matches a width, a precision or an exponent too large to print.
var unbounded = regexp.MustCompile(`\d{4}`)

func (ev *Evaluator) formatOne(flags, letter string, v *Value) *Value {
	_, exponent, _ := strings.Cut(strings.ToLower(v.scalar.Text()), "e")
	switch {
	case flags == "" && (letter == "s" || letter == "v" && (v.isName() || v.scalar.Kind() == plan.String)),
		flags == "" && letter == "d" && (v.kind == Term || v.symbol != nil): // any but a whole number is an error
		return v
	case unbounded.MatchString(flags) || !strings.ContainsAny(letter, "svq") && unbounded.MatchString(exponent):
		return ev.derived(v)
	}
	if n, whole := v.asInt(); whole && letter == "d" && strings.Trim(flags, "0123456789") == "" && ev.spend(1) {
		return text(fmt.Sprintf("%"+flags+"d", n)) // loops number their names so, and the library is slow
	}
	return ev.callKnown(stdlib.FormatFunc, []*Value{text("%" + flags + letter), v})
}

func (ev *Evaluator) formatList(args []*Value) *Value {
	rows, lists, unordered := 1, 0, false
	for i, arg := range args[1:] {
		v := ev.shallow(arg)
		_, bare := v.Ref()
		switch args[i+1] = v; {
		case v.weak() || bare && !v.isName():
			return ev.derived(args...)
		case v.kind != List:
			continue
		case lists > 0 && v.Len() != rows:
			return failure
		}
		rows, lists, unordered = v.Len(), lists+1, unordered || v.unordered
	}
	if unordered && lists > 1 || !ev.spend(rows*len(args)) {
		return ev.derived(args...)
	}
	items := make([]*Value, rows)
	for row := range items {
		values := make([]*Value, len(args))
		for i, arg := range args {
			if values[i] = arg; arg.kind == List && i > 0 {
				values[i] = arg.items[row]
			}
		}
		items[row] = ev.format(values)
	}
	return bag(items, unordered)
}

func (ev *Evaluator) jsonEncode(args []*Value) *Value {
	v := ev.deep(args[0])
	if ev.alone != nil && !v.Exact() {
		return collect(&Value{kind: JSON, items: []*Value{v}}) // encoded once its symbols are spelled out
	}
	return ev.encoded(v)
}

// encoded returns jsonencode of v, which is deep.
func (ev *Evaluator) encoded(v *Value) *Value {
	switch {
	case !v.Exact() || v.traits&pending == 0 && v.traits != 0 || !ev.spend(v.size):
		return ev.derived(v)
	case v.traits != 0:
		return collect(&Value{kind: JSON, items: []*Value{v}})
	}
	resolved, _ := v.Resolve(nil)
	encoded, _ := appendJSON(nil, resolved) // neither fails on a value without traits
	return text(string(encoded))
}
