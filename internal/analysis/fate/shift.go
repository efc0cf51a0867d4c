package fate

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Shift is a counted resource or module call whose elements change places.
type Shift struct {
	Block addr.Endpoint // without its last key
	// Sources maps a new index to the old index of the same element. An
	// element that is new has none.
	Sources       map[int]int
	Before, After int            // the count
	Objects       []*plan.Change // those that suffer from it
	// Followers are the other blocks of its module that count the same list.
	Followers []*Shift

	in     *search
	series map[addr.Instance]series // by address within an element
}

// A series is one object of each element, by index.
type series map[int]*plan.Change

// findShifts looks for values that reappear at another index of their block.
func (d *diagnosis) findShifts(s *search) {
	var found, quiet []*Shift
	for _, shift := range countedBlocks(s) {
		if shift.trace() && shift.claim() {
			found = append(found, shift)
		} else {
			quiet = append(quiet, shift)
		}
	}
	leads := map[addr.Module][]*Shift{}
	lead := func(shift *Shift) *Shift {
		peers := leads[shift.Block.Holder()]
		if i := slices.IndexFunc(peers, shift.follows); i >= 0 {
			return peers[i]
		}
		return nil
	}
	for _, shift := range found {
		if first := lead(shift); first != nil {
			first.Followers = append(first.Followers, shift)
		} else {
			holder := shift.Block.Holder()
			leads[holder], d.Shifts = append(leads[holder], shift), append(d.Shifts, shift)
		}
	}
	// A block that differs only by references shows no values to trace, but
	// shifts with the list that it counts.
	for _, shift := range quiet {
		if first := lead(shift); first != nil {
			if shift.Sources = first.Sources; shift.claim() {
				first.Followers = append(first.Followers, shift)
			}
		}
	}
}

// Members returns sh and its followers.
func (sh *Shift) Members() []*Shift { return append([]*Shift{sh}, sh.Followers...) }

// Disturbed returns the objects that suffer from the shift, in all its members.
func (sh *Shift) Disturbed() []*plan.Change {
	var objects []*plan.Change
	for _, member := range sh.Members() {
		objects = append(objects, member.Objects...)
	}
	return objects
}

// countedBlocks returns the counted blocks in which some object is changed in
// place or replaced, outer ones first.
func countedBlocks(s *search) []*Shift {
	var shifts []*Shift
	byBlock := map[addr.Endpoint]*Shift{}
	types := map[string]bool{}
	var inModules bool
	for _, c := range s.Plan.Changes {
		if (c.Action == plan.Update || c.Action.Replaces()) && !s.taken[c] {
			eachIndex(c.Addr, func(block addr.Endpoint, _ int, _ addr.Instance) {
				types[c.Addr.Type], inModules = true, inModules || block.IsModule()
				if byBlock[block] == nil {
					byBlock[block] = &Shift{in: s, Block: block, series: map[addr.Instance]series{}}
					shifts = append(shifts, byBlock[block])
				}
			})
		}
	}
	for _, c := range s.Plan.Changes {
		if !inModules && !types[c.Addr.Type] || c.Addr.Mode != addr.Managed || c.Deposed != "" {
			continue
		}
		eachIndex(c.Addr, func(block addr.Endpoint, index int, within addr.Instance) {
			if shift := byBlock[block]; shift != nil {
				shift.add(c, index, within)
			}
		})
	}
	return shifts
}

// eachIndex visits every count index in an address, with the block that it
// indexes and the rest of the address.
func eachIndex(at addr.Instance, visit func(block addr.Endpoint, index int, within addr.Instance)) {
	calls := at.Module.Calls()
	for i, call := range calls {
		if index, ok := call.Key.Index(); ok {
			within := at
			within.Module = addr.ModuleOf(calls[i+1:]...)
			visit(addr.ModuleEndpoint(addr.ModuleOf(calls[:i]...).Child(call.Name, addr.Key{})), index, within)
		}
	}
	if index, ok := at.Key.Index(); ok {
		visit(addr.Endpoint{Instance: at.Instance(addr.Key{})}, index, addr.Instance{})
	}
}

func existed(c *plan.Change) bool { return c.Action != plan.Create }
func remains(c *plan.Change) bool { return !c.Action.Vacates() }

func (sh *Shift) add(c *plan.Change, index int, within addr.Instance) {
	if sh.series[within] == nil {
		sh.series[within] = series{}
	}
	sh.series[within][index] = c
	if existed(c) {
		sh.Before = max(sh.Before, index+1)
	}
	if remains(c) {
		sh.After = max(sh.After, index+1)
	}
}

// trace works out where each element came from, and reports whether any moved.
func (sh *Shift) trace() bool {
	votes := map[[2]int]int{} // by new and old index
	var grave bool
	for _, objects := range sh.series {
		for to, from := range objects.origins(sh.in) {
			votes[[2]int{to, from}]++
			grave = grave || objects.grave(to, from)
		}
	}
	// Settings that trade places, such as two weights, are an ordinary edit.
	if len(votes) == 0 || !grave && sh.Before == sh.After {
		return false
	}
	sh.Sources = map[int]int{}
	used := map[int]bool{}
	for _, pair := range slices.SortedFunc(maps.Keys(votes), func(a, b [2]int) int {
		return cmp.Or(cmp.Compare(votes[b], votes[a]), slices.Compare(a[:], b[:]))
	}) {
		if _, known := sh.Sources[pair[0]]; !known && !used[pair[1]] {
			sh.Sources[pair[0]], used[pair[1]] = pair[1], true
		}
	}
	first := min(slices.Min(slices.Collect(maps.Keys(used))), slices.Min(slices.Collect(maps.Keys(sh.Sources))))
	for i := range min(sh.Before, sh.After) {
		// The place just before a removal is taken by the next element, so
		// one that is still free lies before the shift, or is untouched by it.
		if _, known := sh.Sources[i]; !known && !used[i] && (i < first || sh.untouched(i)) {
			sh.Sources[i] = i
		}
	}
	return true
}

func (sh *Shift) untouched(index int) bool {
	for _, objects := range sh.series {
		if c := objects[index]; c != nil && c.Action != plan.NoOp {
			return false
		}
	}
	return true
}

// origins maps each new index to the other old index whose values it takes.
// Only attributes that change somewhere count: those made from count.index
// stay with the index, and the rest are the same for all.
func (objects series) origins(s *search) map[int]int {
	paths := objects.varying()
	holders := map[[2]string][]int{} // by path and old value
	for index, c := range objects {
		for name, path := range paths {
			if v := c.Before().At(path); c.Action != plan.NoOp && !s.taken[c] && !v.Empty() {
				holders[[2]string{name, v.Canon()}] = append(holders[[2]string{name, v.Canon()}], index)
			}
		}
	}
	origins := map[int]int{}
	for to, c := range objects {
		if c.Action == plan.NoOp || !remains(c) || s.filled[c] {
			continue
		}
		var best, from int
		for name, path := range paths {
			v := c.After().At(path)
			if old := holders[[2]string{name, v.Canon()}]; len(old) == 1 && v.Known() {
				if score := agreement(objects[old[0]], c, paths); score > best || score == best && old[0] < from {
					best, from = score, old[0]
				}
			}
		}
		if best > 0 && from != to && (!existed(c) || best > agreement(c, c, paths)) {
			origins[to] = from
		}
	}
	return origins
}

// varying returns the attributes that the plan changes in any object, each
// down to its first list, whose order a provider may not keep.
func (objects series) varying() map[string]plan.Path {
	paths := map[string]plan.Path{}
	for _, c := range objects {
		if c.Action == plan.NoOp || !existed(c) || !remains(c) {
			continue
		}
		for _, path := range differences(c, c) {
			if i := slices.IndexFunc(path, func(s plan.Step) bool { _, listed := s.Index(); return listed }); i > 0 {
				path = path[:i]
			}
			if len(paths) < maxGuesses {
				paths[path.String()] = path
			}
		}
	}
	return paths
}

// agreement counts the attributes in which next has old's values. It is zero if
// they differ in identity, or in most attributes with no identity to go by.
func agreement(old, next *plan.Change, paths map[string]plan.Path) int {
	var same, different int
	var named bool
	for _, path := range paths {
		before, after := old.Before().At(path), next.After().At(path)
		isName := catalog.RoleOf(old.Addr.Type, path.Unindexed()) == catalog.Name
		switch {
		case !after.Known() || before.Empty() && after.Empty():
		case plan.Equal(before, after):
			same, named = same+1, named || isName
		case isName:
			return 0
		default:
			different++
		}
	}
	if same < different && !named {
		return 0
	}
	return same
}

// grave reports whether an element's change of place costs more than a setting.
func (objects series) grave(to, from int) bool {
	c := objects[to]
	return c.Action.Replaces() || objects[from].Action.Destroys() ||
		existed(c) && slices.ContainsFunc(differences(c, c), func(p plan.Path) bool {
			return catalog.RoleOf(c.Addr.Type, p.Unindexed()) != catalog.Setting
		})
}

// claim takes the objects at the indexes that the shift disturbs. It reports
// false if an outer block's shift has them all.
func (sh *Shift) claim() bool {
	for _, objects := range sh.series {
		for index, c := range objects {
			if from, known := sh.Sources[index]; c.Action != plan.NoOp && !sh.in.taken[c] && !sh.in.filled[c] &&
				(!known || from != index) {
				sh.Objects = append(sh.Objects, c)
			}
		}
	}
	slices.SortFunc(sh.Objects, func(a, b *plan.Change) int { return a.Addr.Compare(b.Addr) })
	if !slices.ContainsFunc(sh.Objects, func(c *plan.Change) bool { return existed(c) && remains(c) }) {
		sh.Objects = nil
	}
	for _, c := range sh.Objects {
		sh.in.taken[c], sh.in.filled[c] = true, true
	}
	return len(sh.Objects) > 0
}

// follows reports whether two blocks of one module count the same list.
func (sh *Shift) follows(lead *Shift) bool {
	if sh.Before != lead.Before || sh.After != lead.After ||
		sh.Sources != nil && !maps.Equal(sh.Sources, lead.Sources) {
		return false
	}
	if count := sh.count(); count != nil && config.SameExpr(count, lead.count()) {
		return true
	}
	for _, objects := range sh.series {
		for _, c := range objects {
			prior := sh.in.Plan.PriorAt(c.Addr)
			if prior != nil && !lead.Block.IsModule() &&
				slices.Contains(prior.DependsOn(), lead.Block.Instance.Block()) {
				return true
			}
		}
	}
	return false
}

func (sh *Shift) count() hclsyntax.Expression {
	return sh.in.Declaration(sh.Block).Expr("count")
}
