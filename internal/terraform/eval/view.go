package eval

import (
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// A view is a collection that would be wasteful to build: most references
// take one attribute of one instance.
type view interface {
	// member returns a part, or nil if only the whole can tell.
	member(key *Value) *Value
	// expand builds one level, whose items may be views.
	expand() *Value
	sources() *doubt
}

func viewOf(w view) *Value { return &Value{kind: deferred, traits: lazy, size: 1, view: w} }

// shallow returns v with its top level built.
func (ev *Evaluator) shallow(v *Value) *Value {
	if v.kind != deferred {
		return v
	}
	c := v.cached()
	if c.shallow == nil {
		c.shallow = opaque
		built := ev.nested(v.view.expand)
		if !ev.spend(len(built.items)) {
			built = opaque
		}
		c.shallow = ev.shallow(built)
	}
	return c.shallow
}

// deep returns v with no view left in it.
func (ev *Evaluator) deep(v *Value) *Value {
	if v.traits&lazy == 0 {
		return v
	}
	c := v.cached()
	if c.deep == nil {
		c.deep = opaque
		c.deep = ev.nested(func() *Value {
			if built := ev.shallow(v); built.traits&lazy != 0 {
				return built.withItems(ev.deep)
			}
			return ev.shallow(v)
		})
	}
	return c.deep
}

// A planned is the planned value of an instance, or a collection within it.
type planned struct {
	at    addr.Instance
	path  plan.Path
	value plan.Value
	// loose means that the value was reached by walking a list that may be a
	// set, whose order the apply may change. The path then stops at that list.
	loose bool
	parts map[plan.Step]*Value // collections already reached
}

func (p *planned) wrap() *Value {
	switch p.value.Kind() {
	case plan.List, plan.Object:
		return viewOf(p)
	case plan.Unknown:
		if p.loose {
			return weak(p.sources())
		}
		return reference(p.at, p.path)
	}
	return known(p.value)
}

func (p *planned) child(step plan.Step, value plan.Value, loose bool) *Value {
	path := p.path
	if !loose {
		path = append(slices.Clip(path), step)
	}
	if value.Kind() == plan.Unknown && !loose {
		return reference(p.at, path)
	}
	return (&planned{at: p.at, path: path, value: value, loose: loose}).wrap()
}

func (p *planned) member(key *Value) *Value {
	var step plan.Step
	if name, ok := key.Text(); ok && p.value.Has(name) {
		step = plan.AttrStep(name)
	} else if i, ok := key.asInt(); ok && p.value.Kind() == plan.List && i >= 0 && i < p.value.Len() {
		step = plan.IndexStep(i)
	} else if len(p.path) == 0 {
		return hidden // some plans leave attributes out, so this need not be an error
	} else {
		return nil
	}
	if v := p.parts[step]; v != nil {
		return v
	}
	v := p.child(step, p.value.At(plan.Path{step}), p.loose)
	if v.kind == deferred {
		if p.parts == nil {
			p.parts = map[plan.Step]*Value{}
		}
		p.parts[step] = v
	}
	return v
}

func (p *planned) expand() *Value {
	v := &Value{kind: Object}
	for name, item := range p.value.Fields() {
		v.names, v.items = append(v.names, name), append(v.items, p.child(plan.AttrStep(name), item, p.loose))
	}
	if p.value.Kind() == plan.List {
		v.kind = List
		loose := p.loose || p.value.Len() > 1 && !p.value.Known()
		for i, item := range p.value.Items() {
			v.items = append(v.items, p.child(plan.IndexStep(i), item, loose))
		}
	}
	return collect(v)
}

func (p *planned) sources() *doubt {
	if p.value.Known() {
		return certain
	}
	return &doubt{choices: []Choice{{[]addr.Instance{p.at}, p.path}}, all: true, whole: !p.loose}
}

// A module is the outputs of one module instance.
type module struct{ *scope }

func (m module) member(key *Value) *Value {
	if name, ok := key.Text(); ok && m.source.Output(name) != nil {
		return m.output(name)
	}
	return nil
}

func (m module) expand() *Value {
	names, all := m.outputNames()
	fields := make(map[string]*Value, len(names))
	for _, name := range names {
		fields[name] = m.output(name)
	}
	if !all {
		return m.ev.either(object(fields), opaque)
	}
	return object(fields)
}

func (m module) sources() *doubt { return m.ev.either(m.ev.nested(m.expand)).doubt }
