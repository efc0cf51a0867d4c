package trace

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/graph"
	"github.com/planward/planward/internal/terraform/plan"
)

// instances are the changing objects of one scoped block, indexed so that
// choosing among thousands takes no longer than among two.
type instances struct {
	list    []*plan.Change
	byKey   map[addr.Key]*plan.Change // their own keys, and their modules' below the scope
	byValue map[string]map[string]*plan.Change
	unknown map[string]*plan.Change // the first in which an attribute is unknown
}

// changing returns the changing instances of block that c can refer to, or nil.
func (t *Tracer) changing(c *plan.Change, block addr.Resource) *instances {
	if t.changed == nil {
		t.changed = map[scoped]*instances{}
		for _, other := range t.plan.Changes {
			if other.Action != plan.NoOp && other.Action != plan.Forget && other.Deposed == "" {
				t.index(other)
			}
		}
	}
	return t.changed[scopeOf(c.Addr.Module, block)]
}

func (t *Tracer) index(c *plan.Change) {
	keys := []addr.Key{c.Addr.Key}
	for _, scope := range scopesAround(c.Addr.Resource) {
		all := t.changed[scope]
		if all == nil {
			all = &instances{}
			t.changed[scope] = all
		}
		all.list = append(all.list, c)
		for _, key := range keys {
			if !key.IsZero() && all.byKey[key] == nil {
				if all.byKey == nil {
					all.byKey = map[addr.Key]*plan.Change{}
				}
				all.byKey[key] = c
			}
		}
		_, call := scope.within.Parent()
		keys = append(keys, call.Key)
	}
}

// withKey returns the instance that is certainly meant, or else the one that
// shares a key with the object that refers to it.
func (all *instances) withKey(written addr.Key, user *plan.Change) *plan.Change {
	switch {
	case all.byKey == nil:
		return all.list[0]
	case !written.IsZero():
		return all.byKey[written]
	}
	found := all.byKey[user.Addr.Key]
	for _, call := range slices.Backward(user.Addr.Module.Calls()) {
		found = cmp.Or(found, all.byKey[call.Key])
	}
	return found
}

// holding returns the instance whose attribute had one of the given values.
func (t *Tracer) holding(all *instances, attr string, values []string) *plan.Change {
	if all.byValue[attr] == nil {
		if all.byValue == nil {
			all.byValue = map[string]map[string]*plan.Change{}
		}
		all.byValue[attr] = map[string]*plan.Change{}
		for _, c := range slices.Backward(all.list) {
			if was := cmp.Or(t.replaces[c], c).Before().Attr(attr); !was.Empty() {
				all.byValue[attr][was.Canon()] = c
			}
		}
	}
	for _, value := range values {
		if c := all.byValue[attr][value]; c != nil {
			return c
		}
	}
	return nil
}

func (all *instances) firstUnknown(attr string) *plan.Change {
	c, done := all.unknown[attr]
	if !done {
		if i := slices.IndexFunc(all.list, func(c *plan.Change) bool { return leavesUnknown(c, attr) }); i >= 0 {
			c = all.list[i]
		}
		if all.unknown == nil {
			all.unknown = map[string]*plan.Change{}
		}
		all.unknown[attr] = c
	}
	return c
}

// member returns an attribute, or with no name the whole object.
func member(v plan.Value, attr string) plan.Value {
	if attr == "" {
		return v
	}
	return v.Attr(attr)
}

func leavesUnknown(c *plan.Change, attr string) bool { return !member(c.After(), attr).Known() }

// changesKnown reports whether an attribute gets another value that is known now.
func (t *Tracer) changesKnown(c *plan.Change, attr string) bool {
	if c.Action == plan.Delete || c.Action == plan.Create && t.replaces[c] == nil {
		return true // a list of the block's instances grows or shrinks
	}
	return c.Action != plan.ReadData &&
		differs(member(cmp.Or(t.replaces[c], c).Before(), attr), member(c.After(), attr))
}

// upstream returns the changing object that the attribute at path draws on. Of
// several, one that is lost comes first.
func (t *Tracer) upstream(c *plan.Change, path plan.Path, trace graph.Trace) (source graph.Source, found *plan.Change) {
	unknown := !c.After().At(path).Known()
	best := 0
	for _, s := range trace.Sources {
		if s.Node.Kind != graph.Resource {
			continue
		}
		other, sure := t.instanceFor(c, path, s)
		if other == nil || other == c {
			continue
		}
		score := 0
		switch {
		case unknown && leavesUnknown(other, s.Attr):
			score = 2
		case sure && t.changesKnown(other, s.Attr):
			score = 1
		default:
			continue
		}
		if sure {
			score += 4
		}
		if other.Action.Destroys() || t.replaces[other] != nil {
			score += 2
		}
		if score > best {
			best, source, found = score, s, other
		}
	}
	if found == nil && unknown && !trace.Complete {
		return graph.Source{}, t.fromState(c, path)
	}
	return source, found
}

// instanceFor returns the changing instance of a source that c draws on. It is
// not sure when it only knows that some instance must be unknown.
func (t *Tracer) instanceFor(c *plan.Change, path plan.Path, s graph.Source) (found *plan.Change, sure bool) {
	all := t.changing(c, s.Node.Resource)
	switch {
	case all == nil:
		return nil, false
	case all.byKey == nil:
		return all.list[0], true
	}
	unknown := !c.After().At(path).Known()
	if unknown {
		for ref := range t.eval.Attr(c.Addr, path.Root()).Refs() {
			if ref.Instance.Block() == s.Node.Resource {
				return t.plan.Change(ref.Instance), true
			}
		}
	}
	if !s.Key.IsZero() {
		return all.byKey[s.Key], true
	}
	affects := func(other *plan.Change) bool {
		return other != nil && (unknown && leavesUnknown(other, s.Attr) || t.changesKnown(other, s.Attr))
	}
	if other := t.holding(all, cmp.Or(s.Attr, "id"), t.valuesIn(c.Before().At(path))); affects(other) {
		return other, true
	}
	if other := all.withKey(s.Key, c); affects(other) {
		return other, true
	}
	if unknown {
		return all.firstUnknown(s.Attr), false
	}
	return nil, false
}

// valuesIn returns the strings that v holds or embeds.
func (t *Tracer) valuesIn(v plan.Value) []string {
	var values []string
	for _, leaf := range v.Leaves() {
		values = append(values, leaf.Canon())
	}
	return append(values, t.plan.Mentions(v)...)
}

// fromState stands in for a trace that lost its way in a local value that the
// plan does not show: among the object's recorded dependencies, it finds one
// that loses the id or name that the attribute held.
func (t *Tracer) fromState(c *plan.Change, path plan.Path) *plan.Change {
	object := t.plan.PriorAt(c.Addr)
	if object == nil {
		return nil
	}
	values := t.valuesIn(c.Before().At(path))
	var others []*plan.Change
	for _, block := range object.DependsOn() {
		all := t.changing(c, block)
		if all == nil {
			continue
		}
		for _, attr := range []string{"id", "arn", "name"} {
			if other := t.holding(all, attr, values); other != nil && leavesUnknown(other, attr) {
				return other
			}
		}
		if other := all.firstUnknown(""); other != nil {
			others = append(others, other)
		}
	}
	if len(others) == 1 {
		return others[0]
	}
	return nil
}

// trigger finds the entry of replace_triggered_by that fired.
func (t *Tracer) trigger(c *plan.Change) *Origin {
	self := t.step(c, report.Say("is replaced by `replace_triggered_by`"))
	var entries []graph.Source
	if r := t.head.Resource(c.Addr.Resource); r != nil {
		self.Place = config.Place(r.Lifecycle.RangeOf("replace_triggered_by"))
		for _, e := range r.Lifecycle.ReplaceTriggeredBy {
			for _, traversal := range e.Variables() {
				if s, ok := triggerSource(c.Addr.Module, traversal); ok {
					entries = append(entries, s)
				}
			}
		}
	} else if object := t.plan.PriorAt(c.Addr); object != nil {
		// A plan does not show the list, but the state counts it among the dependencies.
		for _, block := range object.DependsOn() {
			if block.Module == c.Addr.Module.Block() && t.changing(c, block) != nil {
				entries = append(entries, graph.Source{Node: graph.ResourceID(block)})
			}
		}
		if len(entries) > 1 {
			entries = nil
		}
	}
	var best *Origin
	for _, s := range entries {
		all := t.changing(c, s.Node.Resource)
		if all == nil {
			continue
		}
		other := all.withKey(s.Key, c)
		if other == nil && s.Key.IsZero() && c.Addr.Key.IsZero() {
			other = all.list[0]
		}
		if other == nil || !leavesUnknown(other, s.Attr) && !t.changesKnown(other, s.Attr) {
			continue
		}
		if one := t.from(other, s.Attr, self); best == nil || one.rank() > best.rank() {
			best = one
		}
	}
	return cmp.Or(best, begin(Trigger, self))
}

func triggerSource(in addr.Module, traversal hcl.Traversal) (graph.Source, bool) {
	names := config.Names(traversal)
	if len(names) < 2 {
		return graph.Source{}, false
	}
	s := graph.Source{Node: graph.ResourceID(addr.Resource{Module: in, Type: names[0], Name: names[1]})}
	for _, step := range traversal[2:] {
		switch step := step.(type) {
		case hcl.TraverseIndex:
			s.Key, _ = addr.KeyOf(step.Key)
		case hcl.TraverseAttr:
			s.Attr = step.Name
			return s, true
		}
	}
	return s, true
}
