package match

import (
	"strings"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// nearest finds, for each unpaired old object, the unpaired candidate that it
// has most in common with.
func (m *matcher) nearest() map[*old]*edge {
	nearest, scores := map[*old]*edge{}, map[*old]int{}
	for _, n := range m.fresh {
		if n.mate != nil {
			continue
		}
		consumers := m.testimonyOf(n)
		for _, o := range m.candidates(n, consumers) {
			if o.mate != nil {
				continue
			}
			score := 0
			m.compare(o, n, 0, func(r remark) bool {
				if r.outcome.differs() {
					score--
				} else if r.outcome <= respelled {
					score += 1 + int(r.role)
				}
				return true
			})
			if nearest[o] == nil || score > scores[o] {
				e := m.judge(o, n, consumers)
				nearest[o], scores[o] = &e, score
			}
		}
	}
	return nearest
}

func (m *matcher) rejection(o *old, e *edge) Rejection {
	switch {
	case len(o.family.news) == 0:
		return Rejection{Old: o.Change, Reason: report.Say("The plan creates nothing of its type.")}
	case e == nil:
		return Rejection{Old: o.Change, Reason: report.Say("Every new object of its type has another identity or a better pair.")}
	}
	return Rejection{Old: o.Change, Nearest: e.new.Change, Reason: m.objection(e)}
}

func (m *matcher) objection(e *edge) report.Text {
	switch {
	case m.banned[couple{e.old, e.new}]:
		return report.Say("A reviewer ruled this pair out.")
	case e.conflict != nil:
		return m.conflict(e)
	case e.elsewhere == otherRegion:
		return report.Say("It is in another region.")
	case e.elsewhere == otherAccount:
		return report.Say("It is in another account.")
	case e.elsewhere == unclearAccount:
		return report.Say("The provider is configured for several accounts, and the plan alone does not tell which holds the old object.")
	case e.veto == contradicted:
		return report.Say("%s refers to it, but held another object's value.", m.consumer(e.contradicts))
	case e.veto == strangers:
		return report.Say("The objects beside it in %s have other identities than those in %s.", moduleName(e.new.Change), moduleName(e.old.Change))
	case e.veto == abandoned:
		return report.Say("Its values are equal, but everything that used the old object is destroyed or turns to something else.")
	case e.veto == retitled:
		return report.Say("It has another title, and what it shares with the old object is not unique to one object.")
	case e.veto == rekeyed:
		return report.Say("It has another key, and only values that any instance of its block would have.")
	}
	var edits, unknowns []string
	m.compare(e.old, e.new, 0, func(r remark) bool {
		if r.outcome.differs() {
			edits = append(edits, m.pathName(r.field()))
		} else if r.outcome > respelled {
			unknowns = append(unknowns, m.pathName(r.field()))
		}
		return true
	})
	switch {
	case len(edits) > 0:
		return report.Say("No name identifies it, and it differs in %s.", report.List(edits, 3))
	case e.agreements == 0 && m.outline.provisions(e.new.block):
		return report.Say("It has no value to compare, and its provisioners may differ.")
	case len(unknowns) > 0:
		return report.Say("It cannot be compared in %s before apply.", report.List(unknowns, 3))
	}
	return report.Say("Nothing singles it out from the other objects of its type.")
}

func (m *matcher) conflict(e *edge) report.Text {
	r := e.conflict
	name := m.pathName(r.field())
	was, showWas := m.show(m.From, e.old.Addr.Type, r.old)
	is, showIs := m.show(m.To, e.new.Addr.Type, r.new)
	switch {
	case r.new != nil && len(r.new.formulas) > 0:
		return report.Say("Its %s refers to another object.", name)
	case showWas && showIs:
		return report.Say("Its %s is %s, not %s.", name, is, was)
	case r.role == catalog.Place:
		return report.Say("It has another %s.", name)
	}
	return report.Say("It has another identity: %s differs.", name)
}

func moduleName(c *plan.Change) report.Text {
	if c.Addr.Module.IsRoot() {
		return report.Say("the root module")
	}
	return report.Say("%s", c.Addr.Module)
}

func pathOf(dotted string) plan.Path { return plan.PathOf(strings.Split(dotted, ".")...) }
