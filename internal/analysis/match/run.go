package match

import (
	"context"
	"slices"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
)

// A matcher is the working state of one request.
type matcher struct {
	Request
	olds       []*old   // by address
	fresh      []*fresh // by address
	changing   []*fresh // the survivors and outputs that change
	news       map[addr.Instance]*fresh
	families   map[string]*family
	banned     map[couple]bool
	mocks      map[string]bool
	flat       flattener
	leadList   []lead
	lastModule shift[addr.Module]

	structure *structure
	scopes    *scopes
	outline   *outline
	tagEdits  map[edit]bool
	retitling map[shift[addr.Module]]bool
	// final is set once no more pairs will be made, so nothing is hoped for.
	final bool
	// hasty limits pairing to what needs neither hope nor structure.
	hasty bool

	stale    []*fresh
	unlearnt []*fresh // paired since structure last looked
	paired   int
	reranked []*old
	queues   [stages][]*fresh

	// Answers that are kept. hoped holds for one round.
	hoped        map[hope]bool
	arguments    map[addr.Resource][]string
	oldArguments map[*config.Resource][]string
	mentioned    map[string][]string
	owners       map[string]*old
	survivors    map[string]bool
	holders      map[string][]holder
	needing      map[addr.Resource][]*old
	peers        map[addr.Resource][]*peer
}

// Run pairs the objects of a request. If ctx ends first, the result is empty.
//
// Pairs are made surest first. Each may settle the references and consumers
// of others, so only those are compared again, until nothing changes.
func Run(ctx context.Context, req Request) Result {
	m := newMatcher(req)
	m.takeVerdicts()
	// The first look takes the sure and cheap pairs, parents before children.
	// A pair can also help in ways that nothing watches, such as by showing a
	// tag edit to be routine, so what the second look leaves gets a third.
	for look := range 3 {
		m.hasty = look == 0
		m.markStale(m.fresh...)
		for m.round() {
			if ctx.Err() != nil {
				return Result{}
			}
		}
	}
	groups := m.groups()
	m.dropUnfounded()
	return m.result(groups)
}

// Pairs are made in stages. Evidence in hand goes before evidence hoped for,
// and anything that singles an object out goes before mere equality.
const (
	stageIdentity = iota
	stageSingledOut
	stageHoped
	stageEqual
	stageStructure
	stageEqualHoped
	stages
)

// round makes every pair of the earliest stage that has any to make.
func (m *matcher) round() bool {
	m.refresh()
	for stage := range m.queues {
		queue := m.queues[stage]
		if len(queue) == 0 || m.hasty && stage >= stageHoped {
			continue
		}
		m.queues[stage] = nil
		slices.SortFunc(queue, func(a, b *fresh) int { return a.order - b.order })
		for _, n := range slices.Compact(queue) {
			if n.mate != nil || n.stale {
				continue
			}
			if e, due := m.choose(n); e != nil && due <= stage {
				m.pair(e)
			} else if e != nil {
				m.queues[due] = append(m.queues[due], n)
			}
		}
		return true
	}
	return false
}

// refresh compares again what the last pairs may have changed, and queues
// every configuration that could now be paired.
func (m *matcher) refresh() {
	if !m.hasty && len(m.stale)+len(m.unlearnt) > 0 && m.paired < min(len(m.olds), len(m.fresh)) {
		m.structure.learn(m.unlearnt)
		m.unlearnt = nil
	}
	look := m.stale
	m.stale, m.hoped = nil, map[hope]bool{}
	slices.SortFunc(look, func(a, b *fresh) int { return a.order - b.order })
	for _, n := range look {
		n.stale = false
		m.dropEdges(n)
		if n.mate != nil || m.hasty && m.waits(n) {
			continue
		}
		consumers := m.testimonyOf(n)
		for _, o := range m.candidates(n, consumers) {
			if o.mate != nil || m.banned[couple{o, n}] {
				continue
			}
			if e := m.judge(o, n, consumers); e.contends() {
				kept := new(edge)
				*kept = e
				n.edges, o.edges = append(n.edges, kept), append(o.edges, kept)
				m.rerank(o)
			}
		}
	}
	for _, o := range m.reranked {
		o.edges = slices.DeleteFunc(o.edges, func(e *edge) bool { return e.dropped })
		o.reranked = false
		if o.mate == nil {
			o.best = [2]*edge{best(o.edges, false), best(o.edges, true)}
			for _, e := range o.best {
				if e != nil {
					look = append(look, e.new)
				}
			}
		}
	}
	m.reranked = nil
	for _, n := range look {
		if e, stage := m.choose(n); e != nil {
			m.queues[stage] = append(m.queues[stage], n)
		}
	}
}

// waits reports whether n refers to a candidate that has no pair yet.
func (m *matcher) waits(n *fresh) bool {
	for target := range n.targets {
		if target.mate == nil {
			return true
		}
	}
	return false
}

// best returns the edge that outranks all the others, or nil on a tie.
func best(edges []*edge, withStructure bool) *edge {
	var top *edge
	rank := -1
	for _, e := range edges {
		if e.dropped || e.old.mate != nil {
			continue
		}
		if r := e.rank(withStructure); r > rank {
			top, rank = e, r
		} else if r == rank {
			top = nil
		}
	}
	return top
}

// choose returns n's pair, if each side is clearly the other's best, and the
// stage in which it may be made.
func (m *matcher) choose(n *fresh) (*edge, int) {
	for i, withStructure := range []bool{false, true} {
		e := best(n.edges, withStructure)
		if e == nil || e.old.best[i] != e || e.ground == groundless {
			continue
		}
		crowded := n.crowd != nil && e.support == nil
		switch {
		case crowded && e.fit < aligned:
			continue
		case e.ground == byValues && e.awaiting:
			return e, stageEqualHoped
		case withStructure || crowded || e.ground == byPlace:
			return e, stageStructure
		case e.ground == byValues:
			return e, stageEqual
		case e.awaiting:
			return e, stageHoped
		case e.ground == byIdentity:
			return e, stageIdentity
		}
		return e, stageSingledOut
	}
	return nil, 0
}

// pair makes a pair, and marks whatever it bears on.
func (m *matcher) pair(e *edge) {
	o, n := e.old, e.new
	o.mate, n.mate, n.settled = n, o, e
	m.paired++
	m.dropEdges(n)
	for _, rival := range o.edges {
		m.markStale(rival.new)
	}
	m.markStale(o.dependents...)
	o.edges, o.dependents = nil, nil
	for _, u := range n.uses {
		m.markStale(u.by)
	}
	for target := range n.targets {
		m.markStale(target)
	}
	m.unlearnt = append(m.unlearnt, n)
	if e.ground == byIdentity && e.edits > 0 {
		m.learnTagEdits(e)
	}
}

func (m *matcher) dropEdges(n *fresh) {
	for _, e := range n.edges {
		e.dropped = true
		m.rerank(e.old)
	}
	n.edges = nil
}

func (m *matcher) rerank(o *old) {
	if !o.reranked {
		o.reranked = true
		m.reranked = append(m.reranked, o)
	}
}

func (m *matcher) markStale(news ...*fresh) {
	for _, n := range news {
		if n.family != nil && n.mate == nil && !n.stale {
			n.stale = true
			m.stale = append(m.stale, n)
		}
	}
}

// watch has n compared again when o is paired.
func (m *matcher) watch(o *old, n *fresh) {
	if last := len(o.dependents) - 1; last < 0 || o.dependents[last] != n {
		o.dependents = append(o.dependents, n)
	}
}

// dropUnfounded undoes each pair that leaned on another which was never made,
// and then those that leaned on it.
func (m *matcher) dropUnfounded() {
	m.final = true
	var check []*fresh
	for _, n := range m.fresh {
		if e := n.settled; e != nil && (e.awaiting || e.unverified || m.hollow(e)) {
			check = append(check, n)
		}
	}
	for ; len(check) > 0; check = check[1:] {
		n := check[0]
		if n.mate == nil || n.stated {
			continue
		}
		e := m.weigh(n.mate, n, 0)
		e.fit, e.support = n.settled.fit, m.testimonyOf(n).support[n.mate]
		if e.possible() {
			e.ground = m.groundOf(&e, e.support != nil)
		}
		if e.ground != groundless && !m.hollow(n.settled) {
			n.settled = &e
			continue
		}
		n.mate.mate, n.mate, n.settled = nil, nil, nil
		for _, u := range n.uses {
			if u.by.family != nil {
				check = append(check, u.by)
			}
		}
		check = slices.AppendSeq(check, n.targets)
	}
}
