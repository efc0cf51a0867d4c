package analysis

import (
	"context"

	"github.com/planward/planward/internal/analysis/moves"
	"github.com/planward/planward/internal/analysis/state"
)

// Tidy finds the moved, removed and import blocks that every state has applied.
// The plans are those of the head as it is; the base plays no part.
func Tidy(ctx context.Context, in Input) (_ moves.Tidying, err error) {
	defer contain(&err)
	states, policy := make([]*state.State, len(in.States)), in.policy()
	finder := &state.Finder{Head: in.Head, Commits: in.Commits, Withheld: in.Withheld}
	for i, s := range in.States {
		states[i] = prepare(ctx, in, finder, policy, s).State
	}
	return moves.NewRepository(in.Head, nil, states, in.Settings).Tidy(), ctx.Err()
}
