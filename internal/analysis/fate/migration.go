package fate

import (
	"cmp"
	"slices"

	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// addMigrations gathers the handovers that are not complete into migrations,
// has their blocks made, and gives each its causes.
func (set *Set) addMigrations(handovers []*moves.Handover) {
	var pending []*moves.Handover
	for _, h := range handovers {
		created := func(c *plan.Change) bool { return !isImported(c) }
		if h.Object.Action == plan.Forget && !slices.ContainsFunc(h.Heirs, created) {
			f := set.record(set.byState[h.From.State], h.Object) // both halves are written, so nothing is lost
			f.Outcome, f.Heir = HandedOver, Object{h.Heirs[0], h.To.State}
		} else {
			pending = append(pending, h)
		}
	}
	migrations := groupHandovers(pending)
	set.Repository.Migrate(migrations)
	for _, m := range migrations {
		set.addMigration(m)
	}
}

// groupHandovers makes one migration of all that passes within a group of
// roots, and one of each resource that changes its type within a root.
func groupHandovers(handovers []*moves.Handover) []*moves.Migration {
	joinedTo := map[string]string{} // from a root towards the one that stands for its group
	groupOf := func(root string) string {
		for joinedTo[root] != "" {
			root = joinedTo[root]
		}
		return root
	}
	for _, h := range handovers {
		if from, to := groupOf(h.From.Root), groupOf(h.To.Root); from != to {
			joinedTo[to] = from
		}
	}
	type key struct {
		root     string
		resource addr.Resource
	}
	var migrations []*moves.Migration
	byKey := map[key]*moves.Migration{}
	for _, h := range handovers {
		k := key{root: groupOf(h.From.Root)}
		if h.From == h.To {
			k = key{h.From.Root, h.Object.Addr.Block()}
		}
		if byKey[k] == nil {
			byKey[k] = &moves.Migration{}
			migrations = append(migrations, byKey[k])
		}
		byKey[k].Handovers = append(byKey[k].Handovers, h)
	}
	return migrations
}

// addMigration gives a migration one cause for each name of a state, since dev
// and prod are applied and accepted apart. The worst loss comes first.
func (set *Set) addMigration(m *moves.Migration) {
	fateOf := func(h *moves.Handover) *Fate { return set.record(set.byState[h.From.State], h.Object) }
	worstFirst := slices.SortedStableFunc(slices.Values(m.Handovers), func(a, b *moves.Handover) int {
		return Worse(fateOf(a), fateOf(b))
	})
	causes := map[string]*Cause{}
	for _, h := range worstFirst {
		s, name := set.byState[h.From.State], cmp.Or(h.From.Workspace, h.To.Workspace)
		if causes[name] == nil {
			kind := ChangedRoot
			if h.From == h.To {
				kind = Retyped
			}
			causes[name] = set.add(s, &Cause{Kind: kind, Migration: m}, h.Object)
		}
		causes[name].Handovers = append(causes[name].Handovers, h)
		set.claim(s, causes[name], h.Object)
	}
}
