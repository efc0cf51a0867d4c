package match

import (
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// candidates returns the old objects worth comparing with n. Where too many are like it to compare one by one, it
// returns those apart, as a crowd.
func (p *pairing) candidates(n *object) (olds, crowd []*object) {
	fam := p.familyOf(n)
	quick := len(p.rows.evidences) <= quickRows
	small := len(fam.olds) <= few && (!quick || len(fam.olds) == 1) // all of it is worth comparing
	leads, named := p.appendLeads(make([]lead, 0, 8), n, quick, small), false
	identity := make([]lead, 0, 8)
	for _, l := range leads {
		role := fam.role(l.path)
		if len(l.olds) > 0 && (role == catalog.Name || role == catalog.Place && !small) {
			identity, named = append(identity, l), named || role == catalog.Name
		}
	}
	if all := fam.withAll(identity); len(all) <= few && (named || small) {
		return all, nil // any other object has another identity
	}
	add := func(some []*object) {
		if len(some) <= few {
			olds = append(olds, some...)
		}
	}
	for _, l := range leads {
		if !quick || fam.role(l.path) == catalog.Label {
			add(l.olds)
		}
	}
	if len(olds) == 0 && !quick {
		if crowd = fam.withAll(leads); len(crowd) <= few {
			olds, crowd = append(olds, crowd...), nil
		}
	}
	for _, u := range p.uses[n.number][:min(len(p.uses[n.number]), few)] {
		add(u.olds)
	}
	if !quick {
		add(fam.withAll(identity))
		for _, s := range p.layout.seats(n) {
			add(fam.seated(s))
		}
	}
	slices.SortFunc(olds, func(a, b *object) int { return a.number - b.number })
	return slices.Compact(olds), crowd
}

// appendLeads adds the values that n would have if the pairs so far were moved, each with the old objects that have
// it. A quick look, or one at a small family, passes over mere settings.
func (p *pairing) appendLeads(leads []lead, n *object, quick, small bool) []lead {
	fam := p.familyOf(n)
	for _, f := range n.fields {
		if !f.isSet() || (quick || small) && fam.role(f.path) == catalog.Setting {
			continue
		}
		for _, v := range f.values {
			if !f.written && !slices.Contains(p.Placeholders, v.Text()) && (!p.Apart || !v.Sealed()) {
				leads = append(leads, lead{f.path, v.Canon(), fam.having(f.path, v.Canon())})
			}
		}
		for i := 0; i < len(f.formulas) && !small; i++ {
			// A stored reference may be another name of its object, so finding nothing rules nothing out.
			if l := p.leadOf(fam, f.path, f.formulas[i]); len(l.olds) > 0 {
				leads = append(leads, l)
			}
		}
	}
	return leads
}

// leadOf returns the old objects that may hold what a formula gives: those with the value of one of its references that
// is settled, or else with the text that it starts with.
func (p *pairing) leadOf(fam *family, path string, f *formula) lead {
	l := lead{path: path}
	take := func(o *object) {
		if o.number >= 0 && o.Addr.Type == fam.name && !slices.Contains(l.olds[max(0, len(l.olds)-1):], o) {
			l.olds = append(l.olds, o)
		}
	}
	for _, r := range f.refs {
		if !r.isNew() || p.ofNew[r.target.number] == nil || f.choice && len(f.refs) > 1 {
			continue
		}
		l.text = strings.Join(plan.Canons(p.ofNew[r.target.number].old.at(r.path)), "")
		if l.olds = fam.having(path, l.text); len(l.olds) > 0 {
			return l
		}
		for _, h := range p.holdersOf(l.text) {
			take(h.object)
		}
		if len(l.olds) > 0 {
			return l
		}
	}
	if f.text != nil && f.text[0] != "" && len(p.bearers(fam, path, f.text[0])) <= few {
		for _, b := range p.bearers(fam, path, f.text[0]) {
			take(b.object)
		}
		slices.SortFunc(l.olds, func(a, b *object) int { return a.order - b.order })
	}
	return l
}

// A seat is part of an address: a module and a key, or a name that the address holds and a key.
type seat struct {
	module addr.Module
	name   string
	key    addr.Key
}

// seated returns the old objects whose addresses have a seat.
func (fam *family) seated(s seat) []*object {
	if fam.seats == nil {
		fam.seats = map[seat][]*object{}
		for _, o := range fam.olds {
			for _, s := range []seat{{module: o.Addr.Module, key: o.Addr.Key}, {name: o.Addr.Name, key: o.Addr.Key}} {
				fam.seats[s] = append(fam.seats[s], o)
			}
		}
	}
	return fam.seats[s]
}

// A lead is one value of a new object, and the old objects that have it.
type lead struct {
	path, text string
	olds       []*object
}

// withAll returns the old objects that every lead offers. Twins ask the same question, so it is answered once.
func (fam *family) withAll(leads []lead) []*object {
	if len(leads) == 0 {
		return fam.olds
	}
	shortest := slices.MinFunc(leads, func(a, b lead) int { return len(a.olds) - len(b.olds) })
	filter := func() []*object {
		return slices.DeleteFunc(slices.Clone(shortest.olds), func(o *object) bool {
			return slices.ContainsFunc(leads, func(l lead) bool {
				_, found := slices.BinarySearchFunc(l.olds, o, func(a, b *object) int { return a.order - b.order })
				return !found
			})
		})
	}
	if len(shortest.olds) <= few {
		return filter()
	}
	var question string
	for _, l := range leads {
		question += l.path + "\x00" + l.text + "\x00"
	}
	return memo(&fam.crowds, question, filter)
}
