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

// pullRequest reviews the pull request's head as it is now, carries out the
// pending requests, and returns when to review again.
func (a *attempt) pullRequest(ctx context.Context) (time.Time, error) {
	pr, err := a.Repo.PullRequest(ctx, a.Number)
	if err != nil {
		return time.Time{}, err
	}
	a.publishTo(pr.Number, pr.Head)
	a.out.Note(pr, a.started)
	pending, err := a.Keeper.Requests(ctx)
	if err != nil {
		return time.Time{}, err
	}
	if !pr.Open {
		if err := errors.Join(a.discard(ctx, pending), a.Keeper.Close(ctx)); err != nil {
			return time.Time{}, err
		}
		return a.retire(ctx, true)
	}

	assessed, err := a.assessPull(ctx, pr)
	if err == nil {
		defer assessed.plans.Release()
	}
	cause, err := a.classifyFailure(err)
	if err != nil {
		return time.Time{}, err
	}
	answers, err := a.runRequests(ctx, pr, assessed, pending)
	if err != nil {
		return time.Time{}, err
	}

	var (
		v     publish.Verdict
		head  fs.FS
		again time.Time
	)
	if cause != nil {
		v = a.unreviewed(cause)
	} else {
		v, head = assessed.verdict(a.commentContext()), assessed.sources.Head.FS
		if err := a.recordShown(ctx, pr, gate.Keys(assessed.report), v); err != nil {
			return time.Time{}, err
		}
	}
	if v.Conclusion == gate.Waiting {
		again = a.nextSearch(assessed.plans)
	}
	if err := a.save(ctx); err != nil {
		return time.Time{}, err
	}

	newCheck := slices.ContainsFunc(answers, func(answer Answer) bool { return answer.NewCheck })
	retry, err := a.publish(ctx, v, head, newCheck)
	var retryLabels time.Time
	if err == nil && cause == nil {
		retryLabels, err = a.label(ctx, pr, assessed, v)
	}
	if err != nil && !errors.Is(err, publish.ErrOvertaken) {
		return time.Time{}, err
	}
	// Answers come last, so that a reaction means that the effect can be seen.
	retryAnswers, answerErr := a.answer(ctx, pending, answers)
	if answerErr != nil {
		return time.Time{}, answerErr
	}
	return earliest(again, retry, retryLabels, retryAnswers), err
}

// label says what the plans do. Until all are there that is not known, and no label stays.
func (a *attempt) label(
	ctx context.Context, pr github.PullRequest, assessed *assessment, v publish.Verdict,
) (again time.Time, _ error) {
	var effect report.Effect
	if assessed.plans.Complete() && v.Context.Failure == nil {
		effect = v.Report.Effect
	}
	wanted, others := assessed.sources.Settings.Labels.For(effect)
	return a.warnAndRetry(ctx, "the labels are not up to date", a.out.Labels(ctx, pr.Labels, wanted, others))
}

func (a *attempt) assessPull(ctx context.Context, pr github.PullRequest) (*assessment, error) {
	c, err := a.Repo.Compare(ctx, pr)
	if err != nil {
		return nil, err
	}
	a.out.Patches = c.Patches
	trigger := gate.Trigger{
		BaseBranch: pr.BaseRef, HeadBranch: pr.HeadRef, Author: pr.Author, Fork: pr.Fork, Conflicts: pr.Conflicts,
	}
	return a.assess(ctx, gather.Commits{Head: pr.Head, Base: c.MergeBase, Tip: c.Tip}, trigger, pr.Number)
}
