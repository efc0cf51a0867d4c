package match

import (
	"slices"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

func (m *matcher) result(groups []Group) Result {
	result := Result{Pairs: make([]Pair, 0, m.paired), Ambiguous: groups}
	grouped := map[*plan.Change]bool{}
	for _, g := range groups {
		for _, c := range g.Old {
			grouped[c] = true
		}
	}
	var nearest map[*old]*edge
	for _, o := range m.olds {
		switch {
		case o.mate != nil:
			result.Pairs = append(result.Pairs, m.describe(o.mate))
		case !grouped[o.Change]:
			if nearest == nil {
				nearest = m.nearest()
			}
			result.Rejected = append(result.Rejected, m.rejection(o, nearest[o]))
		}
	}
	return result
}

// describe gives the evidence for a pair, and what the move leaves to change.
func (m *matcher) describe(n *fresh) Pair {
	o, e := n.mate, n.settled
	p := Pair{Old: o.Change, New: n.Change, Stated: n.stated, Confidence: report.ConfidenceMedium, Changes: []string{}}
	if n.stated || e.ground >= byConsumer || e.ground == byLabel && e.edits == 0 {
		p.Confidence = report.ConfidenceHigh
	}
	if n.stated {
		p.Evidence = append(p.Evidence, report.Say("A reviewer stated this pair."))
	}
	var names, places, references []report.Text
	m.compare(o, n, 0, func(r remark) bool {
		name := m.pathName(r.field())
		switch {
		case r.outcome.differs():
			p.Changes = append(p.Changes, name)
			if r.conflicts() || catalog.ForcesReplacement(n.Addr.Type, r.field().path) {
				p.Replaces = append(p.Replaces, name)
			}
		case r.outcome == unknown:
			p.Unknown = append(p.Unknown, name)
		case len(r.new.formulas) > 0:
			if text := m.reference(r); text != nil && len(references) < 3 {
				references = append(references, text)
			}
		case r.role == catalog.Place && r.new.path != "region":
			places = append(places, m.agreement(o, r))
		case r.role == catalog.Name || r.role == catalog.Label && slices.Contains(m.configured(n.block), topOf(r.new.path)):
			names = append(names, m.agreement(o, r))
		}
		return true
	})
	if len(p.Changes) == 0 {
		p.Changes = append(p.Changes, regrouped(o, n)...)
	}
	for _, list := range []*[]string{&p.Changes, &p.Replaces, &p.Unknown} {
		slices.Sort(*list)
		*list = slices.Compact(*list)
	}
	if len(names)+len(places) > 0 {
		p.Evidence = append(p.Evidence, report.Say("Both have %s.", report.List(append(names, places...), 4)))
	}
	p.Evidence = append(p.Evidence, references...)
	if u := e.support; u != nil && (len(names) == 0 || !e.unique) {
		p.Evidence = append(p.Evidence, report.Say("%s held the old object's value and now refers to the new one.", m.consumer(u)))
	}
	if len(names) == 0 && e.support == nil && !n.stated && (e.ground < byLabel || len(p.Evidence) == 0) {
		p.Evidence = append(p.Evidence, structural(e))
	}
	return p
}

func structural(e *edge) report.Text {
	switch {
	case e.fit >= placed:
		return report.Say("The objects around it make the same move.")
	case e.edits > 0:
		return report.Say("Most of its values are equal, some of which no other object has.")
	case e.fit == sameLabel:
		return report.Say("Its values are equal, under the same label in another module.")
	case e.fit == aligned:
		return report.Say("Its values are equal, under the matching key or module.")
	}
	return report.Say("Its values are equal, and no other object fits.")
}

func (m *matcher) agreement(o *old, r remark) report.Text {
	if value, ok := m.show(m.From, o.Addr.Type, r.old); ok {
		return report.Say("%s = %s", m.pathName(r.new), value)
	}
	return report.Say("the same %s", m.pathName(r.new))
}

// reference names the paired object through which a field agrees.
func (m *matcher) reference(r remark) report.Text {
	for _, f := range r.new.formulas {
		for _, to := range f.refs {
			if target := to.target; target != nil && target.mate != nil && !f.choice {
				return report.Say("%s refers to %s, which was %s.", m.pathName(r.new), to.to, target.mate.Addr)
			}
		}
	}
	return nil
}

func (m *matcher) consumer(u *use) report.Text {
	if u.by.Change == nil {
		return report.Say("Output %s", u.by.output)
	}
	return report.Say("%s of %s", m.pathName(u.field), u.by.Addr)
}

func (m *matcher) pathName(f *field) string {
	if name := f.name(); name == topOf(name) || !m.To.Judge.Secret(name) {
		return name
	}
	return topOf(f.path)
}

func (m *matcher) show(s *state.State, resourceType string, f *field) (string, bool) {
	if f == nil || len(f.values) != 1 || f.name() != f.path {
		return "", false
	}
	return s.Judge.Name(resourceType, pathOf(f.path), f.values[0])
}
