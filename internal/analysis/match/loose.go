package match

import (
	"slices"

	"github.com/planward/planward/internal/terraform/plan"
)

// testLoose judges a formula whose text is not known by the objects that the
// old value names: each must be, or be able to become, one that f draws on.
func (m *matcher) testLoose(f *formula, values []plan.Value, n *fresh, depth int) outcome {
	if len(f.refs) > few {
		return unknown
	}
	verdicts := map[*old]outcome{}
	found, whole, settled := 0, 0, 0
	for i, r := range f.refs {
		target := r.target
		for _, o := range m.held(f, i, values) {
			verdict := changed
			switch {
			case target == nil:
				continue
			case target.mate == o:
				verdict = agrees
			case target.mate == nil && len(m.hopes(target, []*old{o}, n, depth)) > 0:
				verdict = awaits
			}
			if best, seen := verdicts[o]; !seen || verdict < best {
				verdicts[o] = verdict
			}
		}
		if want, ok := m.valueOf(r); ok {
			settled++
			if !want.Empty() && m.checkWhole(r, want, values) <= respelled {
				whole++
			} else if slices.ContainsFunc(values, func(v plan.Value) bool { return slices.Contains(m.mentions(v), want.Canon()) }) {
				found++
			}
		}
	}
	result := silent
	for _, verdict := range verdicts {
		result = max(result, verdict)
	}
	switch {
	case result == changed && !f.open && (found+whole == 0 || f.choice):
		return changed
	case f.choice && len(f.refs) > 1, result == changed:
		return unknown
	case m.checkWords(f, values) == changed:
		return changed
	case result == awaits:
		return awaits
	case whole == len(f.refs) && whole >= len(canons(values)):
		return agrees
	case whole+found == len(f.refs):
		return m.checkWords(f, values)
	case whole+found == 0 && !f.choice && m.namesSurvivor(values):
		return changed
	}
	return unknown
}

// checkWords looks in an old document for the words of a new one.
func (m *matcher) checkWords(f *formula, values []plan.Value) outcome {
	switch {
	case len(f.words) == 0 || len(values) != 1:
		return likely
	case m.From != m.To && (m.From.Plan.Packed() || m.To.Plan.Packed()):
		return likely // tokens mean nothing outside their own plan
	case m.To.Plan.Quotes(values[0], f.words):
		return agrees
	}
	return changed
}

// testOpaque judges a value of which nothing is known but that it depends on
// something that changes.
func (m *matcher) testOpaque(values []plan.Value, n *fresh) outcome {
	if len(values) != 1 || m.From != m.To {
		return unknown
	}
	o := m.owner(values[0].Canon())
	switch {
	case o == nil:
		return unknown
	case len(o.family.news) == 0, o.mate == nil && m.final:
		return changed
	case len(o.family.news) > 1:
		return unknown
	case o.mate != nil:
		return likely // only one new object could take the old one's place here
	}
	m.watch(o, n)
	return unknown
}

// owner returns the one old object of any type whose id or ARN is value.
func (m *matcher) owner(value string) *old {
	if m.owners == nil {
		m.owners = map[string]*old{}
		for _, o := range m.olds {
			for _, name := range handleNames[:2] {
				handle := o.Before().Attr(name).Canon()
				if first, taken := m.owners[handle]; !taken {
					m.owners[handle] = o
				} else if first != o {
					m.owners[handle] = nil
				}
			}
		}
		delete(m.owners, "")
	}
	return m.owners[value]
}

// namesSurvivor reports whether a value is the id or ARN of an object that
// the plan leaves alone, which nothing unknown can turn out to be.
func (m *matcher) namesSurvivor(values []plan.Value) bool {
	if m.survivors == nil {
		m.survivors = map[string]bool{}
		for _, c := range m.From.Plan.Changes {
			if c.Action == plan.NoOp {
				for _, name := range handleNames[:2] {
					m.survivors[c.Before().Attr(name).Canon()] = true
				}
			}
		}
	}
	return len(values) == 1 && m.survivors[values[0].Canon()]
}
