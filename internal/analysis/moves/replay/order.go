package replay

import "slices"

// A Scheduler remembers what it found of the statements that it last saw, since the
// roots that share a module mostly have the same. It is not safe for concurrent use.
type Scheduler struct {
	statements []Statement
	last       *timetable
}

// A timetable is what follows from a list of statements, whatever the state.
type timetable struct {
	order     []int
	cycles    [][]int
	contested []bool // see [sharingEnds]
}

func (s *Scheduler) schedule(statements []Statement) *timetable {
	if s != nil && slices.Equal(s.statements, statements) {
		return s.last
	}
	t := &timetable{contested: sharingEnds(statements)}
	if t.order, t.cycles = schedule(statements); s != nil {
		s.statements, s.last = append(s.statements[:0], statements...), t
	}
	return t
}

// schedule orders statements so that each comes after those it waits for, and
// returns the groups that wait for one another.
func schedule(statements []Statement) (order []int, cycles [][]int) {
	waits := dependencies(statements)

	// Tarjan's algorithm finishes a component only after all that it reaches.
	const done = -1
	rank, low := make([]int, len(waits)), make([]int, len(waits))
	var stack []int
	var visit func(int)
	visit = func(i int) {
		bottom := len(stack)
		stack = append(stack, i)
		rank[i] = len(order) + len(stack)
		low[i] = rank[i]
		for _, j := range waits[i] {
			if rank[j] == 0 {
				visit(j)
			}
			if rank[j] != done {
				low[i] = min(low[i], low[j])
			}
		}
		if low[i] < rank[i] {
			return
		}
		component := stack[bottom:]
		for _, j := range component {
			rank[j] = done
		}
		if len(component) > 1 {
			cycles = append(cycles, slices.Clone(component))
		}
		order, stack = append(order, component...), stack[:bottom]
	}
	for i := range waits {
		if rank[i] == 0 {
			visit(i)
		}
	}
	return order, cycles
}

// dependencies lists, for each statement, those that must run first. A chain
// runs from its start. A move inside another's source runs before it, and a
// move inside another's target after it.
func dependencies(statements []Statement) [][]int {
	waits := make([][]int, len(statements))
	depth, rekeys := make([]int, len(statements)), make([]bool, len(statements))
	for i, s := range statements {
		depth[i] = s.In.Depth()
		rekeys[i] = s.From.IsModule() && !s.Whole() && s.From.Instance.Module.Block() == s.To.Instance.Module.Block()
	}
	wait := func(later, first int, nested bool) {
		// A module's own blocks lie inside both ends of a move that only
		// changes the key of its call. They go second.
		if later != first && (!nested || !rekeys[later] || depth[later] >= depth[first]) {
			waits[later] = append(waits[later], first)
		}
	}
	ends, room := newIndex(statements), make([]step, 0, usualSteps)
	for i, s := range statements {
		link := func(n *index, r relation, isSource bool) {
			if chained := isSource && r.same; chained || r.within {
				for _, j := range n.targets {
					wait(i, j, !chained)
				}
			}
			if r.within {
				for _, j := range n.sources {
					wait(j, i, true)
				}
			}
		}
		whole := s.Whole()
		ends.overlaps(pattern(room, s.In, s.From, whole), func(n *index, r relation) { link(n, r, true) })
		ends.overlaps(pattern(room, s.In, s.To, whole), func(n *index, r relation) { link(n, r, false) })
	}
	for _, w := range waits {
		slices.Sort(w) // the index is walked in map order
	}
	return waits
}
