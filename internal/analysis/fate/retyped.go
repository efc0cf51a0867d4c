package fate

import (
	"context"
	"maps"
	"slices"

	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/terraform/catalog"
	"github.com/planward/planward/internal/terraform/plan"
)

// successors pairs the unclaimed destroys with the creates of another type
// that describe the same real object.
func (s *search) successors(ctx context.Context) map[*plan.Change]*plan.Change {
	destroyed, created := map[string][]*plan.Change{}, map[string][]*plan.Change{}
	for c := range s.unclaimed() {
		if c.Action == plan.Delete && c.Deposed == "" {
			destroyed[c.Addr.Type] = append(destroyed[c.Addr.Type], c)
		} else if c.Action == plan.Create {
			created[c.Addr.Type] = append(created[c.Addr.Type], c)
		}
	}
	heirs := map[*plan.Change]*plan.Change{}
	for _, oldType := range slices.Sorted(maps.Keys(destroyed)) {
		req := match.Request{From: s.State, To: s.State, Old: destroyed[oldType], Imports: true}
		for _, newType := range slices.Sorted(maps.Keys(created)) {
			if _, ok := catalog.Succeeds(oldType, newType); ok {
				req.New = append(req.New, created[newType]...)
			}
		}
		if len(req.New) == 0 {
			continue
		}
		// A pair that a moved block can make is no longer here, unless a
		// reviewer has turned it down.
		for _, pair := range match.Run(ctx, req).Pairs {
			if how, _ := catalog.Succeeds(oldType, pair.New.Addr.Type); how.MovesSince == "" {
				heirs[pair.Old] = pair.New
			}
		}
	}
	return heirs
}
