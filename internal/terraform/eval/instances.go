package eval

import (
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A census lists what will exist after the apply. The plan is the authority on
// that, whatever we make of a count or for_each.
type census struct {
	instances map[addr.Resource][]addr.Instance // sorted by key
	calls     map[callSite][]addr.Key           // sorted; only module instances that hold an object
	complete  bool                              // the plan leaves nothing out
	modules   map[addr.Module]bool
}

type callSite struct {
	in   addr.Module
	name string
}

func remains(c *plan.Change) bool {
	return c.Deposed == "" && !c.Action.Vacates()
}

func (ev *Evaluator) takeCensus() *census {
	if ev.census != nil {
		return ev.census
	}
	c := &census{
		instances: map[addr.Resource][]addr.Instance{}, calls: map[callSite][]addr.Key{},
		modules: map[addr.Module]bool{},
	}
	ev.census = c
	if ev.plan == nil {
		return c
	}
	c.complete = !ev.plan.Errored && !ev.plan.Partial()
	for _, change := range ev.plan.Changes {
		if remains(change) {
			c.add(change.Addr)
		}
	}
	for _, object := range ev.plan.Prior() {
		if object.Addr.Mode == addr.Data && ev.plan.Change(object.Addr) == nil {
			c.add(object.Addr)
		}
	}
	for _, instances := range c.instances {
		slices.SortFunc(instances, func(a, b addr.Instance) int { return a.Key.Compare(b.Key) })
	}
	for _, keys := range c.calls {
		slices.SortFunc(keys, addr.Key.Compare)
	}
	return c
}

func (c *census) add(at addr.Instance) {
	c.instances[at.Resource] = append(c.instances[at.Resource], at)
	for m := at.Module; !m.IsRoot() && !c.modules[m]; {
		c.modules[m] = true
		parent, call := m.Parent()
		site := callSite{parent, call.Name}
		c.calls[site], m = append(c.calls[site], call.Key), parent
	}
}

// after returns the value that an instance will have, if it will exist.
func (ev *Evaluator) after(at addr.Instance) (plan.Value, bool) {
	if ev.plan == nil {
		return plan.Value{}, false
	}
	if c := ev.plan.Change(at); c != nil {
		return c.After(), remains(c)
	}
	if at.Mode == addr.Data {
		if object := ev.plan.PriorAt(at); object != nil {
			return object.Values(), true
		}
	}
	return plan.Value{}, false
}

// instance returns the value of an instance, or nil if the plan has none.
func (ev *Evaluator) instance(at addr.Instance) *Value {
	value, ok := ev.after(at)
	switch {
	case !ok:
		return nil
	case value.Kind() == plan.Null:
		return hidden
	}
	return (&planned{at: at, value: value}).wrap()
}

// A repetition is how a block's instances are keyed.
type repetition uint8

const (
	single repetition = iota
	counted
	keyed
)

func repetitionOf(count, forEach bool) repetition {
	switch {
	case count:
		return counted
	case forEach:
		return keyed
	}
	return single
}

func (r repetition) key(v *Value) (addr.Key, bool) {
	if r == counted {
		i, ok := v.asInt()
		return addr.IntKey(i), ok
	}
	name, ok := v.Text()
	return addr.StringKey(name), ok
}

// gather builds the list or map of a repeated block.
func (r repetition) gather(keys []addr.Key, value func(addr.Key) *Value) *Value {
	v := &Value{kind: List, items: make([]*Value, 0, len(keys))}
	if r == keyed {
		v.kind, v.names = Object, make([]string, 0, len(keys))
	}
	for i, key := range keys {
		name, named := key.Name()
		if named != (r == keyed) || !named && key != addr.IntKey(i) {
			return opaque
		}
		if named {
			v.names = append(v.names, name)
		}
		v.items = append(v.items, value(key))
	}
	return collect(v)
}

func (s *scope) resource(mode addr.Mode, typeName, name string) *Value {
	space := "resource"
	if mode == addr.Data {
		space = "data"
	}
	return s.once(identifier{space, typeName, name}, func() *Value {
		r := &resource{ev: s.ev, addr: addr.Resource{Module: s.addr, Mode: mode, Type: typeName, Name: name}}
		block := s.source.Resource(r.addr)
		if block != nil && s.ev.alone != nil {
			return s.instancesOf(block.Meta, func(key addr.Key) *Value {
				return s.sourceInstance(r.addr.Instance(key))
			})
		} else if block == nil || s.ev.plan == nil {
			return opaque
		}
		r.repetition = repetitionOf(block.Count != nil, block.ForEach != nil)
		if s.source.Outlined() && r.repetition == single && s.ev.instance(r.addr.Instance(addr.Key{})) == nil {
			r.repetition = r.observed()
		}
		if r.repetition != single {
			return viewOf(r)
		}
		return r.at(addr.Key{})
	})
}

// A resource is the instances of a block with count or for_each.
type resource struct {
	ev   *Evaluator
	addr addr.Resource
	repetition
}

// observed tells the repetition from the keys. The outline omits a count or
// for_each that has neither a constant value nor a reference, as toset([...]).
func (r *resource) observed() repetition {
	instances := r.ev.takeCensus().instances[r.addr]
	if len(instances) == 0 {
		return keyed
	}
	_, named := instances[0].Key.Name()
	return repetitionOf(!named, named)
}

func (r *resource) at(key addr.Key) *Value {
	if v := r.ev.instance(r.addr.Instance(key)); v != nil {
		return v
	}
	return opaque
}

func (r *resource) member(key *Value) *Value {
	if k, ok := r.key(key); ok {
		return r.ev.instance(r.addr.Instance(k))
	}
	return nil
}

func (r *resource) expand() *Value {
	c := r.ev.takeCensus()
	if !c.complete {
		return weak(r.sources())
	}
	keys := make([]addr.Key, len(c.instances[r.addr]))
	for i, at := range c.instances[r.addr] {
		keys[i] = at.Key
	}
	return r.gather(keys, r.at)
}

func (r *resource) sources() *doubt {
	c := r.ev.takeCensus()
	d := &doubt{open: !c.complete, all: true}
	if instances := c.instances[r.addr]; len(instances) > 0 {
		d.choices, d.all = []Choice{{Instances: instances}}, len(instances) == 1 && c.complete
	}
	return d
}

func (s *scope) call(name string) *Value {
	return s.once(identifier{space: "module", name: name}, func() *Value {
		c := &call{caller: s, name: name, block: s.source.Call(name)}
		if c.block == nil {
			return opaque
		} else if s.ev.alone != nil {
			return s.instancesOf(c.block.Meta, c.sourceInstance)
		}
		c.repetition = repetitionOf(c.block.Count != nil, c.block.ForEach != nil)
		if seen := c.seen(); s.source.Outlined() && len(seen) > 0 { // as in [resource.observed]
			_, indexed := seen[0].Index()
			_, named := seen[0].Name()
			c.repetition = repetitionOf(indexed, named)
		}
		if c.repetition != single {
			return viewOf(c)
		}
		if c.block.Enabled != nil {
			if keys, ok := s.keys(c.block.Meta); !ok {
				return s.ev.either(c.at(addr.Key{}))
			} else if len(keys) == 0 {
				return null
			}
		}
		return c.at(addr.Key{})
	})
}

// A call is the instances of a module block with count or for_each.
type call struct {
	caller *scope
	name   string
	block  *config.Call
	repetition
}

func (c *call) seen() []addr.Key {
	return c.caller.ev.takeCensus().calls[callSite{c.caller.addr, c.name}]
}

func (c *call) at(key addr.Key) *Value {
	s := c.caller.ev.scope(c.caller.addr.Child(c.name, key))
	return s.once(identifier{space: "outputs"}, func() *Value { return viewOf(module{s}) })
}

func (c *call) member(key *Value) *Value {
	if k, ok := c.key(key); ok && c.caller.ev.takeCensus().modules[c.caller.addr.Child(c.name, k)] {
		return c.at(k)
	}
	return nil
}

// expand needs the source, since the plan does not show a module instance that
// holds no object.
func (c *call) expand() *Value {
	if keys, ok := c.caller.keys(c.block.Meta); ok {
		return c.gather(keys, c.at)
	}
	candidates := []*Value{opaque}
	if len(c.seen()) > 0 || c.caller.source.Outlined() {
		candidates = nil
	}
	for _, key := range c.seen() {
		candidates = append(candidates, c.at(key))
	}
	return c.caller.ev.either(candidates...)
}

func (c *call) sources() *doubt { return c.caller.ev.either(c.caller.ev.nested(c.expand)).doubt }
