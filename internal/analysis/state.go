package analysis

import (
	"context"

	"github.com/planward/planward/internal/analysis/fate"
	"github.com/planward/planward/internal/analysis/match"
	"github.com/planward/planward/internal/analysis/predict"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/disclose"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/terraform/config"
	"github.com/planward/planward/internal/terraform/plan"
)

// A prepared state has its source and its pairs.
type prepared struct {
	*state.State
	pairs match.Result
	notes []report.Note
}

// prepare finds a plan's sources and pairs its destroys with its creates.
func prepare(ctx context.Context, in Input, finder *state.Finder, policy disclose.Policy, s state.State) prepared {
	// On a pull request, a packed plan of another commit never gets here.
	if in.PullRequest.BaseBranch != "" && s.Plan.Packed() && s.Plan.Origin.Commit != "" {
		s.Clues.Made = state.MadeFromHead
	}
	at := finder.Check(s.Plan, s.StateID, s.Clues)
	var head, base *config.Tree
	var notes []report.Note
	if at.Alone == nil {
		head = in.Head.Tree(at.Root, s.Plan.Tool)
		base = in.Base.Tree(at.Root, s.Plan.Tool)
	} else {
		notes, policy.Source = append(notes, report.Note{Message: at.Alone}), nil
	}
	located := state.New(at.StateID, s.Plan, head, base)
	policy.Head, policy.Base = head, base
	located.Judge = disclose.New(s.Plan, policy)
	pairs := pair(ctx, in, located, func() {
		located.Judge.Prepare()
		at.Mismatch()
	})
	located.Mismatch = at.Mismatch()
	return prepared{located, pairs, notes}
}

func pair(ctx context.Context, in Input, s *state.State, meanwhile func()) match.Result {
	req := match.Unmoved(s, match.Verdicts{Pairs: spellings(in.Pairs...), Unpairs: spellings(in.Unpairs...)})
	req.Meanwhile = meanwhile
	return match.Run(ctx, req)
}

// predictRest prepares the roots that lose an object and have no plan. A plan of
// any of a root's states overrules its source.
func predictRest(ctx context.Context, in Input, planned []prepared) (all []prepared, _ []report.Note, err error) {
	defer contain(&err)
	hasPlan := map[string]bool{}
	for _, s := range planned {
		hasPlan[s.Root] = true
	}
	_, notes := predict.States(ctx, predict.Input{
		Base: in.Base, Head: in.Head, Settings: in.Settings, HasPlan: hasPlan,
		Then: func(s *state.State) { all = append(all, prepared{State: s, pairs: pair(ctx, in, s, nil)}) },
	})
	return all, notes, ctx.Err()
}

func summarize(s *state.State, fates *fate.Set) report.State {
	sum := report.State{
		StateID: s.StateID, Counts: s.Plan.Counts(),
		Tool: string(s.Plan.Tool), Version: s.Plan.Version, PlanOnly: s.Head == nil,
	}
	for _, c := range s.Plan.Changes {
		if c.Moved() && (c.Action == plan.NoOp || c.Action == plan.Update) && fates.Of(s, c).Cause == nil {
			sum.Moved = append(sum.Moved, report.Rename{From: c.Previous, To: c.Addr})
		}
	}
	return sum
}

func unpaired(s prepared, fates *fate.Set) []report.Unpaired {
	var list []report.Unpaired
	for _, r := range s.pairs.Rejected {
		if cause := fates.Of(s.State, r.Old).Cause; cause != nil && cause.Migration != nil {
			continue // its pair is in another state, or of another provider
		}
		u := report.Unpaired{StateID: s.StateID, Address: r.Old.Addr, Reason: r.Reason}
		if r.Nearest != nil {
			u.Nearest = r.Nearest.Addr
		}
		list = append(list, u)
	}
	return list
}
