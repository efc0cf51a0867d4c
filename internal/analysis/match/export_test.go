package match

import (
	"context"
	"slices"

	"github.com/planward/planward/internal/analysis/state"
)

// RowNames returns the name of each row of evidence, and of each veto.
func RowNames() (names []string) {
	for _, e := range evidences {
		names = append(names, e.name)
	}
	for _, v := range vetoes {
		names = append(names, v.name)
	}
	return names
}

// Missed pairs what a plan only destroys with what it only creates.
func Missed(ctx context.Context, s *state.State, verdicts Verdicts) Result {
	return Run(ctx, Unmoved(s, verdicts))
}

// MissedWithout is [Missed] with one row taken out of the table.
func MissedWithout(ctx context.Context, s *state.State, row string) Result {
	return run(ctx, Unmoved(s, Verdicts{}), table{
		slices.DeleteFunc(slices.Clone(evidences), func(e *evidence) bool { return e.name == row }),
		slices.DeleteFunc(slices.Clone(vetoes), func(v *veto) bool { return v.name == row }),
	})
}
