package eval

import (
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
)

// A doubt is what can still be said of a value that is not exact.
type doubt struct {
	choices []Choice
	all     bool // each choice is one instance, and each is sure to be used
	open    bool // something unknown may be used that is not among the choices
	whole   bool // the value is exactly one of the choices, so a step extends their paths
	likely  *Value
}

// certain is the doubt of a value that owes nothing to the apply.
var certain = &doubt{all: true}

func weak(d *doubt) *Value {
	v := &Value{kind: OneOf, traits: vague, size: 1, doubt: d}
	switch {
	case len(d.choices) == 0:
		v.kind = Opaque
	case d.all:
		v.kind, v.traits = Involves, vague|pending
	}
	return v
}

// single reports whether d has no room for a choice.
func (d *doubt) single() bool {
	return len(d.choices) == 0 || len(d.choices) == 1 && len(d.choices[0].Instances) == 1
}

// sources returns what v draws on.
func (ev *Evaluator) sources(v *Value) *doubt {
	switch {
	case v.doubt != nil:
		return v.doubt
	case v.traits&^sealed == 0:
		return certain
	case v.kind == deferred:
		v.doubt = v.view.sources()
	case v.kind == Term:
		d := &doubt{all: true, whole: len(v.parts) == 1}
		for ref := range v.Refs() {
			d.choices = append(d.choices, Choice{[]addr.Instance{ref.Instance}, ref.Path})
		}
		v.doubt = d
	default:
		v.doubt = ev.union(v.items)
	}
	return v.doubt
}

// union returns a new doubt for something that uses all of the values.
func (ev *Evaluator) union(values []*Value) *doubt {
	type identity struct {
		first addr.Instance
		count int
		path  string
	}
	var seen map[identity]bool
	d, guesses := &doubt{all: true}, false
	for _, v := range values {
		part := ev.sources(v)
		d.all, d.open, guesses = d.all && part.all, d.open || part.open, guesses || part.likely != nil
		if len(d.choices) == 0 {
			d.choices = part.choices // shared, since one large source is the usual case
			continue
		}
		if len(part.choices) == 0 {
			continue
		}
		fresh := part.choices
		if seen == nil {
			seen, fresh, d.choices = map[identity]bool{}, slices.Concat(d.choices, part.choices), nil
		}
		if !ev.spend(len(fresh)) {
			return &doubt{open: true, all: true}
		}
		for _, c := range fresh {
			if id := (identity{c.Instances[0], len(c.Instances), c.Path.String()}); !seen[id] {
				seen[id], d.choices = true, append(d.choices, c)
			}
		}
	}
	if guesses {
		narrowed := slices.Clone(values)
		for i, v := range values {
			if likely := ev.sources(v).likely; likely != nil {
				narrowed[i] = likely
			}
		}
		d.likely = weak(ev.union(narrowed))
	}
	return d
}

func anyFailed(values []*Value) bool {
	return slices.ContainsFunc(values, func(v *Value) bool { return v.kind == failed })
}

// derived returns a value that is computed from all of the operands.
func (ev *Evaluator) derived(operands ...*Value) *Value {
	if anyFailed(operands) {
		return failure
	}
	return weak(ev.union(operands))
}

// either returns a value that comes from some of the operands.
func (ev *Evaluator) either(operands ...*Value) *Value {
	d := ev.union(operands)
	d.all = len(d.choices) == 0
	if d.likely != nil {
		d.likely = ev.either(d.likely)
	}
	return weak(d)
}

// piece returns an unknown part of v.
func (ev *Evaluator) piece(v *Value) *Value {
	if d := ev.sources(v); d.single() && (v.weak() || v.kind == Term) {
		return ev.derived(v)
	}
	return ev.either(v)
}

// decidedBy returns v, which is weak, for when an unreadable value took part
// in choosing it. The value is no source of v, but if it is unknown until
// apply then v may be unknown for that reason alone.
func (ev *Evaluator) decidedBy(v, decider *Value) *Value {
	if d := ev.sources(decider); v.Open() || len(d.choices) == 0 && !d.open {
		return v
	}
	d := *v.doubt
	d.open = true
	return weak(&d)
}
