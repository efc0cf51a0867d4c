package diff

import (
	"slices"
	"strconv"
	"unicode"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/plan"
)

// elements compares two lists as sets, since a plan does not tell the two apart. Either may be null.
func (w *walker) elements(at place, before, after plan.Value) {
	m := matchElements(before, after)
	inner := at
	inner.spot = at.spot.Item()
	inner.depth++
	several := max(before.Len(), after.Len()) > 1
	var removed, added []plan.Value // those that are neither lists nor objects

	for i, old := range before.Items() {
		switch {
		case m.partnerOfOld[i] >= 0:
		case old.Kind() >= plan.List:
			w.oneSidedElement(inner, i, several, old, plan.Value{})
		default:
			removed = append(removed, old)
		}
	}
	for i, now := range after.Items() {
		switch partner := m.partnerOfNew[i]; {
		case partner >= 0 && same(before.Index(partner), now):
		case partner >= 0:
			w.compare(w.element(inner, i, several, before.Index(partner), now), before.Index(partner), now)
		case now.Kind() >= plan.List:
			w.oneSidedElement(inner, i, several, plan.Value{}, now)
		default:
			added = append(added, now)
		}
	}
	w.scalars(inner, removed, added)
	if m.reordered && w.orderMatters(at) {
		a := report.Attribute{Note: "reordered"}
		old, oldFits := w.inline(at, before, false)
		if now, nowFits := w.inline(at, after, true); oldFits && nowFits && len(removed)+len(added) == 0 {
			a.Before, a.After = old, now
		}
		w.add(at, a)
	}
}

// orderMatters is false for the lists of a policy document, which clouds return in any order. The elements of a set
// need no such care, since a plan prints them in an order that depends on their values alone.
func (w *walker) orderMatters(at place) bool {
	name := []rune(at.spot.Name())
	return !at.spot.InDocument() || len(name) == 0 || !unicode.IsUpper(name[0])
}

// oneSidedElement adds an element that only one side has.
func (w *walker) oneSidedElement(at place, index int, several bool, before, after plan.Value) {
	inline := w.element(at, index, several, before, after)
	labelled := inline
	if inline.label = at.label; before.Sensitive() || after.Sensitive() || at.depth > maxDepth {
		w.compare(inline, before, after)
	} else if !w.addInline(inline, before, after) {
		w.parts(labelled, before, after)
	}
}

func (w *walker) scalars(at place, removed, added []plan.Value) {
	if len(removed) == 1 && len(added) == 1 {
		w.compare(at, removed[0], added[0])
		return
	}
	successor := w.firstHidden(at, added)
	for _, old := range removed {
		if successor.Kind() == plan.Null {
			w.compare(at, old, plan.Value{})
		} else {
			shown, _ := w.judge.Edit(at.spot, old, successor)
			w.add(at, report.Attribute{Before: literal(old, shown)})
		}
	}
	for _, now := range added {
		w.compare(at, plan.Value{}, now)
	}
}

// firstHidden returns the first of the values that may not be shown, or null. Any old value may be its predecessor.
func (w *walker) firstHidden(at place, values []plan.Value) plan.Value {
	if i := slices.IndexFunc(values, func(v plan.Value) bool { return !w.judge.Value(at.spot, v) }); i >= 0 {
		return values[i]
	}
	return plan.Value{}
}

// keyMembers tell an element from the others of its list, best first.
var keyMembers = []string{"name", "Name", "key", "Sid", "device_name", "path_pattern", "rule_no", "id"}

// portMembers say what a network rule is about, so they label even the only one of a list.
var portMembers = []string{"from_port", "destination_port_range", "port", "containerPort", "container_port"}

// labelMembers may stand for an element in a path.
var labelMembers = slices.Concat(keyMembers, portMembers, []string{"priority", "Effect", "role", "type", "kind"})

// maxLabel is the longest value that stands for an element in a path.
const maxLabel = 60

// element returns the place of one element. It is named by a member that both sides share, failing that by its index,
// and not at all if it is the only one, as most nested blocks are.
func (w *walker) element(at place, index int, several bool, before, after plan.Value) place {
	at.step(plan.IndexStep(index))
	object := after
	if after.Kind() == plan.Null {
		object = before
	}
	for _, name := range labelMembers {
		v := object.Attr(name)
		edited := before.Kind() != plan.Null && !same(before.Attr(name), v)
		telling := several || slices.Contains(portMembers, name) || object.Has("value")
		if v.Empty() || v.Text() == "" || len(v.Text()) > maxLabel || edited || !telling {
			continue
		}
		if spot := at.spot.Member(name).OnNewSide(after.Has(name)); w.judge.Key(spot) && w.judge.Value(spot, v) {
			at.label += "[" + name + "=" + literal(v, true) + "]"
			return at
		}
	}
	if several {
		at.label += "[" + strconv.Itoa(index) + "]"
	}
	return at
}

// A matching says which element of the old list became which of the new. An element without a partner has -1.
type matching struct {
	partnerOfOld, partnerOfNew []int
	reordered                  bool // elements that stay the same have changed places
}

func matchElements(before, after plan.Value) matching {
	m := matching{
		partnerOfOld: slices.Repeat([]int{-1}, before.Len()), partnerOfNew: slices.Repeat([]int{-1}, after.Len()),
	}
	switch {
	case before.Len() == 0 || after.Len() == 0:
		return m
	case before.Len() == 1 && after.Len() == 1 && keyOf(before.Index(0)) == keyOf(after.Index(0)),
		before.Len() == 1 && after.Len() == 1 && !after.Index(0).Has("value"):
		m.pair(0, 0)
		return m
	}
	m.pairBy(before, after, func(v plan.Value) string { return "=" + v.Canon() })
	last := -1
	for i, partner := range m.partnerOfNew {
		if partner >= 0 && plan.Identical(before.Index(partner), after.Index(i)) {
			m.reordered, last = m.reordered || partner < last, partner
		}
	}
	m.pairBy(before, after, keyOf)
	m.pairAlike(before, after)
	return m
}

func (m *matching) pair(old, now int) { m.partnerOfOld[old], m.partnerOfNew[now] = now, old }

// keyOf returns what an element is called, or "".
func keyOf(v plan.Value) string {
	for _, name := range keyMembers {
		if text := v.Attr(name).Text(); text != "" {
			return name + "=" + text
		}
	}
	return ""
}

// pairBy pairs, in order, the free elements that have the same key. An empty key pairs nothing.
func (m *matching) pairBy(before, after plan.Value, key func(plan.Value) string) {
	olds := map[string][]int{}
	for _, i := range free(m.partnerOfOld) {
		k := key(before.Index(i))
		olds[k] = append(olds[k], i)
	}
	delete(olds, "")
	for _, i := range free(m.partnerOfNew) {
		if k := key(after.Index(i)); len(olds[k]) > 0 {
			m.pair(olds[k][0], i)
			olds[k] = olds[k][1:]
		}
	}
}

func free(partners []int) []int {
	var indexes []int
	for i, partner := range partners {
		if partner < 0 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// maxAlike bounds the elements that are compared all with all. More are listed as removed and added.
const maxAlike = 32

// pairAlike pairs the free objects that agree in most of their members, the most alike first.
func (m *matching) pairAlike(before, after plan.Value) {
	olds, news := free(m.partnerOfOld), free(m.partnerOfNew)
	if len(olds)*len(news) > maxAlike*maxAlike {
		return
	}
	type candidate struct{ old, now, lead int }
	var candidates []candidate
	for _, old := range olds {
		for _, now := range news {
			if lead := likeness(before.Index(old), after.Index(now)); lead > 0 {
				candidates = append(candidates, candidate{old, now, lead})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return b.lead - a.lead })
	for _, c := range candidates {
		if m.partnerOfOld[c.old] < 0 && m.partnerOfNew[c.now] < 0 {
			m.pair(c.old, c.now)
		}
	}
}

// likeness is the number of set members in which two objects agree, less those in which they differ.
func likeness(before, after plan.Value) int {
	lead := 0
	for name := range namesOf(before, after) {
		switch old, now := before.Attr(name), after.Attr(name); {
		case old.Empty() && now.Empty() || now.Kind() == plan.Unknown:
		case plan.Equal(old, now):
			lead++
		default:
			lead--
		}
	}
	return lead
}
