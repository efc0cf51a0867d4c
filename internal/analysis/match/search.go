package match

import (
	"context"
	"slices"
)

// maxSweeps is how often the search looks again at all that is unpaired. Real changes need three sweeps at most.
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
			p.rows.evidences = rows[:quickRows]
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
