package fate

import (
	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/plan"
)

// maxGuesses bounds the search for what a mistyped address meant. Among more
// objects of a type than this, only the matcher is asked.
const maxGuesses = 256

// findMistakes explains the destroys that a written block was meant to prevent.
func (d *diagnosis) findMistakes(r *removals, s *search) {
	if len(s.Written) == 0 && s.Head != nil {
		return
	}
	deletes, creates := s.unpaired(s.deletes), s.unpaired(s.creates)
	intended := s.intendedByIdleBlocks(deletes)
	for _, c := range s.deletes {
		if s.taken[c] {
			continue
		}
		pair := s.pairOf(c)
		if pair == nil && r.covers(s, c.Addr) {
			continue // it was moved aside to be removed
		} else if pair == nil {
			pair = s.assume(c, intended[c], report.Say("A `moved` block names both, but for a slip in `from`"))
		}
		if pair == nil && c.Moved() {
			pair = s.assume(c, s.intendedTarget(c, creates[c.Addr.Type]),
				report.Say("A `moved` block names both, but for a slip in `to`"))
		}
		if pair != nil && s.filled[pair.New] {
			pair = nil
		}
		d.blame(s, c, pair)
	}
}

func (d *diagnosis) blame(s *search, c *plan.Change, pair *match.Pair) {
	var to addr.Instance
	if pair != nil {
		to = pair.New.Addr
	}
	mistake := s.Blame(c, to)
	if mistake == nil {
		return
	}
	move := &Move{Kind: IdleMove, in: s, Object: c, Pair: pair, Mistake: mistake}
	if mistake.Correctable() {
		d.add(move, mistake.Block)
	} else {
		d.add(move)
	}
}

// unpaired groups by type the changes that nothing has a use for yet.
func (s *search) unpaired(changes []*plan.Change) map[string][]*plan.Change {
	byType := map[string][]*plan.Change{}
	for _, c := range changes {
		if !s.taken[c] && !s.filled[c] && s.pairOf(c) == nil {
			byType[c.Addr.Type] = append(byType[c.Addr.Type], c)
		}
	}
	return byType
}

// intendedByIdleBlocks maps a destroy to the create that a block would have
// moved it to, had the block spelled its source right. The values may differ
// too much for the matcher, but the author has said what is meant.
func (s *search) intendedByIdleBlocks(deletes map[string][]*plan.Change) map[*plan.Change]*plan.Change {
	intended := map[*plan.Change]*plan.Change{}
	for _, c := range s.creates {
		if s.vacant(c.Addr) == nil {
			continue
		}
		for _, aim := range s.Aims(c.Addr) {
			old := onlyNear(aim.Source, deletes[c.Addr.Type])
			if _, contested := intended[old]; contested {
				intended[old] = nil
			} else if old != nil {
				intended[old] = c
				break
			}
		}
	}
	return intended
}

// intendedTarget returns the create that a block all but moved c to, or nil.
func (s *search) intendedTarget(c *plan.Change, creates []*plan.Change) *plan.Change {
	if twin := s.vacant(moves.IndexTwin(c.Addr)); twin != nil {
		return twin
	}
	return onlyNear(c.Addr, creates)
}

// onlyNear returns the one change whose address is a slip away from at, or nil.
func onlyNear(at addr.Instance, changes []*plan.Change) *plan.Change {
	if len(changes) > maxGuesses {
		return nil
	}
	var found *plan.Change
	for _, c := range changes {
		if !moves.NearAddress(at, c.Addr) {
			continue
		} else if found != nil {
			return nil
		}
		found = c
	}
	return found
}
