package eval

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// A carrier is a function that moves values about without looking inside them,
// and so works on references.
type carrier struct {
	min, max int // arguments; max is -1 for any number
	call     func(*Evaluator, []*Value) *Value
}

var carriers map[string]carrier

// The table refers to functions that evaluate, so it cannot be a plain initialiser.
func init() {
	same := carrier{1, 1, func(_ *Evaluator, args []*Value) *Value { return args[0] }}
	carriers = map[string]carrier{
		"sensitive": same, "nonsensitive": same, "tomap": same,
		"tolist":       {1, 1, (*Evaluator).toList},
		"toset":        {1, 1, func(ev *Evaluator, args []*Value) *Value { return ev.toSet(ev.shallow(args[0])) }},
		"tostring":     {1, 1, (*Evaluator).toString},
		"length":       {1, 1, (*Evaluator).length},
		"element":      {2, 2, (*Evaluator).element},
		"lookup":       {2, 3, (*Evaluator).lookup},
		"one":          {1, 1, (*Evaluator).one},
		"keys":         {1, 1, (*Evaluator).keysOf},
		"values":       {1, 1, (*Evaluator).valuesOf},
		"merge":        {0, -1, (*Evaluator).merge},
		"zipmap":       {2, 2, (*Evaluator).zipmap},
		"concat":       {1, -1, (*Evaluator).concat},
		"flatten":      {1, 1, (*Evaluator).flatten},
		"slice":        {3, 3, (*Evaluator).slice},
		"reverse":      {1, 1, (*Evaluator).reverse},
		"sort":         {1, 1, (*Evaluator).sort},
		"compact":      {1, 1, (*Evaluator).compact},
		"distinct":     {1, 1, (*Evaluator).distinct},
		"setunion":     {1, -1, func(ev *Evaluator, args []*Value) *Value { return ev.toSet(ev.concat(args)) }},
		"setproduct":   {2, -1, (*Evaluator).setProduct},
		"contains":     {2, 2, (*Evaluator).contains},
		"index":        {2, 2, (*Evaluator).indexOf},
		"coalesce":     {1, -1, (*Evaluator).coalesce},
		"coalescelist": {1, -1, (*Evaluator).coalesceList},
		"join":         {2, -1, (*Evaluator).join},
		"format":       {1, -1, (*Evaluator).format},
		"formatlist":   {1, -1, (*Evaluator).formatList},
		"jsonencode":   {1, 1, (*Evaluator).jsonEncode},
		"file":         {1, 1, (*Evaluator).file},
	}
}

// These differ on every run, so a plan leaves them unknown.
var impure = []string{"timestamp", "uuid", "bcrypt"}

func (f *frame) callFunction(e *hclsyntax.FunctionCallExpr) *Value {
	ev, name := f.ev, strings.TrimPrefix(e.Name, "core::")
	switch {
	case name == "try" && !e.ExpandFinal:
		return f.try(e.Args)
	case name == "can" && len(e.Args) == 1:
		v := f.eval(e.Args[0])
		if v.kind == failed || !mayFail(v, e.Args[0]) {
			return boolean(v.kind != failed)
		}
		return ev.named(ev.derived(v), name, v)
	case slices.Contains(impure, name):
		return opaque
	}
	args := f.evalAll(e.Args)
	if anyFailed(args) {
		return failure
	}
	if e.ExpandFinal {
		last := ev.shallow(args[len(args)-1])
		if !last.Ordered() || !ev.spend(last.Len()) {
			return ev.resultOf(ev.either(args...), name+"...", args)
		}
		args = append(args[:len(args)-1], last.items...)
	}
	return ev.resultOf(f.apply(name, args), name, args)
}

func (f *frame) apply(name string, args []*Value) *Value {
	ev := f.ev
	if ev.alone != nil && name == "yamlencode" && len(args) == 1 && ev.deep(args[0]).traits != 0 {
		name = "jsonencode" // the text is not known either way, and JSON keeps each member in its place
	}
	if c, ok := carriers[name]; ok {
		if len(args) < c.min || c.max >= 0 && len(args) > c.max {
			return failure
		}
		return c.call(ev, args)
	}
	switch function, ok := pure[name]; {
	case ok:
		return ev.callKnown(function, args)
	case name == "fileset" && len(args) == 2 && (ev.alone != nil || ev.trustsFiles):
		return ev.fileSet(args[0], args[1])
	case ev.trustsFiles && fileEncodings[name] != nil && len(args) == 1:
		return ev.encodedFile(args[0], fileEncodings[name])
	case name == "templatefile" && len(args) == 2:
		return f.templateFile(args[0], ev.shallow(args[1]))
	}
	return ev.either(args...)
}

// mayFail reports whether e, which gave v, may yet be an error at apply.
func mayFail(v *Value, e hclsyntax.Expression) bool {
	return v.weak() || v.guessed || !v.Exact() && !isLookup(e)
}

func (f *frame) try(attempts []hclsyntax.Expression) *Value {
	for i, e := range attempts {
		v := f.eval(e)
		if v.kind == failed {
			continue
		}
		if !mayFail(v, e) || v.symbol != nil && f.picksKnownMember(e) {
			return v
		}
		rest := f.ev.nested(func() *Value { return f.try(attempts[i+1:]) })
		return f.ev.resultOf(f.ev.orElse(v, rest), "try", []*Value{v, rest})
	}
	return failure
}

// picksKnownMember reports whether e is a path whose last step is into a known object.
func (f *frame) picksKnownMember(e hclsyntax.Expression) bool {
	path, ok := e.(*hclsyntax.ScopeTraversalExpr)
	if !ok {
		return false
	}
	v, steps := f.subject(path.Traversal)
	return len(steps) > 0 && f.ev.follow(v, steps[:len(steps)-1]).kind == Object
}

// orElse returns v where the apply may yet prefer a fallback. One that is
// known can put no other instance in v's place.
func (ev *Evaluator) orElse(v, other *Value) *Value {
	if v.symbol != nil {
		return ev.fallbackOf(v, other)
	}
	d := ev.sources(other)
	if other.kind == failed || len(d.choices) == 0 && !d.open && (v.weak() || v.kind == Term) {
		return v
	}
	return ev.either(v, other)
}
