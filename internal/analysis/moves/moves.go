// Package moves turns pairs of objects into blocks, each in its file.
// [Repository.Solve] writes moved blocks. [Repository.Migrate] writes removed and
// import blocks, where an object changes its state or its type.
// [Repository.Tidy] deletes all three kinds once they are spent.
//
// Solve writes the fewest blocks that make exactly the wanted moves, in the
// deepest module of the repository where they are right for every caller. No
// block is offered before all blocks, old and new, have been replayed in every
// state that shares the code. Where a short block would also carry an object
// that nobody paired, it prefers several longer ones.
package moves

import (
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Want asks for one object to end at an address that its state declares.
type Want struct {
	State  *RootState
	Object *plan.Change
	To     addr.Instance
	// Retract lists faulty blocks that must be corrected or deleted for it.
	Retract []*config.Moved
	// Deleted is a block of the base commit that made the move. If it is
	// written again, it goes back in its file.
	Deleted *config.Moved

	// Solve fills in the rest.
	Status   Status
	Blocks   []*Block    // those that make the move, in the order in which they act
	Remark   report.Text // why they are not the plain block that a reader expects
	Conflict *Conflict   // set if another state is why it is Refused
}

// From returns the object's address in the state, before any move.
func (w *Want) From() addr.Instance { return w.Object.Former() }

// Status is what became of a [Want].
type Status uint8

// The statuses.
const (
	Offered Status = iota
	Written        // the source has gained a block for it since the plan was made
	Refused        // no valid block makes the move
)

// A Conflict is the state that a wanted block would harm.
type Conflict struct {
	With report.StateID
	// There the block would take the object at From, which either is still
	// declared, or belongs at To, or has no pair. If SameTarget is set,
	// From is instead a rival for the block's target.
	From, To   addr.Instance
	Declared   bool
	SameTarget bool
}

// A Block is a moved block to write.
type Block struct {
	Dir      string // of its module
	From, To addr.Endpoint
	Corrects *config.Moved // the block that it rewrites in place, if any
	Place    report.Place
	Sourced  bool          // if not, the module's source is not at hand and Place is only a proposal
	Edits    []report.Edit // blocks that share lines share an edit
}

// A Solution is a set of blocks that every state accepts.
type Solution struct {
	Blocks []*Block
	// Retracted holds, for each faulty block, the edits that correct or
	// delete it.
	Retracted map[*config.Moved][]report.Edit
	Edits     []report.Edit // all of them, in order and without overlaps
}
