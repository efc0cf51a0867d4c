// Package diagnose finds out why a refactoring loses objects, and what saves them.
//
// Each object gets one explanation, the most specific that fits: a deleted
// block, a crossed one, a faulty one, a shifted index, another state, and last
// a block that is simply missing. All the moves that follow are solved
// together, since a block that suits one explanation may spoil another.
// Wording is left to the rules.
package diagnose

import (
	"context"

	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A State is a world that has a plan, with its missed moves.
type State struct {
	*moves.World
	Missed match.Result
	// Explained reports the changes that are accounted for already.
	Explained func(*plan.Change) bool

	taken   map[*plan.Change]bool // as the old object of an explanation
	filled  map[*plan.Change]bool // as the new configuration of one
	pairs   map[*plan.Change]*match.Pair
	deletes []*plan.Change
	creates []*plan.Change
}

// A Diagnosis is every explanation for a change, with the blocks that follow.
type Diagnosis struct {
	Losses    []*Loss
	Deletions []*Deletion
	Misses    []*Miss
	Shifts    []*Shift
	Handovers []*Handover
	Groups    []Group
	moves.Solution
}

// A Loss is an object that one or more moved blocks would keep.
type Loss struct {
	Kind   LossKind
	State  *State
	Object *plan.Change
	// Pair says where it belongs. It and Want are nil if that is not known.
	Pair *match.Pair
	Want *moves.Want

	Mistake  *moves.Mistake  // for NoEffect
	Deletion *Deletion       // for BlockDeleted
	Crossed  []*config.Moved // for WrongPair: the blocks at fault, if they can be seen
	Leader   *Loss           // for WrongPair: set if the object only follows its module
}

// A LossKind says what is wrong with an object's block.
type LossKind uint8

// The kinds of loss.
const (
	Missed LossKind = iota
	NoEffect
	WrongPair
	BlockDeleted
)

// A Group is what is left of an ambiguous group once the rest is explained.
type Group struct {
	State *State
	match.Group
}

// Run explains the losses of the given states of an estate.
func Run(ctx context.Context, e *moves.Estate, states []*State) *Diagnosis {
	d := &Diagnosis{}
	for _, s := range states {
		s.index()
	}
	d.findDeletions(e, states)
	removals := newRemovals(e, states)
	for _, s := range states {
		d.findWrongPairs(ctx, s)
		d.findMisses(removals, s)
		d.findMistakes(removals, s)
		d.findShifts(s)
	}
	d.findHandovers(ctx, states)
	for _, s := range states {
		d.findMissed(s)
	}
	var wants []*moves.Want
	for _, l := range d.Losses {
		if l.Want != nil {
			wants = append(wants, l.Want)
		}
	}
	d.Solution = e.Solve(wants)
	return d
}

func (s *State) index() {
	s.taken, s.filled = make(map[*plan.Change]bool, len(s.Missed.Pairs)), make(map[*plan.Change]bool, len(s.Missed.Pairs))
	s.pairs = make(map[*plan.Change]*match.Pair, 2*len(s.Missed.Pairs))
	for _, c := range s.Plan.Changes {
		switch {
		case c.Action == plan.NoOp:
		case c.Addr.Mode != addr.Managed || c.Deposed != "" || s.Explained(c):
			s.taken[c], s.filled[c] = true, true
		case c.Action == plan.Delete:
			s.deletes = append(s.deletes, c)
		case c.Action == plan.Create:
			s.creates = append(s.creates, c)
		}
	}
	for i := range s.Missed.Pairs {
		pair := &s.Missed.Pairs[i]
		s.pairs[pair.Old], s.pairs[pair.New] = pair, pair
	}
}

// pairOf returns the matcher's pair for a destroy or a create, unless another
// explanation has used either half.
func (s *State) pairOf(c *plan.Change) *match.Pair {
	if pair := s.pairs[c]; pair != nil && !s.taken[pair.Old] && !s.filled[pair.New] {
		return pair
	}
	return nil
}

// vacant returns the create at an address if nothing is known to belong there.
func (s *State) vacant(at addr.Instance) *plan.Change {
	if c := s.Plan.Change(at); c != nil && c.Action == plan.Create && !s.filled[c] && s.pairOf(c) == nil {
		return c
	}
	return nil
}

// Displaced returns the object that a loss's own takes the place of, if that
// has nowhere else to go.
func (l *Loss) Displaced() *plan.Change {
	if l.Pair != nil && l.Pair.New.Moved() && !l.State.taken[l.Pair.New] {
		return l.Pair.New
	}
	return nil
}

func (d *Diagnosis) add(l *Loss, retract ...*config.Moved) {
	l.State.taken[l.Object] = true
	if l.Pair != nil {
		l.State.filled[l.Pair.New] = true
		l.Want = &moves.Want{World: l.State.World, Object: l.Object, To: l.Pair.New.Addr, Retract: retract}
	}
	d.Losses = append(d.Losses, l)
}

func (d *Diagnosis) findMissed(s *State) {
	for _, c := range s.deletes {
		if pair := s.pairOf(c); pair != nil {
			d.add(&Loss{Kind: Missed, State: s, Object: c, Pair: pair})
		}
	}
	for _, g := range s.Missed.Ambiguous {
		g.Old, g.New = without(g.Old, s.taken), without(g.New, s.filled)
		if len(g.Old) > 0 && len(g.New) > 0 {
			d.Groups = append(d.Groups, Group{s, g})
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
func assume(old, created *plan.Change, evidence report.Text) *match.Pair {
	if old == nil || created == nil || old.Addr.Type != created.Addr.Type {
		return nil
	}
	pair := &match.Pair{Old: old, New: created, Confidence: report.ConfidenceMedium, Evidence: []report.Text{evidence}}
	for _, path := range differences(old, created) {
		pair.Changes = append(pair.Changes, path.String())
		if catalog.ForcesReplacement(old.Addr.Type, path.Unindexed()) {
			pair.Replaces = append(pair.Replaces, path.String())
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
