// Package fate decides what a change does to every object of every prior
// state, and why, before any rule runs.
//
// Each object has one [Fate]. One that is lost or forgotten also has one
// [Cause], the most specific that fits; [Decide] lists the order in which they
// are tried. A cause that nobody words is still a loss, so the verdict never
// depends on a rule recognising it.
//
// The result is complete when Decide returns, and nothing changes it later.
// Wording is left to the rules.
package fate

import (
	"cmp"
	"iter"

	"github.com/planward/planward/internal/analysis/fate/trace"
	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Fate is what the change does to one object.
type Fate struct {
	State  *state.State
	Object addr.Instance
	// Change is the plan's entry for the object. It is nil if no plan has one.
	Change  *plan.Change
	Outcome Outcome
	// Loss says how a Lost object goes, and Stake what goes with it.
	Loss  Loss
	Stake catalog.Stake
	// Cause is never nil for a lost object, nor for one that a real plan forgets.
	Cause *Cause

	// Supports counts the other lost objects of its state that depend on it.
	Supports int
	// Switch is the edit to its provider that explains a replacement, if nothing else does.
	Switch *state.Switch
	// Question is set if the object may have been meant to move.
	Question *Question
	// Gone is the refresh's entry for an object that it did not find, or found another in place of.
	Gone *plan.Change
	// Origin traces a replacement back to where it starts.
	Origin *trace.Origin
	// Follows is the loss without which this object would not be replaced.
	Follows *Fate
	// Heir is the import that takes over an object that is handed over.
	Heir Object
	// Collides is the unique name that the replacement needs while the old
	// object still holds it.
	Collides plan.Path
	// Namesake is the create at another address that needs that name, for an object that is only forgotten.
	Namesake *plan.Change
	// TakenOverBy is the change at an occupied address whose block now describes an object that is destroyed.
	TakenOverBy *plan.Change
	// GuardDropped is set if the object had prevent_destroy before the change.
	GuardDropped bool
}

// An Object is a plan's entry with the state that it belongs to.
type Object struct {
	*plan.Change
	State *state.State
}

// An Outcome is where an object ends up.
type Outcome uint8

// The outcomes.
const (
	Kept       Outcome = iota // at its address, changed in place or not
	Moved                     // to another address of its state
	HandedOver                // out of its state, and into an import
	Forgotten                 // out of its state, to live on unmanaged
	Lost
	Created // not in the prior state at all
)

// A Loss is a way to lose an object.
type Loss uint8

// The ways.
const (
	Destroyed Loss = iota + 1
	Replaced
	Recreated // found gone at refresh, and made again empty
	Stranded  // left behind in a state or an account that the root no longer uses
)

// Precious reports whether f is a loss that blocks by default: anything but an
// object that its configuration remakes whole.
func (f *Fate) Precious() bool { return f.Outcome == Lost && f.Stake != catalog.Remade }

// Worse orders fates for a reader: data, an outage, the unknown, the rest. Of
// equals, a network comes before the subnets in it.
func Worse(a, b *Fate) int {
	return cmp.Or(report.Gravity(b.lostStake())-report.Gravity(a.lostStake()), b.Supports-a.Supports)
}

func (f *Fate) lostStake() catalog.Stake {
	if f.Outcome != Lost {
		return catalog.Remade
	}
	return f.Stake
}

// A Set holds the fates of one change.
type Set struct {
	// Causes are in the order in which they were decided.
	Causes []*Cause
	// Repository has every user of the changed code, with its written blocks replayed.
	Repository *moves.Repository
	// Moves are the objects that moved blocks would keep.
	Moves []*Move
	// Questions are the pairs that only the author can settle.
	Questions []*Question
	// Solution has the moved blocks that would save what can be saved.
	moves.Solution
	// Deletions are the moved blocks that the change takes away.
	Deletions []*Deletion

	settings   settings.Settings
	head, base roots
	states     []*search
	byState    map[*state.State]*search
	byRoot     map[string][]*state.State
}

// All yields the fate of every managed object of every prior state.
func (set *Set) All() iter.Seq[*Fate] {
	return func(yield func(*Fate) bool) {
		for _, s := range set.states {
			for _, c := range s.Plan.Changes {
				if f := set.Of(s.State, c); c.Addr.Mode == addr.Managed && f.Outcome != Created && !yield(f) {
					return
				}
			}
		}
		for _, cause := range set.Causes {
			for _, f := range cause.Objects {
				if f.Change == nil && !yield(f) {
					return
				}
			}
		}
	}
}

// Of returns the fate of the object that a plan's entry is about.
func (set *Set) Of(s *state.State, c *plan.Change) *Fate {
	if f := set.byState[s].fates[c]; f != nil {
		return f
	}
	return set.judge(s, c) // most objects of a large state are kept, and are not stored
}

// judge reads from an action what becomes of its object.
func (set *Set) judge(s *state.State, c *plan.Change) *Fate {
	f := &Fate{State: s, Object: c.Addr, Change: c}
	switch {
	case c.Addr.Mode != addr.Managed: // old releases plan to delete a data source, which loses nothing
	case c.Action == plan.Create:
		f.Outcome = Created
	case c.Action.Forgets() || c.Action.Destroys() && outlives(c):
		f.Outcome = Forgotten
	case c.Action.Destroys():
		f.Outcome, f.Loss, f.Stake = Lost, Destroyed, set.stakeOf(c)
		if c.Action.Replaces() {
			f.Loss = Replaced
		}
	case c.Moved():
		f.Outcome = Moved
	}
	return f
}

func outlives(c *plan.Change) bool {
	_, ok := catalog.Outlives(c.Addr.Type, c.Before())
	return ok
}

func (set *Set) stakeOf(c *plan.Change) catalog.Stake {
	stake := set.settings.Stake(c.Addr.Type, catalog.StakeOfObject(c.Addr.Type, c.Before()))
	if c.Deposed != "" && stake == catalog.Outage {
		return catalog.Remade // its successor already serves
	}
	return stake
}

// StakeOf returns what the loss of an object of a type takes with it.
func (set *Set) StakeOf(resourceType string) catalog.Stake {
	return set.settings.Stake(resourceType, catalog.StakeOf(resourceType))
}

// Pairs returns what the matcher made of a state's destroys and creates.
func (set *Set) Pairs(s *state.State) match.Result { return set.byState[s].missed }

// Replayed returns a state with its written blocks replayed.
func (set *Set) Replayed(s *state.State) *moves.RootState { return set.byState[s].RootState }

// Dependents returns what outlasts the plan and depends on a destroyed object.
func (set *Set) Dependents(s *state.State, at addr.Instance) []addr.Resource {
	return set.byState[s].dependents().Of(at)
}
