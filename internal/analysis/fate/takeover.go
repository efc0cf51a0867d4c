package fate

import (
	"context"
	"slices"

	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// findTakeovers marks each destroyed object that an older block is edited to describe, as when a new zone or database
// is promoted to the address of the one that it succeeds. No moved block alone can keep it, since the tool skips a
// block whose target holds an object.
func (set *Set) findTakeovers(ctx context.Context, s *search, verdicts match.Verdicts) {
	var destroyed, renamed []*plan.Change
	for c := range s.unclaimed() {
		switch {
		case c.Deposed != "" || c.Moved():
		case c.Action == plan.Delete && set.stakeOf(c) != catalog.Remade:
			destroyed = append(destroyed, c)
		case c.Action.Replaces(), c.Action == plan.Update && s.FromSource():
			renamed = append(renamed, c)
		}
	}
	destroyed, renamed = related(destroyed, renamed, func(oldType, newType string) bool { return oldType == newType })
	if renamed = slices.DeleteFunc(renamed, keepsItsName); len(renamed) == 0 {
		return
	}
	req := match.Request{From: s.State, To: s.State, Old: destroyed, New: renamed}
	req.Unpairs = verdicts.Unpairs
	for _, pair := range match.Run(ctx, req).Pairs {
		if pair.Confidence == report.ConfidenceHigh && len(pair.Replaces) == 0 {
			set.record(s, pair.Old).TakenOverBy = pair.New
		}
	}
}

// keepsItsName reports whether no attribute changes that names an object and cannot change in place.
func keepsItsName(c *plan.Change) bool {
	return !slices.ContainsFunc(differences(c, c), func(path plan.Path) bool {
		attr := path.Unindexed()
		return catalog.RoleOf(c.Addr.Type, attr) == catalog.Name && c.After().At(path).Known() &&
			(slices.ContainsFunc(c.ReplacePaths, path.HasPrefix) || catalog.ForcesReplacement(c.Addr.Type, attr))
	})
}
