package fate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
	"github.com/planward/planward/internal/words"
)

// maxPartners is how many states are searched for the objects that leave one.
// It keeps the cost linear where hundreds of roots each destroy and create.
const maxPartners = 8

// A partnership is a state that loses objects, and one that may take them up.
type partnership struct {
	from, to *search
	// closeness is higher the more the two states' names have in common.
	// Environments often hold objects of equal names, and envs/prod/app
	// hands over to envs/prod/network before it does to envs/dev/network.
	closeness int
}

// findPartners returns the partnerships in tiers of equal closeness, the closest first.
func (d *diagnosis) findPartners(states []*search) [][]partnership {
	takers := map[string][]int{} // by clue
	for i, s := range states {
		for clue := range clues(s.arriving(), (*plan.Change).After) {
			takers[clue] = append(takers[clue], i)
		}
	}
	tiers := map[int][]partnership{}
	for _, from := range states {
		shared := map[*search]int{}
		var candidates []partnership
		given := clues(from.leaving(), (*plan.Change).Before)
		for _, pair := range d.verdicts.Pairs {
			if given[pair.From.String()] {
				given[pair.To.String()] = true
			}
		}
		for clue := range given {
			for _, i := range takers[clue] {
				if to := states[i]; mayTrade(from, to) {
					shared[to]++
				}
			}
		}
		for to := range shared {
			candidates = append(candidates, partnership{from, to, closeness(from, to)})
		}
		slices.SortFunc(candidates, func(a, b partnership) int {
			return cmp.Or(shared[b.to]-shared[a.to], b.closeness-a.closeness,
				strings.Compare(a.to.Root, b.to.Root), strings.Compare(a.to.Workspace, b.to.Workspace))
		})
		for _, p := range candidates[:min(len(candidates), maxPartners)] {
			tiers[p.closeness] = append(tiers[p.closeness], p)
		}
	}
	var sorted [][]partnership
	for _, closeness := range slices.Backward(slices.Sorted(maps.Keys(tiers))) {
		sorted = append(sorted, tiers[closeness])
	}
	return sorted
}

// clues returns the addresses of objects and the values that name or place
// them. Two states can only trade an object if they have some in common.
func clues(changes []*plan.Change, side func(*plan.Change) plan.Value) map[string]bool {
	found := map[string]bool{}
	for _, c := range changes {
		found[c.Addr.String()] = true
		for path, leaf := range side(c).Leaves() {
			attr := path.Unindexed()
			if !leaf.Empty() && leaf.Text() != "" &&
				(attr == "id" || catalog.RoleOf(c.Addr.Type, attr) != catalog.Setting) {
				// A provider may store a name as a path, or in another letter case.
				found[strings.ToLower(leaf.Text()[strings.LastIndexByte(leaf.Text(), '/')+1:])] = true
			}
		}
	}
	return found
}

// mayTrade rules out two states of one root, and states of different names.
func mayTrade(from, to *search) bool {
	return from.Root != to.Root && (from.Workspace == to.Workspace || from.Workspace == "" || to.Workspace == "")
}

// closeness counts the words that two states' names share.
func closeness(from, to *search) int {
	own, other := words.Of(from.String()), words.Of(to.String())
	return len(slices.DeleteFunc(own, func(word string) bool { return !slices.Contains(other, word) }))
}
