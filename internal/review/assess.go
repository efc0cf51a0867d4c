package review

import (
	"context"
	"slices"
	"time"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/review/gather"
	"github.com/planward/planward/internal/review/publish"
)

// An assessment is one commit's review, before it is published.
type assessment struct {
	sources   *gather.Sources
	plans     *gather.Plans
	trigger   gate.Trigger
	firstSeen time.Time
	Decisions
	report *report.Report // with no acceptance marked
}

// withTimeLimit returns a context that ends when the review is out of time.
func (a *attempt) withTimeLimit(ctx context.Context) (context.Context, context.CancelFunc) {
	late := &fault{report.Say("The review took longer than the limit of %s.", a.timeout)}
	return context.WithTimeoutCause(ctx, a.timeout, late)
}

// assess reads and analyses a commit, with the decisions made on the given
// pull requests. Unless it fails, the caller must release the plans.
func (a *attempt) assess(
	ctx context.Context, at gather.Commits, trigger gate.Trigger, pulls ...int,
) (*assessment, error) {
	history, err := a.Keeper.History(ctx, at.Head)
	if err != nil {
		return nil, err
	}
	assessed := &assessment{trigger: trigger, firstSeen: history.FirstSeen}
	if assessed.Decisions, err = a.decisions(ctx, pulls); err != nil {
		return nil, err
	}
	limited, cancel := a.withTimeLimit(ctx)
	defer cancel()
	if assessed.sources, err = a.gatherer.Sources(limited, a.Repo, at, trigger.BaseBranch); err != nil {
		return nil, err
	}
	a.Memo.Advisory = assessed.sources.Settings.Advisory()
	assessed.plans, err = a.gatherer.Plans(limited, a.Repo, assessed.sources, trigger, history, a.now())
	if err != nil {
		return nil, err
	}
	if err = a.Keeper.Remember(ctx, at.Head, assessed.plans); err == nil {
		assessed.report, err = assessed.analyse(limited, assessed.Decisions)
	}
	if err != nil {
		assessed.plans.Release()
		return nil, err
	}
	return assessed, nil
}

func (a *assessment) analyse(ctx context.Context, d Decisions) (*report.Report, error) {
	in := analysis.Input{
		Head: a.sources.Head, Base: a.sources.Base, Settings: a.sources.Settings, Pairs: d.Pairs, Unpairs: d.Unpairs,
		PullRequest: rules.PullRequest{
			BaseBranch: a.trigger.BaseBranch, Tip: a.sources.Tip, Missing: a.plans.Missing,
			Artifacts: map[report.StateID]string{},
		},
	}
	for _, planned := range a.plans.Plans {
		in.States = append(in.States, state.State{
			StateID: planned.StateID, Plan: planned.Plan, Clues: state.Clues{Made: planned.Made},
		})
		if !planned.Run.Direct {
			in.PullRequest.Artifacts[planned.StateID] = planned.Name
		}
	}
	r, err := analysis.Run(ctx, in)
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err != nil: // the analysis is pure, so it would fail the same way again
		return nil, &fault{report.Say("planward met a fault of its own, which is worth reporting: %s.", err.Error())}
	}
	return r, nil
}

// verdict applies the acceptances and the gate to the report.
func (a *assessment) verdict(c comment.Context) publish.Verdict {
	r, s := *a.report, a.sources.Settings
	r.Findings = slices.Clone(r.Findings)
	gate.MarkAccepted(&r, a.Accepted)
	v := publish.Verdict{Report: &r, Conclusion: gate.Decide(&r, a.plans.Tally, s), Deadline: a.plans.Deadline}

	c.Threshold, c.Advisory, c.Fork = s.Threshold(), s.Advisory(), a.trigger.Fork
	c.Waiting, c.Expected, c.NeedsMaintainer = a.plans.Waiting, a.plans.Expected, v.Conclusion == gate.ActionRequired
	c.Remarks = slices.Concat(c.Remarks, a.sources.Remarks)
	if c.Fork && len(r.Edits) > 0 {
		// Without a patch the comment still shows the blocks.
		c.Patch, _ = comment.Patch(&r, a.sources.Head.FS)
	}
	if c.Failure = a.sources.Fault; c.Failure != nil {
		v.Conclusion, c.Waiting = gate.ConclusionWithoutReview(s), nil
	}
	v.Context = c
	return v
}
