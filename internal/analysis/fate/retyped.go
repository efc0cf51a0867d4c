package fate

import (
	"context"
	"slices"

	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// findTypeChanges finds the objects that come back in their own state under
// another type. Where the provider converts, that is a missed move like any
// other, and the pair is left for [diagnosis.findMissed]. The rest are handovers.
func (d *diagnosis) findTypeChanges(ctx context.Context, s *search) {
	var pairs []match.Pair
	for _, pair := range s.missed.Pairs {
		if pair.Old.Addr.Type != pair.New.Addr.Type && s.pairOf(pair.New) != nil {
			pairs = append(pairs, pair)
		}
	}
	for _, pair := range pairs {
		delete(s.pairs, pair.Old)
		delete(s.pairs, pair.New)
	}
	leaving, arriving := s.leaving(), slices.DeleteFunc(slices.Clone(s.creates), s.isSpokenFor)
	pairs = append(pairs, d.pairSuccessors(ctx, s, leaving, arriving)...)
	pairs = append(pairs, d.withoutUnpaired(pairAzapi(leaving, arriving))...)

	handovers := map[*plan.Change]*moves.Handover{}
	for _, pair := range pairs {
		switch h := handovers[pair.Old]; {
		case s.isSpokenFor(pair.New):
			continue
		case h != nil:
			h.Heirs, s.filled[pair.New] = append(h.Heirs, pair.New), true
		case s.taken[pair.Old] || s.pairOf(pair.Old) != nil:
			continue
		case pair.Old.Action == plan.Delete && s.Converts(pair.Old.Addr.Type, pair.New.Addr.Type):
			s.pairs[pair.Old], s.pairs[pair.New] = &pair, &pair
		case !s.FromSource(): // which has no ids to import by
			handovers[pair.Old] = d.handOver(s, s, pair.Old, pair.New)
		}
		s.retyped[pair.New] = pair.Old
	}
}

// pairSuccessors asks the matcher about the objects whose type has a successor
// among the creates.
func (d *diagnosis) pairSuccessors(ctx context.Context, s *search, leaving, arriving []*plan.Change) []match.Pair {
	req := match.Request{From: s.State, To: s.State, Verdicts: d.verdicts}
	req.Old, req.New = related(leaving, arriving, func(oldType, newType string) bool {
		_, succeeds := catalog.Succeeds(oldType, newType)
		return succeeds
	})
	if len(req.Old) == 0 {
		return nil
	}
	return slices.DeleteFunc(match.Run(ctx, req).Pairs, func(p match.Pair) bool { return p.Old.Addr.Type == p.New.Addr.Type })
}

// related keeps those of each list whose type goes with a type in the other.
func related(olds, news []*plan.Change, goesWith func(oldType, newType string) bool) (_, _ []*plan.Change) {
	oldTypes, newTypes := typesOf(olds), typesOf(news)
	for oldType := range oldTypes {
		for newType := range newTypes {
			if goesWith(oldType, newType) {
				oldTypes[oldType], newTypes[newType] = true, true
			}
		}
	}
	keep := func(changes []*plan.Change, types map[string]bool) []*plan.Change {
		return slices.DeleteFunc(slices.Clone(changes), func(c *plan.Change) bool { return !types[c.Addr.Type] })
	}
	return keep(olds, oldTypes), keep(news, newTypes)
}

func typesOf(changes []*plan.Change) map[string]bool {
	types := map[string]bool{}
	for _, c := range changes {
		types[c.Addr.Type] = false
	}
	return types
}
