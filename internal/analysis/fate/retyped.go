package fate

import (
	"context"
	"slices"

	"github.com/planward/planward/internal/analysis/match"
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
	leaving, arriving := s.leaving(), s.arriving()
	creates := slices.DeleteFunc(slices.Clone(arriving), isImported)
	pairAzure := pairAzapi
	if s.FromSource() {
		pairAzure = s.pairAzapiFromSource
	}
	pairs = append(pairs, d.withoutUnpaired(pairAzure(leaving, creates))...)
	// So far only destroys and creates were compared. Half of the change may be written already.
	forgotten := slices.DeleteFunc(slices.Clone(leaving), func(c *plan.Change) bool { return c.Action != plan.Forget })
	pairs = append(pairs, d.pairSuccessors(ctx, s, forgotten, creates)...)
	imported := slices.DeleteFunc(arriving, func(c *plan.Change) bool { return !isImported(c) })
	pairs = append(pairs, d.pairSuccessors(ctx, s, leaving, imported)...)

	for _, pair := range pairs {
		old, heir := pair.Old, pair.New
		if s.isSpokenFor(heir) || s.pairOf(old) != nil || hasOtherParent(pair) {
			continue
		}
		if old.Action == plan.Delete && !isImported(heir) && !s.taken[old] &&
			s.Converts(old.Addr.Type, heir.Addr.Type) {
			s.pairs[old], s.pairs[heir] = &pair, &pair
		} else if !s.FromSource() { // a predicted plan has no ids to import by
			d.handOver(s, s, old, heir)
		}
		s.retyped[heir] = old
	}
}

func isImported(c *plan.Change) bool { return c.Importing != nil }

// pairSuccessors asks the matcher which old objects have an heir of another type.
func (d *diagnosis) pairSuccessors(ctx context.Context, s *search, olds, news []*plan.Change) []match.Pair {
	req := match.Request{From: s.State, To: s.State, Verdicts: d.verdicts}
	req.Old, req.New = related(olds, news, succeeds)
	return slices.DeleteFunc(match.Run(ctx, req).Pairs, func(p match.Pair) bool {
		return p.Old.Addr.Type == p.New.Addr.Type
	})
}

func succeeds(oldType, newType string) bool {
	_, ok := catalog.Succeeds(oldType, newType)
	return ok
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
