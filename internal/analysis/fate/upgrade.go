package fate

import (
	"slices"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// findUpgrades claims what is left of the plan of a root in which only versions
// change. It also has a cause if the plan changes nothing but outputs.
func (set *Set) findUpgrades(change *versions.Change) {
	upgrades := map[*state.State][]versions.Bump{}
	for _, m := range change.Bumps {
		for _, s := range set.StatesOf(m) {
			upgrades[s] = append(upgrades[s], m)
		}
	}
	for _, s := range set.states {
		if len(upgrades[s.State]) == 0 {
			continue
		}
		changes := slices.Collect(s.unclaimed())
		touches := slices.ContainsFunc(s.Plan.Changes, func(c *plan.Change) bool {
			return c.Addr.Mode == addr.Managed && c.Action != plan.NoOp
		})
		outputs := slices.ContainsFunc(s.Plan.Outputs, func(o *plan.Output) bool { return o.Action != plan.NoOp })
		switch {
		case len(changes) == 0 && (touches || !outputs):
		case touches && len(s.Plan.Prior()) == 0: // an empty state plans everything, whatever the versions
		case change.OnlyVersions(upgrades[s.State][0].Root):
			// The object with the most to lose comes first, and names the finding.
			slices.SortStableFunc(changes, func(a, b *plan.Change) int { return set.exposure(b) - set.exposure(a) })
			set.add(s, &Cause{Kind: Upgrade, Upgrades: upgrades[s.State]}, changes...)
		}
	}
}

func (set *Set) exposure(c *plan.Change) int {
	switch {
	case !c.Action.Destroys():
		return 0
	case set.stakeOf(c) == catalog.Data:
		return 2
	}
	return 1
}

// StatesOf lists the planned states that a change of version applies to.
func (set *Set) StatesOf(m versions.Bump) []*state.State {
	var states []*state.State
	for _, s := range set.byRoot[m.Root.Dir] {
		if s.Head != nil && (m.Workspace == "" || s.Workspace == "" || s.Workspace == m.Workspace) {
			states = append(states, s)
		}
	}
	return states
}
