package fate

import (
	"context"
	"slices"

	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/addr"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// findWrongPairs asks the matcher again, as if no move had been written for
// the objects that change after theirs. One that a move leaves as it is
// cannot fit better elsewhere.
func (d *diagnosis) findWrongPairs(ctx context.Context, s *search) {
	var suspects []*plan.Change
	for _, c := range s.Plan.Changes {
		if c.Moved() && (c.Action == plan.Update || c.Action.Replaces()) && !s.taken[c] {
			suspects = append(suspects, c)
		}
	}
	old, created := without(s.deletes, s.taken), without(s.creates, s.filled)
	if len(suspects) == 0 || len(suspects)+len(old)+len(created) == 1 {
		return
	}
	stated := func(c *plan.Change) bool { return s.pairs[c] != nil && s.pairs[c].Stated }
	result := match.Run(ctx, match.Request{
		From: s.State, To: s.State,
		Old: append(slices.DeleteFunc(old, stated), suspects...),
		New: append(slices.DeleteFunc(created, stated), suspects...),
	})
	first := len(d.Moves)
	for i := range result.Pairs {
		if pair := &result.Pairs[i]; pair.Old != pair.New && pair.Old.Addr.Type == pair.New.Addr.Type &&
			fitsBetter(pair) {
			d.addCrossed(s, pair)
		}
	}
	d.followModules(s, d.Moves[first:])
}

// fitsBetter reports whether a pair breaks up a written move, and improves on it.
func fitsBetter(pair *match.Pair) bool {
	var improves bool
	for _, bound := range []*plan.Change{pair.Old, pair.New} {
		if bound.Action == plan.Delete || bound.Action == plan.Create {
			continue
		}
		spares := bound.Action.Replaces() && len(pair.Replaces) == 0 && pair.Confidence == report.ConfidenceHigh
		improves = improves || spares || len(pair.Changes) < len(differences(bound, bound))
	}
	return improves
}

func (d *diagnosis) addCrossed(s *search, pair *match.Pair) *Move {
	move := &Move{Kind: WrongPair, in: s, Object: pair.Old, Pair: pair}
	written := false
	for _, bound := range []*plan.Change{pair.Old, pair.New} {
		if !bound.Moved() || bound == pair.Old && bound.Action == plan.Delete && len(s.MovedBy(bound)) == 0 {
			continue
		}
		written = written || !s.Implied(bound) || len(s.MovedBy(bound)) > 0
		if b := crossedBlock(s.MovedBy(bound), pair); b != nil && !slices.Contains(move.Crossed, b) {
			move.Crossed = append(move.Crossed, b)
		}
	}
	if !written {
		move.Kind = MissedMove // the tool guessed index 0, and guessed wrong
	}
	d.add(move, slices.DeleteFunc(slices.Clone(move.Crossed), func(b *config.Moved) bool {
		return !moves.Editable(b.File)
	})...)
	return move
}

// crossedBlock picks, of the blocks that moved an object, the last that decides
// the part of its address that is wrong.
func crossedBlock(movers []moves.Statement, pair *match.Pair) *config.Moved {
	wrongModule := onlyModuleDiffers(pair)
	for _, s := range slices.Backward(movers) {
		if s.To.IsModule() == wrongModule {
			return s.Block
		}
	}
	if len(movers) == 0 {
		return nil
	}
	return movers[len(movers)-1].Block
}

func onlyModuleDiffers(pair *match.Pair) bool {
	return pair.Old.Addr.Local() == pair.New.Addr.Local() && pair.Old.Addr.Key == pair.New.Addr.Key
}

// followModules completes the correction of crossed module blocks. Objects that
// look alike in both modules go where their telling neighbours go.
func (d *diagnosis) followModules(s *search, crossed []*Move) {
	leaders := map[addr.Module]*Move{} // by the module that a block wrongly filled
	for _, l := range crossed {
		if len(l.Crossed) == 0 || !l.Crossed[0].To.IsModule() || !onlyModuleDiffers(l.Pair) {
			continue
		}
		if other, ok := leaders[l.Object.Addr.Module]; !ok {
			leaders[l.Object.Addr.Module] = l
		} else if other != nil && other.Pair.New.Addr.Module != l.Pair.New.Addr.Module {
			leaders[l.Object.Addr.Module] = nil
		}
	}
	if len(leaders) == 0 {
		return
	}
	for _, c := range s.Plan.Changes {
		leader := leaders[c.Addr.Module]
		if leader == nil || !c.Moved() || s.taken[c] {
			continue
		}
		at := c.Addr
		at.Module = leader.Pair.New.Addr.Module
		if to := s.Plan.Change(at); to != nil && !s.filled[to] &&
			(to.Action == plan.Create || to.Moved() && to.Action != plan.Delete) {
			d.addCrossed(s, s.assume(c, to,
				report.Say("It is in the same module as %s", leader.Want.From()))).Leader = leader
		}
	}
}
