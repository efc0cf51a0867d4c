package review

import (
	"context"
	"errors"
	"slices"

	"github.com/planward/planward/internal/analysis"
	"github.com/planward/planward/internal/analysis/rules"
	"github.com/planward/planward/internal/analysis/state"
	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/review/gather"
	"github.com/planward/planward/internal/review/publish"
	"github.com/planward/planward/internal/store"
	"github.com/planward/planward/internal/terraform/addr"
)

// An assessment is one commit's review, before it is published.
type assessment struct {
	sources *gather.Sources
	plans   *gather.Plans
	trigger gate.Trigger
	decisions
	report *report.Report // with no acceptance marked
}

// decisions are what reviewers have told planward.
type decisions struct {
	accepted       map[gate.Key]report.Acceptance
	pairs, unpairs []report.Rename
}

// limited returns a context that ends when the review is out of time.
func (l *look) limited(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeoutCause(ctx, l.timeout, &fault{report.Say("The review took longer than the limit of %s.", l.timeout)})
}

// assess reads and analyses a commit, with the decisions made on the given
// pull requests. Unless it fails, the caller must release the plans.
func (l *look) assess(ctx context.Context, at gather.Commits, trigger gate.Trigger, pulls ...int) (*assessment, error) {
	head, err := l.store.SeeHead(ctx, l.lease.Subject, at.Head)
	if err != nil {
		return nil, err
	}
	suites, err := l.store.Suites(ctx, l.lease.Subject.Repo, at.Head)
	if err != nil {
		return nil, err
	}
	a := &assessment{trigger: trigger}
	if a.decisions, err = l.decisions(ctx, pulls); err != nil {
		return nil, err
	}
	ctx, cancel := l.limited(ctx)
	defer cancel()
	if a.sources, err = l.gatherer.Sources(ctx, l.repo, at); err != nil {
		return nil, err
	}
	l.memo.Advisory = a.sources.Settings.Advisory()
	a.plans, err = l.gatherer.Plans(ctx, l.repo, at.Head, suites, gate.Situation{
		Change: a.sources.Change, Trigger: trigger, Workflows: a.sources.Workflows,
		Version: a.sources.Version, Seen: head.FirstSeen, Now: l.now(),
	})
	if err != nil {
		return nil, err
	}
	if a.report, err = a.analyse(ctx, a.decisions); err != nil {
		a.plans.Release()
		return nil, err
	}
	return a, nil
}

func (l *look) decisions(ctx context.Context, pulls []int) (decisions, error) {
	d := decisions{accepted: map[gate.Key]report.Acceptance{}}
	for _, number := range pulls {
		subject := l.lease.Subject.Repo.Pull(number)
		acceptances, err := l.store.Acceptances(ctx, subject)
		if err != nil {
			return d, err
		}
		for _, a := range acceptances {
			key := gate.Key{StateID: report.StateID{Root: a.Root, Workspace: a.Workspace}, Rule: a.Rule, Target: a.Target, Binding: a.Binding}
			d.accepted[key] = report.Acceptance{By: a.By, Reason: a.Reason}
		}
		pairings, err := l.store.Pairings(ctx, subject)
		if err != nil {
			return d, err
		}
		for _, p := range pairings {
			from, fromErr := addr.ParseInstance(p.From)
			to, toErr := addr.ParseInstance(p.To)
			if err := errors.Join(fromErr, toErr); err != nil {
				return d, err
			}
			d = d.with(report.Rename{From: from, To: to}, p.Paired)
		}
	}
	return d, nil
}

// with returns the decisions after one more pairing, as [store.Store.Pair] leaves them.
func (d decisions) with(r report.Rename, paired bool) decisions {
	d.unpairs = slices.DeleteFunc(slices.Clone(d.unpairs), func(old report.Rename) bool { return old == r })
	d.pairs = slices.DeleteFunc(slices.Clone(d.pairs), func(old report.Rename) bool {
		return old == r || paired && (old.From == r.From || old.To == r.To)
	})
	if paired {
		d.pairs = append(d.pairs, r)
	} else {
		d.unpairs = append(d.unpairs, r)
	}
	return d
}

func acceptanceOf(key gate.Key, a report.Acceptance) store.Acceptance {
	return store.Acceptance{
		Root: key.Root, Workspace: key.Workspace, Rule: key.Rule, Target: key.Target, Binding: key.Binding,
		By: a.By, Reason: a.Reason,
	}
}

func (a *assessment) analyse(ctx context.Context, d decisions) (*report.Report, error) {
	in := analysis.Input{
		Head: a.sources.Head, Base: a.sources.Base, Settings: a.sources.Settings, Pairs: d.pairs, Unpairs: d.unpairs,
		PullRequest: rules.PullRequest{
			BaseBranch: a.trigger.BaseBranch, Tip: a.sources.Tip, Missing: a.plans.Missing, Artifacts: map[report.StateID]string{},
		},
	}
	for _, credit := range a.plans.Plans {
		in.States = append(in.States, state.State{StateID: credit.StateID, Plan: credit.Plan})
		in.PullRequest.Artifacts[credit.StateID] = credit.Name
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
	gate.MarkAccepted(&r, a.accepted)
	v := publish.Verdict{Report: &r, Conclusion: gate.Decide(&r, a.plans.Tally, s)}

	c.Threshold, c.Advisory, c.Fork = s.Threshold(), s.Advisory(), a.trigger.Fork
	c.Waiting, c.Expected, c.NeedsMaintainer = a.plans.Waiting, a.plans.Expected, v.Conclusion == gate.ActionRequired
	c.Remarks = slices.Concat(c.Remarks, a.sources.Remarks)
	if c.Fork && len(r.Edits) > 0 {
		// Without a patch the comment still shows the blocks.
		c.Patch, _ = comment.Patch(&r, a.sources.Head.FS)
	}
	if c.Failure = a.sources.Fault; c.Failure != nil {
		v.Conclusion, c.Waiting = gate.Broken(s), nil
	}
	v.Context = c
	return v
}
