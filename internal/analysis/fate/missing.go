package fate

import (
	"sync"

	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// findGone accounts for the objects that the refresh did not find.
//
// If the change edits their provider, they are most likely alive where it used
// to look, and stranded there. Otherwise someone deleted them, and what the
// plan creates in their place is empty. A plan shows both as a plain create.
func (set *Set) findGone(s *search) {
	switched, stillFound := map[state.Switch]*Cause{}, sync.OnceValue(s.harmlessSwitches)
	for _, gone := range s.Plan.Drift() {
		if gone.Action != plan.Delete || gone.Addr.Mode != addr.Managed || gone.Deposed != "" {
			continue
		}
		created := s.Plan.Change(gone.Addr)
		if created != nil && created.Action != plan.Create {
			continue
		}
		how, moved := s.providerSwitch(gone)
		if moved && how.From == "" && stillFound()[how] {
			how, moved = state.Switch{}, false // other credentials for the same place
		}
		if moved && switched[how] == nil {
			switched[how] = set.add(s, &Cause{Kind: OtherAccount, Switch: &how})
		}
		cause := switched[how]
		switch {
		case created != nil:
			f := set.record(s, created)
			f.Outcome, f.Loss, f.Stake, f.Gone = Lost, Recreated, set.stakeOf(gone), gone
			if moved {
				f.Loss = Stranded
				set.claim(s, cause, created)
			} else if f.Cause == nil {
				set.add(s, &Cause{Kind: DeletedOutside}, created)
			}
		case moved:
			set.strand(cause, s.State, gone.Addr).Gone = gone
		}
	}
}

// harmlessSwitches returns the edits to providers that still find some object.
func (s *search) harmlessSwitches() map[state.Switch]bool {
	harmless := map[state.Switch]bool{}
	for _, c := range s.Plan.Changes {
		if c.Addr.Mode == addr.Managed && c.Action != plan.Create && c.Importing == nil {
			how, _ := s.providerSwitch(c)
			harmless[how] = true
		}
	}
	return harmless
}

// providerSwitch returns the edit that may point an object's provider elsewhere.
func (s *search) providerSwitch(c *plan.Change) (state.Switch, bool) {
	if s.Head == nil || s.Base == nil {
		return state.Switch{}, false
	}
	return s.headAccounts().Of(c.Addr.Resource).SwitchFrom(s.baseAccounts().Of(c.Former().Resource))
}
