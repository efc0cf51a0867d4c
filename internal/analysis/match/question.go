package match

import "slices"

// A question is a set of unpaired objects that candidates hold together.
type question struct {
	olds, news []*object
	first      *candidate // that of the first new object with the best evidence
}

// worthAsking reports whether the author should be asked about a candidate that did not become a pair: it has some
// evidence, or at least nothing known to differ.
func (c *candidate) worthAsking() bool {
	return !c.refused() && (len(c.evidence) > 0 ||
		c.find(func(r *remark, o outcome) bool { return o.differs() && c.sizeOf(r, o) > noEdit }) == nil)
}

// maxRounds is how many references away from a refused candidate a question is still withdrawn.
const maxRounds = 8

// questions groups the candidates that are worth asking about. One that needs another pair is worth it only while that
// other is, so it starts from all of them and withdraws until none is left to withdraw.
func (p *pairing) questions() []*question {
	var asked []*candidate
	crowds := map[*object][]*object{} // by the new object
	var free map[**object]*object     // the first unpaired member of each crowd
	isFree := func(o *object) bool { return p.ofOld[o.number] == nil }
	for _, n := range p.news {
		if p.ofNew[n.number] != nil {
			continue
		}
		olds, crowd := p.candidates(n)
		if len(crowd) > 0 {
			crowds[n] = crowd
			o := memo(&free, &crowd[0], func() *object { return firstOf(crowd, isFree) }) // it stands for all
			if o != nil && !slices.Contains(olds, o) {
				olds = append(slices.Clip(olds), o)
			}
		}
		for _, o := range olds {
			if isFree(o) && !p.ruledOut(o, n) && !p.compare(o, n).conflicts() {
				asked = append(asked, &candidate{comparison: p.compare(o, n)})
			}
		}
	}
	for round, before := 0, -1; round < maxRounds && len(asked) != before; round++ {
		p.undecided = &undecided{couples: map[couple]bool{}, olds: map[int]bool{}}
		for _, c := range asked {
			p.undecided.couples[coupleOf(c.old, c.new)], p.undecided.olds[c.old.number] = true, true
		}
		for i, c := range asked {
			asked[i] = p.see(c.comparison).weigh().vet()
		}
		before, asked = len(asked), slices.DeleteFunc(asked, func(c *candidate) bool { return !c.worthAsking() })
	}
	return p.group(asked, crowds)
}

// group joins the candidates that share an object. Where an object has a candidate with evidence, its candidates with
// none are left out, so that the question names the likely pair.
func (p *pairing) group(asked []*candidate, crowds map[*object][]*object) (questions []*question) {
	// A union-find over the old objects, followed by the new.
	parent, likely := make([]int, len(p.olds)+len(p.news)), make([]bool, len(p.olds)+len(p.news))
	for i := range parent {
		parent[i] = i
	}
	find := func(i int) int {
		for parent[i] != i {
			parent[i], i = parent[parent[i]], parent[parent[i]]
		}
		return i
	}
	for _, c := range asked {
		if len(c.evidence) > 0 {
			likely[c.old.number], likely[len(p.olds)+c.new.number] = true, true
		}
	}
	asked = slices.DeleteFunc(asked, func(c *candidate) bool {
		return len(c.evidence) == 0 && (likely[c.old.number] || likely[len(p.olds)+c.new.number])
	})
	joined := map[**object]bool{}
	for _, c := range asked {
		parent[find(len(p.olds)+c.new.number)] = find(c.old.number)
		if crowd := crowds[c.new]; crowd != nil && !joined[&crowd[0]] {
			joined[&crowd[0]] = true
			for _, o := range crowd {
				if p.ofOld[o.number] == nil {
					parent[find(o.number)] = find(c.old.number)
				}
			}
		}
	}
	byRoot := map[int]*question{}
	for _, c := range asked {
		q := memo(&byRoot, find(c.old.number), func() *question { return &question{first: c} })
		if len(q.news) == 0 || q.news[len(q.news)-1] != c.new {
			q.news = append(q.news, c.new)
		}
	}
	for _, o := range p.olds {
		if q := byRoot[find(o.number)]; q != nil {
			if q.olds = append(q.olds, o); len(q.olds) == 1 {
				questions = append(questions, q)
			}
		}
	}
	return questions
}
