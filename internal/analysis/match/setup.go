package match

import (
	"slices"

	"github.com/hashicorp/go-version"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

func newMatcher(req Request) *matcher {
	m := &matcher{
		Request: req, news: make(map[addr.Instance]*fresh, len(req.New)), families: map[string]*family{},
		banned: map[couple]bool{}, mocks: map[string]bool{}, tagEdits: map[edit]bool{}, retitling: map[shift[addr.Module]]bool{},
		hoped: map[hope]bool{}, arguments: map[addr.Resource][]string{}, mentioned: map[string][]string{},
		oldArguments: map[*config.Resource][]string{},
	}
	for _, s := range []*state.State{req.From, req.To} {
		if s.Head != nil && s.Head.Unit != nil {
			for _, mock := range s.Head.Unit.Mocks {
				m.mocks[mock] = true
			}
		}
	}
	for _, c := range byAddress(req.New) {
		n := &fresh{Change: c, order: len(m.fresh), block: m.blockOf(c.Addr), family: m.family(c.Addr.Type)}
		m.fresh, m.news[c.Addr], n.family.news = append(m.fresh, n), n, append(n.family.news, n)
	}
	m.addOlds()
	if slices.ContainsFunc(m.olds, func(o *old) bool { return len(o.family.news) > 0 }) {
		m.flatten()
	}
	m.outline = &outline{plan: req.To.Plan}
	m.structure, m.scopes = newStructure(m), newScopes(req.From, req.To, m.outline)
	return m
}

// flatten reads every object. That is most of the work of pairing, so the old
// ones are read beside the new.
func (m *matcher) flatten() {
	done := make(chan any)
	go func() {
		defer func() { done <- recover() }()
		var flat flattener
		for _, o := range m.olds {
			o.fields = flat.whole(o.Before(), o.renamed)
		}
	}()
	defer func() {
		if fault := <-done; fault != nil {
			panic(fault) // where the caller can contain it
		}
	}()
	for _, n := range m.fresh {
		n.fields = m.flattenNew(n.Change, n.block)
		m.link(n)
	}
	if m.From == m.To {
		m.addSurvivors()
	}
}

func byAddress(changes []*plan.Change) []*plan.Change {
	return slices.SortedFunc(slices.Values(changes), func(a, b *plan.Change) int { return a.Addr.Compare(b.Addr) })
}

// blockOf is [addr.Resource.Block] for addresses that come module by module.
func (m *matcher) blockOf(at addr.Instance) addr.Resource {
	if at.Module != m.lastModule.from {
		m.lastModule = shift[addr.Module]{at.Module, at.Module.Block()}
	}
	at.Module = m.lastModule.to
	return at.Resource
}

func (m *matcher) family(resourceType string) *family {
	if m.families[resourceType] == nil {
		m.families[resourceType] = newFamily(resourceType)
	}
	return m.families[resourceType]
}

// addOlds puts each old object in the family of the type that it could
// become: its successor's if the plan creates that, and else its own.
func (m *matcher) addOlds() {
	type heir struct {
		family  *family
		renamed map[string]string
	}
	heirs := map[string]heir{}
	for _, c := range byAddress(m.Old) {
		h, ok := heirs[c.Addr.Type]
		if !ok {
			h.family = m.family(c.Addr.Type)
			for _, n := range m.fresh {
				if s, ok := catalog.Succeeds(c.Addr.Type, n.Addr.Type); ok && (m.Imports || m.moves(s)) {
					h = heir{n.family, s.Renamed}
					break
				}
			}
			heirs[c.Addr.Type] = h
		}
		own := m.family(c.Addr.Type)
		o := &old{Change: c, order: len(m.olds), block: m.blockOf(c.Addr), family: h.family}
		if h.family != own && m.keepsType(c, own) {
			o.family, h.renamed = own, nil
		}
		o.renamed = h.renamed
		m.olds, o.family.olds = append(m.olds, o), append(o.family.olds, o)
	}
}

// keepsType reports whether an object whose type has a successor in the plan
// looks more like one of the creates of its own type.
func (m *matcher) keepsType(c *plan.Change, own *family) bool {
	return len(own.news) > few || slices.ContainsFunc(own.news, func(n *fresh) bool {
		return len(plan.Diff(c.Before(), n.After())) == 0
	})
}

// moves reports whether the plan's tool can move an object to its successor.
func (m *matcher) moves(s catalog.Succession) bool {
	since := s.MovesSince
	if since != "" && m.To.Plan.Tool == plan.OpenTofu {
		since = "1.10"
	}
	have, err := version.NewVersion(m.To.Plan.Version)
	return since != "" && err == nil && have.Core().GreaterThanOrEqual(version.Must(version.NewVersion(since)))
}

// addSurvivors finds the references to candidates from objects that stay, and
// from outputs. Only something that changes can take an unknown value, or
// give up an old one.
func (m *matcher) addSurvivors() {
	for _, c := range byAddress(slices.DeleteFunc(slices.Clone(m.To.Plan.Changes), func(c *plan.Change) bool {
		return c.Action != plan.Update && !c.Action.Replaces() || m.news[c.Addr] != nil
	})) {
		m.changing = append(m.changing, &fresh{Change: c, fields: m.flattenNew(c, c.Addr.Block()), past: m.flat.whole(c.Before(), nil)})
	}
	for _, out := range m.To.Plan.Outputs {
		if out.Action == plan.Update || out.Action == plan.Delete {
			n := &fresh{output: out.Name}
			m.flat.add("value", 0, out.After())
			if !out.After().Known() {
				m.addFormulas(0, "value", m.To.Eval.Output(out.Name))
			}
			n.fields = m.flat.finish()
			m.flat.add("value", 0, out.Before())
			n.past = m.flat.finish()
			m.changing = append(m.changing, n)
		}
	}
	for _, n := range m.changing {
		m.link(n)
	}
}

// link tells each candidate that n refers to of the use.
func (m *matcher) link(n *fresh) {
	for i := range n.fields {
		for _, f := range n.fields[i].formulas {
			for j := range f.refs {
				target := m.news[f.refs[j].to]
				if f.refs[j].target = target; target != nil && (!f.choice || len(f.refs) <= few) {
					target.uses = append(target.uses, use{n, &n.fields[i], f, j})
				}
			}
		}
	}
}

// targets yields the candidates that n surely refers to.
func (n *fresh) targets(yield func(*fresh) bool) {
	for i := range n.fields {
		for _, f := range n.fields[i].formulas {
			if f.choice && len(f.refs) > 1 {
				continue
			}
			for _, r := range f.refs {
				if r.target != nil && !yield(r.target) {
					return
				}
			}
		}
	}
}

// takeVerdicts applies what a person has said, before any evidence.
func (m *matcher) takeVerdicts() {
	if len(m.Pairs)+len(m.Unpairs) == 0 {
		return
	}
	olds := map[addr.Instance]*old{}
	for _, o := range m.olds {
		if olds[o.Addr] = o; o.Moved() {
			olds[o.Previous] = o
		}
	}
	for _, r := range m.Unpairs {
		m.banned[couple{olds[r.From], m.news[r.To]}] = true
	}
	for _, r := range m.Pairs {
		o, n := olds[r.From], m.news[r.To]
		if o != nil && n != nil && o.mate == nil && n.mate == nil && (o.family == n.family || o.Addr.Type == n.Addr.Type) {
			n.stated = true
			m.pair(&edge{old: o, new: n})
		}
	}
}

// learnTagEdits notes how the tags of a sure pair change. A refactor often
// retags all that it moves, which is then no sign of another object.
func (m *matcher) learnTagEdits(e *edge) {
	m.compare(e.old, e.new, 0, func(r remark) bool {
		if r.outcome.differs() && catalog.IsTag(r.field().path) {
			m.tagEdits[editOf(r)] = true
			if r.role == catalog.Label && r.outcome == changed {
				m.retitling[shift[addr.Module]{e.old.Addr.Module, e.new.Addr.Module}] = true
			}
		}
		return true
	})
}
