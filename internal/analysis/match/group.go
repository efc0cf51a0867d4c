package match

import (
	"slices"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
)

// groups returns the sets of unpaired objects that rivals hold together.
func (m *matcher) groups() []Group {
	// Union-find over old objects, then new ones.
	parent := make([]int, len(m.olds)+len(m.fresh))
	for i := range parent {
		parent[i] = i
	}
	find := func(i int) int {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	join := func(o *old, n *fresh) { parent[find(len(m.olds)+n.order)] = find(o.order) }

	joined := map[**old]*old{} // a crowd, by its first slot, to a member of it
	for _, n := range m.fresh {
		if n.mate != nil {
			continue
		}
		for _, e := range n.edges {
			if e.old.mate == nil && (e.open() || e.unsure && e.named) {
				join(e.old, n)
			}
		}
		if n.crowd == nil {
			continue
		}
		member, seen := joined[&n.crowd[0]]
		if !seen {
			member = m.joinCrowd(n, join)
			joined[&n.crowd[0]] = member
		}
		if member != nil {
			join(member, n)
		}
	}

	byRoot := map[int]*Group{}
	var groups []*Group
	for _, o := range m.olds {
		root := find(o.order)
		if byRoot[root] == nil {
			byRoot[root] = &Group{}
			groups = append(groups, byRoot[root])
		}
		byRoot[root].Old = append(byRoot[root].Old, o.Change)
	}
	for _, n := range m.fresh {
		if g := byRoot[find(len(m.olds)+n.order)]; g != nil {
			g.New = append(g.New, n.Change)
		}
	}
	var list []Group
	for _, g := range groups {
		if len(g.New) > 0 && (len(g.Old)+len(g.New) > 2 || m.onlyInDoubt(g)) {
			g.Settle = m.settle(g)
			list = append(list, *g)
		}
	}
	return list
}

// onlyInDoubt reports whether a group of two lacks a comparison, rather than
// having failed one.
func (m *matcher) onlyInDoubt(g *Group) bool {
	return slices.ContainsFunc(m.news[g.New[0].Addr].edges, func(e *edge) bool { return e.old.Change == g.Old[0] && e.veto == noVeto })
}

// joinCrowd joins n to the unpaired objects of its crowd, and returns one of
// them, unless the first shows that what they share does not make them equal.
func (m *matcher) joinCrowd(n *fresh, join func(*old, *fresh)) *old {
	free := slices.DeleteFunc(slices.Clone(n.crowd), func(o *old) bool { return o.mate != nil })
	if len(free) == 0 {
		return nil
	}
	if e := m.judge(free[0], n, m.testimonyOf(n)); !e.open() {
		return nil
	}
	for _, o := range free {
		join(o, n)
	}
	return free[0]
}

// settle says what would tell the members of a group apart.
func (m *matcher) settle(g *Group) report.Text {
	n := m.news[g.New[0].Addr]
	for i := range n.fields {
		f := &n.fields[i]
		for _, formula := range f.formulas {
			if m.To.Head == nil && (!formula.exact || formula.choice) {
				return report.Say("The plan alone does not tell what %s refers to. Review it with its source, or state the pairs.", m.pathName(f))
			}
			for _, r := range formula.refs {
				if target := r.target; target != nil && target.mate == nil {
					return report.Say("%s refers to %s, which has no pair yet. State that pair, and these follow.", m.pathName(f), r.to)
				}
			}
		}
	}
	var ids []report.Text
	for _, c := range g.Old[:min(len(g.Old), 4)] {
		if id, ok := m.From.Judge.Name(c.Addr.Type, plan.PathOf("id"), c.Before().Attr("id")); ok && len(g.Old) > 1 {
			ids = append(ids, report.Say("%s is %s", c.Addr, id))
		}
	}
	text := report.Say("Their values are equal and no reference tells them apart. Find out which real object serves which purpose, and state the pairs.")
	if len(ids) > 0 {
		text = report.Say("%s %s.", text, report.List(ids, len(ids)))
	}
	return text
}
