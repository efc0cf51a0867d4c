package review

import (
	"context"
	"errors"
	"io/fs"
	"time"

	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/review/gather"
	"github.com/planward/planward/internal/review/publish"
	"github.com/planward/planward/internal/settings"
)

const (
	// A run still reads as in progress for a moment after its last job's
	// event, and no further event need come.
	quickPoll = 2 * time.Second
	slowPoll  = time.Minute // while a plan job runs, whose end will be an event
	maxPoll   = 5 * time.Minute
	// maxCommentPolls bounds the reviews made only because a comment failed.
	maxCommentPolls = 12
)

// An attempt is one try at a task.
type attempt struct {
	*Reviewer
	Task
	out *publish.Publisher
}

func (a *attempt) save(ctx context.Context) error { return a.Keeper.SaveMemo(ctx, a.Memo) }

// publishTo sets the commit, and the pull request if any, that the attempt writes to.
func (a *attempt) publishTo(number int, commit string) {
	a.out = &publish.Publisher{Repo: a.Repo, Number: number, Commit: commit, Record: &a.Memo.Published,
		CheckLease: a.Keeper.CheckLease}
	a.out.Begin()
}

// commentContext returns what every verdict of this attempt has in common.
func (a *attempt) commentContext() comment.Context {
	return comment.Context{PullRequest: a.out.Number != 0, Commit: a.out.Commit, RepoURL: a.Repo.WebURL()}
}

// nextPoll returns when to review again with no event. The waits double until one comes.
func (a *attempt) nextPoll(first time.Duration) time.Time {
	if a.Memo.Event != a.Event {
		a.Memo.Event, a.Memo.Polls = a.Event, 0
	}
	wait := min(first<<min(a.Memo.Polls, 8), maxPoll)
	a.Memo.Polls++
	return a.now().Add(wait)
}

// nextSearch returns when to search again for plans.
func (a *attempt) nextSearch(plans *gather.Plans) time.Time {
	first := quickPoll
	if plans.Busy {
		first = slowPoll
	}
	return earliest(a.nextPoll(first), plans.Deadline)
}

// publish writes the check, and then the comment. A comment that fails is no
// error, or the last attempt would replace a sound verdict with a failure:
// publish returns when to try it again instead.
func (a *attempt) publish(
	ctx context.Context, v publish.Verdict, head fs.FS, newCheck bool,
) (again time.Time, _ error) {
	if err := a.Actor.Report(ctx, a.out, v, newCheck); err != nil || a.out.Number == 0 {
		return time.Time{}, err
	}
	again, err := a.warnAndRetry(ctx, "the check is published, but not every comment", a.out.Comment(ctx, v, head))
	if err != nil {
		return time.Time{}, err
	}
	retry, err := a.retire(ctx, false)
	return earliest(again, retry), err
}

// retire ends the check runs that nobody waits for any more. They never pass,
// unless every check does: their plans were not seen.
func (a *attempt) retire(ctx context.Context, closed bool) (again time.Time, _ error) {
	err := a.Actor.Retire(ctx, a.out, gate.ConclusionWithoutReview(a.lastSettings()), closed)
	return a.warnAndRetry(ctx, "an earlier commit's check is still in progress", err)
}

// lastSettings returns what the memo knows of the settings.
func (a *attempt) lastSettings() (s settings.Settings) {
	if a.Memo.Advisory {
		s.Mode = settings.ModeAdvisory
	}
	return s
}

// warnAndRetry turns GitHub's failure to take a write that the check does not
// depend on into a warning, and a time to try again if that may help.
func (a *attempt) warnAndRetry(ctx context.Context, warning string, err error) (again time.Time, _ error) {
	if _, theirs := errors.AsType[*github.Error](err); !theirs || errors.Is(err, github.ErrRateLimited) {
		return time.Time{}, err
	}
	a.log.WarnContext(ctx, warning, "subject", a.Repo.String()+a.String(), "delivery", a.Event, "error", err)
	if until, deferred := github.DeferredUntil(err); deferred {
		return a.now().Add(time.Until(until)), nil
	}
	if next := a.nextPoll(quickPoll); errors.Is(err, github.ErrUnavailable) && a.Memo.Polls <= maxCommentPolls {
		return next, nil
	}
	return time.Time{}, nil
}

// earliest returns the first of some times, of which zero means never.
func earliest(times ...time.Time) (first time.Time) {
	for _, t := range times {
		if first.IsZero() || !t.IsZero() && t.Before(first) {
			first = t
		}
	}
	return first
}
