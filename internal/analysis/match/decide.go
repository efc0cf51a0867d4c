package match

import (
	"cmp"
	"context"
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
)

// A pairing is the pairs made so far, and what follows from them.
type pairing struct {
	*index
	rows         table
	ofOld, ofNew []*candidate // the pair of each object, or nil
	// uses lists, for each new object, the references to it from objects whose past is known: kept and paired ones.
	uses            [][]use
	keptComparisons map[*object]*comparison
	layout          *layout
	movedNames      map[string]bool // the names of the paired objects
	barred          map[couple]bool
	// undecided is what may yet be paired. While the search goes on it is nil, and anything may.
	undecided *undecided
}

type undecided struct {
	couples map[couple]bool
	olds    map[int]bool
}

// A use is a link of a kept or paired object.
type use struct {
	link
	by    *object
	field *field
}

// from reports whether the old value may have come from o.
func (l link) from(o *object) bool {
	return slices.ContainsFunc(l.olds, func(old *object) bool { return old.number == o.number })
}

// outcomeOf returns the outcome of a remark, now that its links hold, are pending or are broken.
func (p *pairing) outcomeOf(r *remark) outcome {
	result := r.outcome
	for _, l := range r.links {
		if followed := p.follow(l); followed != same {
			result = max(result, followed)
		}
	}
	return result
}

// follow says whether a link holds, is pending or is broken.
func (p *pairing) follow(l link) outcome {
	if pair := p.ofNew[l.to.number]; pair != nil {
		if l.from(pair.old) {
			return same
		}
		return changed
	}
	for _, o := range l.olds {
		switch pair := coupleOf(o, l.to); {
		case p.ofOld[o.number] != nil:
		case p.undecided != nil:
			if p.undecided.couples[pair] {
				return pending
			}
		case !p.barred[pair] && !p.compare(o, l.to).conflicts():
			return pending
		}
	}
	return changed
}

// conflicts reports whether the identities differ, whichever other pairs are made.
func (c *comparison) conflicts() bool {
	return slices.ContainsFunc(c.remarks, func(r remark) bool { return conflicts(&r, r.outcome) })
}

// maxAttempts is how often the search starts again. Real changes need two attempts at most.
const maxAttempts = 8

// decide makes the pairs.
//
// A pair may be made while one of its links is pending, as a bucket is known by the stem of its name before its random
// suffix is known by the bucket. So once the search ends, each pair is judged again with nothing pending. Those that
// fail are barred, and the search starts again without them and without all that rested on them.
func decide(ctx context.Context, x *index, rows table) *pairing {
	barred, kept := map[couple]bool{}, map[*object]*comparison{}
	for _, pair := range x.numbered(x.ruledOut) {
		barred[coupleOf(pair.old, pair.new)] = true
	}
	for _, k := range x.kept {
		if k.fields != nil {
			kept[k] = x.compareObjects(k.was, k, newFamily(k.Addr.Type))
		}
	}
	for attempt := 1; ; attempt++ {
		p := &pairing{
			index: x, rows: rows, ofOld: make([]*candidate, len(x.olds)), ofNew: make([]*candidate, len(x.news)),
			uses: make([][]use, len(x.news)), keptComparisons: kept, layout: newLayout(), movedNames: map[string]bool{},
			barred: barred,
		}
		if attempt == maxAttempts {
			p.undecided = &undecided{} // the last attempt waits for nothing, so none of its pairs can fail
		}
		for _, k := range x.kept {
			p.addUses(kept[k])
		}
		for _, pair := range x.numbered(x.stated) {
			if p.ofOld[pair.old.number] == nil && p.ofNew[pair.new.number] == nil {
				p.add(&candidate{comparison: x.compare(pair.old, pair.new)})
			}
		}
		p.search(ctx)
		if p.undecided = (&undecided{}); attempt == maxAttempts || ctx.Err() != nil || p.confirm() {
			return p
		}
	}
}

// numbered finds the described objects of a person's pairs. It leaves out a pair of unrelated types.
func (x *index) numbered(pairs []objectPair) (found []*comparison) {
	for _, pair := range pairs {
		n := x.after[pair.new.Addr]
		search := func(olds []*object) *object {
			i, _ := slices.BinarySearchFunc(olds, pair.old.Addr, func(o *object, at addr.Instance) int { return o.Addr.Compare(at) })
			return firstOf(olds[i:min(i+2, len(olds))], func(o *object) bool { return o.Object == pair.old })
		}
		if _, succeeds := catalog.Succeeds(pair.old.Addr.Type, n.Addr.Type); succeeds || pair.old.Addr.Type == n.Addr.Type {
			found = append(found, &comparison{old: cmp.Or(search(x.familyOf(n).olds), search(x.olds[:len(x.old)])), new: n})
		}
	}
	return found
}

// stated reports whether a person made a pair. Such a pair was never judged.
func (c *candidate) stated() bool { return c.pairing == nil }

// confirm judges each pair again, bars those that are no longer sure, and reports whether there were none.
func (p *pairing) confirm() bool {
	confirmed := true
	for _, pair := range p.ofNew {
		if pair == nil || pair.stated() || pair.firm() && !slices.Contains(pair.outcomes, pending) {
			continue
		}
		// The evidence stays what it was when the pair was made: what has been paired since may rest on this pair.
		c := p.judge(pair.comparison)
		c.evidence = pair.evidence
		if slices.ContainsFunc(p.rows.vetoes, func(v *veto) bool { return v.applies(c) }) {
			p.barred[coupleOf(pair.old, pair.new)], confirmed = true, false
		}
	}
	return confirmed
}

// add makes a pair.
func (p *pairing) add(c *candidate) {
	p.ofOld[c.old.number], p.ofNew[c.new.number] = c, c
	p.addUses(c.comparison)
	if c.old.Addr != c.new.Addr && !p.apart {
		p.layout.learn(p.index, c.old, c.new)
	}
	for _, r := range c.remarks {
		if r.role == catalog.Name && r.outcome == same && r.old != nil && !r.isReference() {
			p.movedNames[r.old.values[0].Canon()] = true
		}
	}
}

func (p *pairing) addUses(c *comparison) {
	if c == nil {
		return
	}
	for _, r := range c.remarks {
		for _, l := range r.links {
			p.uses[l.to.number] = append(p.uses[l.to.number], use{l, c.new, r.new})
		}
	}
}

// maxSweeps is how often the search looks again at all that is unpaired. Real changes need three sweeps at most.
const maxSweeps = 16

// A search is the working state of one attempt.
type search struct {
	*pairing
	// contenders holds, for each new object, its candidates that have evidence and are not refused.
	contenders [][]*candidate
	suitors    [][]*object // for each old object, the new ones that have had it as a contender
	stale      []*object   // the new objects to judge again
	isStale    []bool
	queues     [][]*object // the new objects that could be paired, by their best row of evidence
}

// search makes every pair that is sure and has no rival, always going on with the surest evidence there is.
//
// A new pair is followed at once to the objects that it refers to, that refer to it, or that it has freed of a rival.
// What it shows of addresses reaches the rest in the next sweep.
func (p *pairing) search(ctx context.Context) {
	s := &search{
		pairing: p, contenders: make([][]*candidate, len(p.news)), suitors: make([][]*object, len(p.olds)),
		isStale: make([]bool, len(p.news)), queues: make([][]*object, len(p.rows.evidences)),
	}
	for sweep, progress := 0, true; progress && sweep < maxSweeps; sweep++ {
		progress = false
		s.markStale(p.news...)
		for ctx.Err() == nil {
			s.refresh()
			row := slices.IndexFunc(s.queues, func(queue []*object) bool { return len(queue) > 0 })
			if row < 0 {
				break
			}
			queue := s.queues[row]
			s.queues[row] = nil
			for _, n := range queue {
				if c := s.choice(n); c != nil && c.evidence[0] == p.rows.evidences[row] {
					s.pair(c)
					progress = true
				}
			}
		}
	}
}

func (s *search) markStale(news ...*object) {
	for _, n := range news {
		if s.ofNew[n.number] == nil && !s.isStale[n.number] {
			s.stale, s.isStale[n.number] = append(s.stale, n), true
		}
	}
}

// refresh judges the stale objects again, and queues those that have a sure candidate.
func (s *search) refresh() {
	for _, n := range s.stale {
		s.isStale[n.number], s.contenders[n.number] = false, nil
		if s.ofNew[n.number] != nil {
			continue
		}
		olds, crowd := s.candidates(n)
		for _, o := range olds {
			if s.ofOld[o.number] != nil || s.barred[coupleOf(o, n)] {
				continue
			}
			c := s.judge(s.compare(o, n))
			// All of a crowd have the same values, so only a consumer or an address can single one out.
			if len(c.evidence) > 0 && !c.refused() && (crowd == nil || c.rests(samePlaceInConsumer, movesWithNeighbours, keepsItsLabel)) {
				s.contenders[n.number], s.suitors[o.number] = append(s.contenders[n.number], c), append(s.suitors[o.number], n)
				if c.sure() {
					row := slices.Index(s.rows.evidences, c.evidence[0])
					s.queues[row] = append(s.queues[row], n)
				}
			}
		}
	}
	s.stale = s.stale[:0]
}

// choice returns n's sure candidate, if that outranks every other contender for either of its objects.
func (s *search) choice(n *object) *candidate {
	if s.ofNew[n.number] != nil || s.isStale[n.number] || len(s.contenders[n.number]) == 0 {
		return nil
	}
	best := slices.MaxFunc(s.contenders[n.number], func(a, b *candidate) int { return a.rank - b.rank })
	rivals := func(c *candidate) bool {
		return c != best && c.rank >= best.rank && (c.new == n || c.old.number == best.old.number)
	}
	if !best.sure() || slices.ContainsFunc(s.contenders[n.number], rivals) {
		return nil
	}
	for _, suitor := range s.suitors[best.old.number] {
		if s.ofNew[suitor.number] == nil && slices.ContainsFunc(s.contenders[suitor.number], rivals) {
			return nil
		}
	}
	return best
}

func (s *search) pair(c *candidate) {
	s.add(c)
	s.markStale(s.users[c.new.number]...)
	s.markStale(s.suitors[c.old.number]...)
	for _, r := range c.remarks {
		for _, l := range r.links {
			s.markStale(l.to)
		}
	}
}

// candidates returns the old objects worth comparing with n. Where too many are like it to compare one by one, it
// returns those apart, as a crowd.
func (p *pairing) candidates(n *object) (olds, crowd []*object) {
	fam := p.familyOf(n)
	if len(fam.olds) <= 1 {
		return fam.olds, nil
	}
	leads := p.leads(fam, n)
	for _, l := range leads {
		if fam.role(l.path) == catalog.Name && len(l.olds) <= few && (len(l.olds) > 0 || !fam.retyped) {
			return l.olds, nil // any other object has another identity
		}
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
		add(fam.withAll(slices.DeleteFunc(slices.Clone(leads), func(l lead) bool { return fam.role(l.path) < catalog.Place })))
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

// leads returns the values that n would have if the pairs so far were moved, each with the old objects that have it.
func (p *pairing) leads(fam *family, n *object) (leads []lead) {
	for i := range n.fields {
		f := &n.fields[i]
		for _, v := range f.values {
			if text := v.Canon(); !f.written && !slices.Contains(n.Source.Placeholders, text) && !(p.apart && v.Sealed()) {
				leads = append(leads, lead{f.path, text, fam.having(f.path, text)})
			}
		}
		for _, formula := range f.formulas {
			// A stored reference may be spelled as another name of its object, so finding nothing rules nothing out.
			if len(fam.olds) > few {
				if l := p.leadOf(fam, f.path, formula); len(l.olds) > 0 {
					leads = append(leads, l)
				}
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
		l.text = p.ofNew[r.target.number].old.Values.At(r.path).Canon()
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
