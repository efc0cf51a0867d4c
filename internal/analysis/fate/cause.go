package fate

import (
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/analysis/versions"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Cause is one reason for what happens to some objects. A rule words it as
// one finding.
type Cause struct {
	Kind  Kind
	State *state.State
	// Change is the object that the cause is about in the first place, if a
	// plan has it.
	Change *plan.Change
	// Objects are those that it accounts for: its own, then the replacements
	// that follow from them. No object is under two causes, so the list lacks
	// Change if an earlier cause took that.
	Objects []*Fate

	// The evidence. Which field is set is said beside each Kind.
	Move       *Move
	Miss       *Miss
	Shift      *Shift
	Migration  *moves.Migration
	Handovers  []*moves.Handover // those of Migration that are about Objects
	Question   *Question
	Other      Object
	Removed    *config.Removed
	Wait       *Wait
	Upgrades   []versions.Bump
	Relocation *Relocation
	Roots      []*Cause // of each root, if several go together
	Sharing    *Sharing
	Switch     *state.Switch
}

// A Kind is a kind of cause.
type Kind uint8

// The kinds, from the most specific to the plainest.
const (
	BehindBase       Kind = iota + 1 // the base branch gained the objects after the planned commit
	SharedState                      // Sharing: another root declares the objects, in the same state
	BlockDeleted                     // Move: the state still needs a deleted moved block
	WrongPair                        // Move: a moved block binds it to another's configuration
	IdleMove                         // Move: a moved block misses it
	IdleRemoval                      // Miss: a removed block misses it
	IndexShift                       // Shift
	MoveConflict                     // Move: no block suits every state
	ChangedRoot                      // Migration: their blocks went to another root
	Retyped                          // Migration: they come back as a type that no moved block reaches
	MissedMove                       // Move
	Ambiguous                        // Question: it is among objects too alike to pair
	OtherAccount                     // Switch: the provider looks elsewhere
	DeletedOutside                   // the refresh did not find it
	OtherState                       // Relocation: the root points at another state
	RootDeleted                      // Relocation and Roots: the root's folder goes, and its state stays
	StillReplaced                    // it is moved, and replaced all the same
	ImportChanges                    // it is imported and updated
	ImportReplaces                   // it is imported and replaced
	DuplicateImport                  // Other: the address that has the imported object too
	ManagedElsewhere                 // Other: the same object in a state that keeps it
	RemovedBlock                     // Removed: the block that destroys it
	Collision                        // its replacement is created first under the same name
	GuardDropped                     // prevent_destroy would have stopped the loss
	DeferredRead                     // Wait: depends_on holds a data source back
	UnknownAction                    // the plan is newer than this program
	Upgrade                          // Upgrades: nothing but versions changed
	GuardStopped                     // prevent_destroy made the plan fail

	PlainForget
	PlainDestroy
	PlainReplace
)

// Plain returns the causes that are left when no rule explains c. Each object
// that c loses or forgets then stands for itself, with its followers. If c is
// plain already, only its followers are left.
func (c *Cause) Plain() []*Cause {
	var plain []*Cause
	under := map[*Fate]*Cause{}
	for _, f := range c.Objects {
		switch leader := under[f.Follows]; {
		case c.Kind >= PlainForget && f == c.Objects[0], f.plainKind() == 0:
		case leader != nil && c.Kind < PlainForget:
			under[f], leader.Objects = leader, append(leader.Objects, f)
		default:
			under[f] = &Cause{Kind: f.plainKind(), State: f.State, Change: f.Change, Objects: []*Fate{f}}
			plain = append(plain, under[f])
		}
	}
	return plain
}

// plainKind is the cause that says only what happens, or zero if nothing does.
func (f *Fate) plainKind() Kind {
	switch {
	case f.Outcome == Forgotten || f.Outcome == HandedOver:
		return PlainForget
	case f.Loss == Replaced || f.Loss == Recreated:
		return PlainReplace
	case f.Outcome == Lost:
		return PlainDestroy
	}
	return 0
}
