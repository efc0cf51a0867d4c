package match

import (
	"context"
	"slices"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/catalog"
)

// A pairing is the pairs made so far, and what follows from them.
type pairing struct {
	*index
	rows         table
	ofOld, ofNew []*candidate // the pair of each object, or nil
	// uses lists, for each new object, the references to it from objects whose past is known: kept and paired ones.
	uses            [][]*use
	keptComparisons map[*object]*comparison
	layout          *layout
	movedNames      map[string]bool // the names of the paired objects
	// barred holds the pairs that an earlier attempt had to withdraw, and with nil those that a person forbids.
	barred map[couple]*candidate
	// undecided is what may yet be paired. While the search goes on it is nil, and anything may.
	undecided *undecided
	left      *remainder // see [pairing.remainder]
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

// pastOf compares a kept or paired object with what it was. It returns nil for any other.
func (p *pairing) pastOf(n *object) *comparison {
	if n.number >= 0 && p.ofNew[n.number] != nil {
		return p.ofNew[n.number].comparison
	}
	return p.keptComparisons[n]
}

func (p *pairing) ruledOut(o, n *object) bool {
	withdrawn, barred := p.barred[coupleOf(o, n)]
	return barred && withdrawn == nil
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
		case p.barred[pair] == nil && !p.ruledOut(o, l.to) && !p.compare(o, l.to).conflicts():
			return pending
		}
	}
	return changed
}

// conflicts reports whether the identities differ, whichever other pairs are made.
func (c *comparison) conflicts() bool {
	return slices.ContainsFunc(c.remarks, func(r remark) bool { return conflicts(&r, r.outcome) })
}

// maxAttempts is how often the search starts again.
const maxAttempts = 8

// decide makes the pairs.
//
// A pair may be made while one of its links is pending, as a bucket is known by the stem of its name before its random
// suffix is known by the bucket. So once the search ends, each pair is judged again with nothing pending. Those that
// fail are barred, and the search starts again without them and without all that rested on them.
func decide(ctx context.Context, x *index, verdicts Verdicts, rows table) *pairing {
	barred, stated, kept := map[couple]*candidate{}, x.named(verdicts.Pairs), map[*object]*comparison{}
	for _, pair := range x.named(verdicts.Unpairs) {
		barred[coupleOf(pair.old, pair.new)] = nil
	}
	for _, k := range x.kept {
		kept[k] = x.compareObjects(k.was, k, newFamily(k.Addr.Type))
	}
	for attempt := 1; ; attempt++ {
		p := &pairing{
			index: x, rows: rows, ofOld: make([]*candidate, len(x.olds)), ofNew: make([]*candidate, len(x.news)),
			uses: make([][]*use, len(x.news)), keptComparisons: kept, layout: newLayout(), movedNames: map[string]bool{},
			barred: barred,
		}
		if attempt == maxAttempts {
			// The last attempt takes only identities and waits for nothing, so none of its pairs can fail.
			p.undecided, p.rows.evidences = &undecided{}, []*evidence{sameIdentity, sameName}
		}
		for _, k := range x.kept {
			p.addUses(kept[k])
		}
		for _, pair := range stated {
			if p.ofOld[pair.old.number] == nil && p.ofNew[pair.new.number] == nil {
				p.add(&candidate{comparison: pair})
			}
		}
		p.search(ctx)
		if p.undecided = (&undecided{}); attempt == maxAttempts || ctx.Err() != nil || p.confirm() {
			return p
		}
	}
}

// named compares the objects that a person's pairs name, unless their types are unrelated. An old object may go by
// its address before or after a move.
func (x *index) named(renames []report.Rename) (found []*comparison) {
	for _, r := range renames {
		n := x.after[r.To]
		if n == nil || n.number < 0 {
			continue
		}
		from := func(o *object) bool { return o.Addr == r.From || o.Declared == r.From }
		o := firstOf(x.familyOf(n).olds, from)
		if _, succeeds := catalog.Succeeds(r.From.Type, r.To.Type); o == nil && succeeds {
			o = firstOf(x.olds, from)
		}
		if o != nil {
			found = append(found, x.compare(o, n))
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
		if pair == nil || pair.stated() ||
			pair.isNamed() && !slices.Contains(pair.outcomes, pending) {
			continue
		}
		// The evidence stays what it was when the pair was made: what has been paired since may rest on this pair.
		c := p.see(pair.comparison)
		if c.evidence = pair.evidence; c.vet().veto != nil {
			p.barred[coupleOf(pair.old, pair.new)], confirmed = c, false
		}
	}
	return confirmed
}

// add makes a pair.
func (p *pairing) add(c *candidate) {
	p.ofOld[c.old.number], p.ofNew[c.new.number] = c, c
	p.addUses(c.comparison)
	if c.old.Addr != c.new.Addr && !p.Apart {
		p.layout.learn(p.index, c.old, c.new)
	}
	for _, r := range c.remarks {
		if r.role == catalog.Name && r.outcome == same && r.old != nil && !r.isReference() {
			p.movedNames[r.old.values[0].Canon()] = true
		}
	}
	if email := c.new.values.Attr("email"); email.Known() && !email.Empty() { // others name an account by it
		p.movedNames[email.Canon()] = true
	}
}

func (p *pairing) addUses(c *comparison) {
	for _, r := range c.remarks {
		for _, l := range r.links {
			p.uses[l.to.number] = append(p.uses[l.to.number], &use{l, c.new, r.new})
		}
	}
}

// maxSweeps is how often the search looks again at all that is unpaired.
const maxSweeps = 16

// quickRows is how many rows of evidence the first sweep tries.
const quickRows = 4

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
	rows := p.rows.evidences
	for sweep, progress := 0, true; progress && sweep < maxSweeps; sweep++ {
		// The first sweep tries only the rows that settle most objects, which spares it the cost of the others.
		if p.rows.evidences, progress = rows, sweep == 0; sweep == 0 {
			p.rows.evidences = rows[:min(len(rows), quickRows)]
		}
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
		if n.number >= 0 && s.ofNew[n.number] == nil && !s.isStale[n.number] {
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
			if s.ofOld[o.number] != nil || s.ruledOut(o, n) {
				continue
			}
			// All of a crowd have the same values, so only a consumer or an address can single one out.
			c := s.see(s.compare(o, n)).weigh()
			singledOut := crowd == nil || c.rests(samePlaceInConsumer, movesWithNeighbours, keepsItsLabel)
			if len(c.evidence) > 0 && singledOut && !c.vet().refused() {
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
	best := slices.MaxFunc(s.contenders[n.number], func(a, b *candidate) int { return a.rank() - b.rank() })
	rivals := func(c *candidate) bool {
		return c != best && (c.new == n || c.old.number == best.old.number) && c.rank() >= best.rank()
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
