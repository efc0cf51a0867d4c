package review

import (
	"context"
	"slices"

	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/terraform/plan"
)

// pair tries a request's pairings together, and keeps a pair only if the
// analysis, which replays Terraform's rules, then offers its block.
func (e *execution) pair(ctx context.Context, commands []gate.Command) error {
	assessed := e.assessed
	commands = slices.DeleteFunc(commands, func(c gate.Command) bool {
		known := assessed.changesBoth(c.Rename)
		if !known {
			e.refuse("`/planward %s` was not carried out: no plan for this commit both destroys %s and creates %s.",
				c.Verb, c.From, c.To)
		}
		return !known
	})
	limited, cancel := e.withTimeLimit(ctx)
	defer cancel()
	for len(commands) > 0 {
		tried := assessed.Decisions
		for _, c := range commands {
			tried = tried.With(c.Rename, c.Verb == gate.Pair)
		}
		r, err := assessed.analyse(limited, tried)
		if isPermanent(err) {
			e.refuse("The pairing was not kept. %s", explain(err))
			return nil
		} else if err != nil {
			return err
		}
		sound := slices.DeleteFunc(slices.Clone(commands), func(c gate.Command) bool {
			unsound := c.Verb == gate.Pair && slices.Contains(tried.Pairs, c.Rename) && !moves(r, c.Rename)
			if unsound {
				e.refuse("%s cannot be moved to %s: their types allow no move, "+
					"or no block can say so without harming another object.", c.From, c.To)
			}
			return unsound
		})
		if len(sound) == len(commands) {
			assessed.Decisions, assessed.report, e.done = tried, r, true
			break
		}
		commands = sound
	}
	for _, c := range commands {
		if err := e.Keeper.Pair(ctx, c.Rename, c.Verb == gate.Pair, e.request.Sender); err != nil {
			return err
		}
	}
	return nil
}

func moves(r *report.Report, rename report.Rename) bool {
	return slices.ContainsFunc(r.Moves, func(m report.Move) bool { return m.Rename == rename })
}

// changesBoth reports whether some plan touches both ends of a rename. Where
// the review rests on source alone, the report must name both instead.
func (a *assessment) changesBoth(r report.Rename) bool {
	planned := slices.ContainsFunc(a.plans.Plans, func(c gate.StatePlan) bool {
		from, to := c.Plan.Change(r.From), c.Plan.Change(r.To)
		return from != nil && from.Action != plan.NoOp && from.Action != plan.Create &&
			to != nil && to.Action != plan.NoOp && to.Action != plan.Delete
	})
	return planned || moves(a.report, r) || slices.ContainsFunc(a.report.Ambiguous, func(g report.Group) bool {
		return slices.Contains(g.From, r.From) && slices.Contains(g.To, r.To)
	})
}
