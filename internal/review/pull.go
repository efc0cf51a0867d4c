package review

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"time"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/review/gather"
	"github.com/planward/planward/internal/review/publish"
)

// maxShown bounds the memo. Findings past it are accepted as they stand now.
const maxShown = 2000

// pullRequest reviews the pull request's head as it is now, carries out the
// pending commands, and returns when to look again.
func (l *look) pullRequest(ctx context.Context) (time.Time, error) {
	pr, err := l.repo.PullRequest(ctx, l.lease.Subject.Number)
	if err != nil {
		return time.Time{}, err
	}
	l.aim(pr.Number, pr.Head)
	pending, err := l.store.Commands(ctx, l.lease.Subject)
	if err != nil {
		return time.Time{}, err
	}
	if !pr.Open {
		if err := l.drop(ctx, pending); err != nil {
			return time.Time{}, err
		}
		return l.retire(ctx, true)
	}

	var (
		v     publish.Verdict
		head  fs.FS
		again time.Time
	)
	a, err := l.assessPull(ctx, pr)
	if err == nil {
		defer a.plans.Release()
	}
	cause, err := l.triage(err)
	if err != nil {
		return time.Time{}, err
	}
	answers, err := l.obey(ctx, pr, a, pending)
	if err != nil {
		return time.Time{}, err
	}
	if cause != nil {
		v = l.broken(cause)
	} else {
		v, head = a.verdict(l.context()), a.sources.Head.FS
		l.show(v)
	}
	if v.Conclusion == gate.Waiting {
		again = l.await(a.plans)
	}
	if err := l.save(ctx); err != nil {
		return time.Time{}, err
	}

	retry, err := l.publish(ctx, v, head, slices.ContainsFunc(answers, func(a answer) bool { return a.afresh }))
	if err != nil && !errors.Is(err, publish.ErrOvertaken) {
		return time.Time{}, err
	}
	// Answers come last, so that a reaction means that the effect can be seen.
	retryAnswers, answerErr := l.answer(ctx, answers)
	if answerErr != nil {
		return time.Time{}, answerErr
	}
	return earliest(again, earliest(retry, retryAnswers)), err
}

func (l *look) assessPull(ctx context.Context, pr github.PullRequest) (*assessment, error) {
	c, err := l.repo.Compare(ctx, pr)
	if err != nil {
		return nil, err
	}
	trigger := gate.Trigger{BaseBranch: pr.BaseRef, HeadBranch: pr.HeadRef, Fork: pr.Fork, Conflicts: pr.Conflicts}
	return l.assess(ctx, gather.Commits{Head: pr.Head, Base: c.MergeBase, Tip: c.Tip}, trigger, pr.Number)
}

// show notes the findings that are about to be published. Those of a root
// whose plan is awaited stay, since the stale comment still shows them.
func (l *look) show(v publish.Verdict) {
	kept := slices.DeleteFunc(l.memo.Shown, func(k gate.Key) bool {
		return !slices.ContainsFunc(v.Context.Waiting, func(s report.StateID) bool { return s.Root == k.Root })
	})
	shown := gate.Keys(v.Report)
	for _, k := range kept {
		if !slices.Contains(shown, k) {
			shown = append(shown, k)
		}
	}
	l.memo.Shown = shown[:min(len(shown), maxShown)]
}
