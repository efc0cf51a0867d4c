package match

import (
	"iter"
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
)

// candidates returns the old objects worth comparing with n. Where too many are like it to compare one by one, it
// returns those apart, as a crowd.
func (p *pairing) candidates(n *object) (olds, crowd []*object) {
	fam := p.familyOf(n)
	if len(fam.olds) <= 1 {
		return fam.olds, nil
	}
	var leads []lead
	for l := range p.leads(fam, n) {
		if fam.role(l.path) == catalog.Name && len(l.olds) <= few && (len(l.olds) > 0 || !fam.retyped) {
			return l.olds, nil // any other object has another identity
		}
		leads = append(leads, l)
	}
	if len(fam.olds) <= few {
		return fam.olds, nil
	}
	add := func(some []*object) {
		if len(some) <= few {
			olds = append(olds, some...)
		}
	}
	for _, l := range leads {
		add(l.olds)
	}
	if len(olds) == 0 {
		isSetting := func(l lead) bool { return fam.role(l.path) < catalog.Place }
		add(fam.withAll(slices.DeleteFunc(slices.Clone(leads), isSetting)))
		if crowd = fam.withAll(leads); len(crowd) <= few {
			olds, crowd = append(olds, crowd...), nil
		}
	}
	for _, u := range p.uses[n.number][:min(len(p.uses[n.number]), few)] {
		add(u.olds)
	}
	if !p.waitsForParent(fam, n) {
		for _, s := range p.layout.seats(n) {
			add(fam.seated(s))
		}
	}
	slices.SortFunc(olds, func(a, b *object) int { return a.number - b.number })
	return slices.Compact(olds), crowd
}

// waitsForParent reports whether n's identity refers to a new object that has no pair yet.
func (p *pairing) waitsForParent(fam *family, n *object) bool {
	return slices.ContainsFunc(n.fields, func(f field) bool {
		return len(f.formulas) == 1 && f.formulas[0].whole() && fam.role(f.path) >= catalog.Place &&
			f.formulas[0].refs[0].isNew() && p.ofNew[f.formulas[0].refs[0].target.number] == nil
	})
}

// leads yields the values that n would have if the pairs so far were moved, each with the old objects that have it.
// Its names come first, and in a small family they are all that is needed.
func (p *pairing) leads(fam *family, n *object) iter.Seq[lead] {
	return func(yield func(lead) bool) {
		for _, names := range []bool{true, false} {
			for _, f := range n.fields {
				if !f.isSet() || names != (fam.role(f.path) == catalog.Name) || !names && len(fam.olds) <= few {
					continue
				}
				for _, v := range f.values {
					comparable := !f.written && !slices.Contains(n.Source.Placeholders, v.Text()) && !(p.apart && v.Sealed())
					if text := v.Canon(); comparable && !yield(lead{f.path, text, fam.having(f.path, text)}) {
						return
					}
				}
				for _, formula := range f.formulas {
					// A stored reference may be another name of its object, so finding nothing rules nothing out.
					if l := p.leadOf(fam, f.path, formula); len(l.olds) > 0 && !yield(l) {
						return
					}
				}
			}
		}
	}
}

// leadOf returns the old objects that may hold what a formula gives: those with the value of one of its references that
// is settled, or else with the text that it starts with.
func (p *pairing) leadOf(fam *family, path string, f *formula) lead {
	l := lead{path: path}
	if len(fam.olds) <= few {
		return l
	}
	take := func(o *object) {
		if o.number >= 0 && o.Addr.Type == fam.name && !slices.Contains(l.olds[max(0, len(l.olds)-1):], o) {
			l.olds = append(l.olds, o)
		}
	}
	for _, r := range f.refs {
		if !r.isNew() || p.ofNew[r.target.number] == nil || f.choice && len(f.refs) > 1 {
			continue
		}
		l.text = strings.Join(canons(p.ofNew[r.target.number].old.at(r.path)), "")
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
	if f.text != nil && f.text[0] != "" {
		if bearers := p.bearers(fam, path, f.text[0]); len(bearers) <= few {
			for _, b := range bearers {
				take(b.object)
			}
		}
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
	var question strings.Builder
	for _, l := range leads {
		question.WriteString(l.path + "\x00" + l.text + "\x00")
	}
	return memo(&fam.crowds, question.String(), func() []*object {
		shortest := slices.MinFunc(leads, func(a, b lead) int { return len(a.olds) - len(b.olds) })
		return slices.DeleteFunc(slices.Clone(shortest.olds), func(o *object) bool {
			return slices.ContainsFunc(leads, func(l lead) bool {
				_, found := slices.BinarySearchFunc(l.olds, o, func(a, b *object) int { return a.Addr.Compare(b.Addr) })
				return !found
			})
		})
	})
}
