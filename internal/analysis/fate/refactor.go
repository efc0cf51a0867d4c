package fate

import (
	"context"
	"slices"

	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/parallel"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A Move is an object that one or more moved blocks would keep.
type Move struct {
	Kind   Kind
	Object *plan.Change
	// Pair says where it belongs. It and Want are nil if that is not known.
	Pair *match.Pair
	Want *moves.Want

	Mistake  *moves.Mistake  // for IdleMove
	Deletion *Deletion       // for BlockDeleted
	Crossed  []*config.Moved // for WrongPair: the blocks at fault, if they can be seen
	Leader   *Move           // for WrongPair: set if the object only follows its module

	in *search
}

// State returns the state of the object.
func (m *Move) State() *state.State { return m.in.State }

// Offered reports whether a valid block makes the move, or the tool does unasked.
func (m *Move) Offered() bool { return m.Want != nil && m.Want.Status == moves.Offered }

// A diagnosis collects the refactorings that went wrong, in all states.
type diagnosis struct {
	Moves     []*Move
	Deletions []*Deletion
	Misses    []*Miss
	Shifts    []*Shift
	Handovers []*moves.Handover

	verdicts   match.Verdicts
	handoverOf map[*plan.Change]*moves.Handover
}

// findRefactorings explains the objects that are lost only because their code
// moved. Each gets the most specific explanation that fits: a deleted block, a
// crossed one, a faulty one, a shifted index, another type, another root, and
// last a block that is simply missing. The moves that follow are solved together, since a
// block that suits one explanation may spoil another.
func (set *Set) findRefactorings(ctx context.Context, verdicts match.Verdicts) {
	d := &diagnosis{verdicts: verdicts, handoverOf: map[*plan.Change]*moves.Handover{}}
	for _, s := range set.states {
		s.index()
	}
	d.findDeletions(set.Repository, set.states)
	removals := newRemovals(set.Repository, set.states)
	for _, s := range set.states {
		d.findWrongPairs(ctx, s)
		d.findMisses(removals, s)
		d.findMistakes(removals, s)
		d.findShifts(s)
		d.findTypeChanges(ctx, s)
	}
	d.findHandovers(ctx, slices.DeleteFunc(slices.Clone(set.states), (*search).FromSource))
	for _, s := range set.states {
		d.findMissed(s)
	}
	var wants []*moves.Want
	for _, m := range d.Moves {
		if m.Want != nil {
			wants = append(wants, m.Want)
		}
	}
	set.Deletions, set.Moves = d.Deletions, d.Moves
	parallel.BothFor(len(wants), func() {
		for _, m := range d.Moves { // what an object stands to lose does not depend on its block
			if m.Kind == MissedMove {
				set.record(m.in, m.Object)
			}
		}
	}, func() { set.Solution = set.Repository.Solve(wants) })
	set.addRefactorings(d)
}

// addRefactorings turns a diagnosis into causes.
func (set *Set) addRefactorings(d *diagnosis) {
	byKind := map[Kind][]*Move{}
	for _, m := range d.Moves {
		if m.Want != nil && m.Want.Status == moves.Refused && m.Want.Conflict != nil && m.Kind != BlockDeleted {
			m.Kind = MoveConflict
		}
		byKind[m.Kind] = append(byKind[m.Kind], m)
	}
	crossed := map[*Move]*Cause{}
	addMoves := func(kind Kind) {
		for _, m := range byKind[kind] {
			set.add(m.in, &Cause{Kind: kind, Move: m}, m.Object)
		}
	}
	addMoves(BlockDeleted)
	for _, m := range byKind[WrongPair] {
		if crossed[m] = crossed[m.Leader]; crossed[m] != nil {
			set.claim(m.in, crossed[m], m.Object)
		} else {
			crossed[m] = set.add(m.in, &Cause{Kind: WrongPair, Move: m}, m.Object)
		}
	}
	for _, m := range byKind[WrongPair] {
		set.claim(m.in, crossed[m], m.Pair.New) // it only stands in another's place
	}
	addMoves(IdleMove)
	for _, miss := range d.Misses {
		for _, c := range miss.Objects {
			set.add(miss.in, &Cause{Kind: IdleRemoval, Miss: miss}, c)
		}
	}
	for _, shift := range d.Shifts {
		set.add(shift.in, &Cause{Kind: IndexShift, Shift: shift}, shift.Disturbed()...)
	}
	addMoves(MoveConflict)
	set.addMigrations(d.Handovers)
	addMoves(MissedMove)
	for _, s := range set.states {
		set.addQuestions(s)
	}
}

func (s *search) index() {
	s.taken = make(map[*plan.Change]bool, len(s.missed.Pairs))
	s.filled = make(map[*plan.Change]bool, len(s.missed.Pairs))
	s.pairs = make(map[*plan.Change]*match.Pair, 2*len(s.missed.Pairs))
	for _, c := range s.Plan.Changes {
		switch {
		case c.Action == plan.NoOp:
		case c.Addr.Mode != addr.Managed || c.Deposed != "" || s.causeOf(c) != nil:
			s.taken[c], s.filled[c] = true, true
		case c.Action == plan.Delete:
			s.deletes = append(s.deletes, c)
		case c.Action == plan.Create:
			s.creates = append(s.creates, c)
		}
	}
	for i := range s.missed.Pairs {
		pair := &s.missed.Pairs[i]
		s.pairs[pair.Old], s.pairs[pair.New] = pair, pair
	}
}

// pairOf returns the matcher's pair for a destroy or a create, unless another
// explanation has used either half.
func (s *search) pairOf(c *plan.Change) *match.Pair {
	if pair := s.pairs[c]; pair != nil && !s.taken[pair.Old] && !s.filled[pair.New] {
		return pair
	}
	return nil
}

// vacant returns the create at an address if nothing is known to belong there.
func (s *search) vacant(at addr.Instance) *plan.Change {
	if c := s.Plan.Change(at); c != nil && c.Action == plan.Create && !s.filled[c] && s.pairOf(c) == nil {
		return c
	}
	return nil
}

// Displaced returns the object that the move's own takes the place of, if that
// has nowhere else to go.
func (m *Move) Displaced() *plan.Change {
	if m.Pair != nil && m.Pair.New.Moved() && !m.in.taken[m.Pair.New] {
		return m.Pair.New
	}
	return nil
}

func (d *diagnosis) add(m *Move, retract ...*config.Moved) {
	m.in.taken[m.Object] = true
	if m.Pair != nil {
		m.in.filled[m.Pair.New] = true
		m.Want = &moves.Want{State: m.in.RootState, Object: m.Object, To: m.Pair.New.Addr, Retract: retract}
	}
	d.Moves = append(d.Moves, m)
}

func (d *diagnosis) findMissed(s *search) {
	for _, c := range s.deletes {
		pair := s.pairOf(c)
		if pair == nil {
			pair = d.pairCountedCall(s, c)
		}
		if pair != nil {
			d.add(&Move{Kind: MissedMove, in: s, Object: c, Pair: pair})
		}
	}
}

func without(changes []*plan.Change, gone map[*plan.Change]bool) []*plan.Change {
	var kept []*plan.Change
	for _, c := range changes {
		if !gone[c] {
			kept = append(kept, c)
		}
	}
	return kept
}

// assume makes a pair on the word of a block, where values do not settle one.
func (s *search) assume(old, created *plan.Change, evidence report.Text) *match.Pair {
	if old == nil || created == nil || old.Addr.Type != created.Addr.Type {
		return nil
	}
	pair := &match.Pair{Old: old, New: created, Confidence: report.ConfidenceMedium, Evidence: []report.Text{evidence}}
	for _, path := range differences(old, created) {
		pair.Changes = append(pair.Changes, s.Judge.Path(path))
		if catalog.ForcesReplacement(old.Addr.Type, path.Unindexed()) {
			pair.Replaces = append(pair.Replaces, s.Judge.Path(path))
		}
	}
	return pair
}

// differences lists what would change if old were given next's configuration.
func differences(old, next *plan.Change) []plan.Path {
	var paths []plan.Path
	for _, path := range plan.Diff(old.Before(), next.After()) {
		if !catalog.IsBookkeeping(path.Root()) {
			paths = append(paths, path)
		}
	}
	return paths
}
