package review

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"time"

	"github.com/planward/planward/internal/comment"
	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/review/gather"
	"github.com/planward/planward/internal/review/publish"
	"github.com/planward/planward/internal/settings"
	"github.com/planward/planward/internal/store"
)

const (
	// A run still reads as in progress for a moment after its last job's
	// event, and no further event need come.
	quickPoll = 2 * time.Second
	slowPoll  = time.Minute // while a job runs, whose end will be an event
	maxPoll   = 5 * time.Minute
	// maxCommentPolls bounds the looks made only because a comment failed.
	maxCommentPolls = 12
)

const memoVersion = 1

// A memo is what one look leaves for the next. It holds no plan's values.
type memo struct {
	Version   int            `json:"version"`
	Published publish.Record `json:"published,omitzero"`
	// Shown are the findings that reviewers have been shown. An acceptance
	// is of these, so it cannot cover what a push has changed meanwhile.
	Shown    []gate.Key `json:"shown,omitempty"`
	Advisory bool       `json:"advisory,omitempty"` // as the settings last said
	Applying applying   `json:"applying,omitzero"`
	// Polls counts the looks since the event of Delivery.
	Delivery string `json:"delivery,omitempty"`
	Polls    int    `json:"polls,omitempty"`
}

// applying notes a commit that is about to be made for a command.
type applying struct {
	Command string `json:"command"`
	Parent  string `json:"parent"`
}

// A look is one worker's turn at a subject.
type look struct {
	*Reviewer
	lease *store.Lease
	repo  *github.Repo
	memo  memo
	out   *publish.Publisher
}

func (r *Reviewer) newLook(lease *store.Lease) *look {
	l := &look{Reviewer: r, lease: lease, repo: r.app.Repo(github.RepoID(lease.Subject.Repo))}
	// Without a memo a look is only slower, so one of another version is dropped.
	if json.Unmarshal(lease.Memo, &l.memo) != nil || l.memo.Version != memoVersion {
		l.memo = memo{Version: memoVersion}
	}
	return l
}

func (l *look) save(ctx context.Context) error {
	data, err := json.Marshal(l.memo)
	if err != nil || bytes.Equal(data, l.lease.Memo) {
		return err
	}
	return l.lease.SaveMemo(ctx, data)
}

// aim sets the commit, and the pull request if any, that the look writes to.
func (l *look) aim(number int, commit string) {
	l.out = &publish.Publisher{Repo: l.repo, Number: number, Commit: commit, Record: &l.memo.Published, Hold: l.lease.Renew}
	l.out.Begin()
}

// context returns what every verdict of this look has in common.
func (l *look) context() comment.Context {
	return comment.Context{PullRequest: l.out.Number != 0, Commit: l.out.Commit, RepoURL: l.repo.WebURL()}
}

// poll returns when to look again with no event. The waits double until one comes.
func (l *look) poll(first time.Duration) time.Time {
	if l.memo.Delivery != l.lease.Delivery {
		l.memo.Delivery, l.memo.Polls = l.lease.Delivery, 0
	}
	wait := min(first<<min(l.memo.Polls, 8), maxPoll)
	l.memo.Polls++
	return l.now().Add(wait)
}

// await returns when to look again for plans.
func (l *look) await(plans *gather.Plans) time.Time {
	first := quickPoll
	if plans.Busy {
		first = slowPoll
	}
	if next := l.poll(first); next.Before(plans.Deadline) {
		return next
	}
	return plans.Deadline
}

// publish writes the check, and then the comment. A comment that fails is no
// error, or the last attempt would replace a sound verdict with a failure:
// publish returns when to try it again instead.
func (l *look) publish(ctx context.Context, v publish.Verdict, head fs.FS, afresh bool) (again time.Time, _ error) {
	if err := l.out.Check(ctx, v, afresh); err != nil {
		return time.Time{}, err
	}
	if err := l.store.SetVerdict(ctx, l.lease.Subject, l.out.Commit, string(v.Conclusion)); err != nil || l.out.Number == 0 {
		return time.Time{}, err
	}
	again, err := l.forgive(ctx, "the check is published, but not all of the comments", l.out.Comment(ctx, v, head))
	if err != nil {
		return time.Time{}, err
	}
	retry, err := l.retire(ctx, false)
	return earliest(again, retry), err
}

// retire ends the checks that nobody waits for any more. They never pass,
// unless every check does: their plans were not seen.
func (l *look) retire(ctx context.Context, closed bool) (again time.Time, _ error) {
	return l.forgive(ctx, "an earlier commit's check is still in progress", l.out.Retire(ctx, gate.Broken(l.lastSettings()), closed))
}

// lastSettings returns what the memo knows of the settings.
func (l *look) lastSettings() (s settings.Settings) {
	if l.memo.Advisory {
		s.Mode = settings.ModeAdvisory
	}
	return s
}

// forgive turns GitHub's failure to take a write that the check does not
// depend on into a warning, and a time to try again if that may help.
func (l *look) forgive(ctx context.Context, warning string, err error) (again time.Time, _ error) {
	if _, theirs := errors.AsType[*github.Error](err); !theirs || errors.Is(err, github.ErrRateLimited) {
		return time.Time{}, err
	}
	l.log.WarnContext(ctx, warning, "subject", l.lease.Subject.String(), "delivery", l.lease.Delivery, "error", err)
	if next := l.poll(quickPoll); errors.Is(err, github.ErrUnavailable) && l.memo.Polls <= maxCommentPolls {
		return next, nil
	}
	return time.Time{}, nil
}

// earliest returns the first of two times, of which zero means never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// A fault is a failure that repeating the look cannot mend. Its text is shown.
type fault struct{ text report.Text }

func (f *fault) Error() string { return f.text.String() }

// lasting reports whether a failure to review should conclude the check now,
// rather than after more attempts.
func lasting(err error) bool {
	_, isFault := errors.AsType[*fault](err)
	_, isLimit := errors.AsType[*gather.LimitError](err)
	return isFault || isLimit || errors.Is(err, github.ErrForbidden) || errors.Is(err, github.ErrTooLarge)
}

// triage sorts a failure to review into a cause to conclude with, or an error
// to try again on. The subject exists, so a "not found" is no reason to give
// up on it: a new commit may be slow to show, or the App may lack a permission.
func (l *look) triage(failure error) (cause, retry error) {
	missing := errors.Is(failure, github.ErrNotFound)
	switch {
	case lasting(failure), missing && l.lease.Attempt > 2:
		return failure, nil
	case missing:
		return nil, errors.New(failure.Error()) // no longer [github.Final]
	}
	return nil, failure
}

// broken returns the verdict for a review that could not be made.
func (l *look) broken(cause error) publish.Verdict {
	s := l.lastSettings()
	v := publish.Verdict{Conclusion: gate.Broken(s), Context: l.context()}
	v.Context.Advisory, v.Context.Failure = s.Advisory(), explain(cause)
	return v
}

// explain words a cause for the pull request. Errors of other origins may
// name the server's files or its database, and stay in its log.
func explain(cause error) report.Text {
	if f, ok := errors.AsType[*fault](cause); ok {
		return f.text
	}
	if limit, ok := errors.AsType[*gather.LimitError](cause); ok {
		return report.Say("%s", report.Prose(limit.Reason))
	}
	e, ok := errors.AsType[*github.Error](cause)
	switch {
	case ok && errors.Is(e, github.ErrForbidden):
		return report.Say("GitHub denied planward access: %s. An owner must grant that permission in the App's installation.", e.Error())
	case ok:
		return report.Say("planward could not get what it needs from GitHub: %s.", e.Error())
	}
	return report.Say("The review failed several times on the server. Its log has the cause.")
}
