// Package ci runs the review without a server: once for each event in GitHub
// Actions, or once for each call from another CI.
//
// It acts with a token that it is given, and reports with a commit status. In
// place of a database it keeps a record at the end of the review comment, and
// the record's digest in the status. Comments can be edited and copied, but a
// status cannot, so a record that no status vouches for is ignored. The price
// is that whoever deletes the comment withdraws the decisions in it.
//
// Runs may be cancelled, repeated or concurrent. Each reads all comments for
// commands, so none is lost with its run, and the order of the statuses settles
// which of two runs must start over.
package ci

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/review"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/review/gather"
)

const (
	// maxSleep is the longest that a run stays for a deadline. A later one is
	// that of a job, whose end starts another run.
	maxSleep = 30 * time.Second
	// maxLimitWait is the longest that a run stays for a rate limit to end.
	maxLimitWait = 2 * time.Minute
	maxFaults    = 3
	maxRounds    = 50 // reviews of one subject, for whatever reason
)

// Config says where to review, and as whom.
type Config struct {
	APIURL     string // empty means github.com
	Repository string // OWNER/NAME
	Token      string
	RunID      int64 // of the workflow run that this is part of, if any
	// AppToken says that the token is an App's, whose commits start workflows.
	// GitHub tells a person's token from a job's, but not an App's.
	AppToken bool
	// Reported is told each verdict. A run that waits may report several on one commit.
	Reported func(Result)
	Logger   *slog.Logger

	// Now and Sleep are the real clock's if nil.
	Now   func() time.Time
	Sleep func(context.Context, time.Duration) error
}

// A Result is one verdict that was reported.
type Result struct {
	Commit     string
	Number     int // 0 for a merge group
	Conclusion gate.Conclusion
	State      string // of the commit status
	Markdown   string // the review, as its comment has it
}

// A Call is what another CI hands over for a pull request.
type Call struct {
	Number int
	Plans  []gather.Delivered
	Last   bool // no more plans will come for this commit
}

// A Runner reviews for one repository.
type Runner struct {
	Config
	repo     *github.Repo
	reviewer *review.Reviewer
	own      github.Run // zero outside of Actions
}

// New checks cfg and returns a Runner. It sends nothing.
func New(cfg Config) (*Runner, error) {
	repo, err := github.NewTokenRepo(github.Config{APIURL: cfg.APIURL}, cfg.Repository, cfg.Token)
	if err != nil {
		return nil, err
	}
	if cfg.Now == nil {
		cfg.Now = time.Now
	}
	if cfg.Sleep == nil {
		cfg.Sleep = sleep
	}
	cfg.Logger = cmp.Or(cfg.Logger, slog.New(slog.DiscardHandler))
	repo.AddLogin(github.ActionsBot)
	return &Runner{Config: cfg, repo: repo, reviewer: review.New(review.Options{Now: cfg.Now, Logger: cfg.Logger})}, nil
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-time.After(d):
		return nil
	}
}

// Deliver reviews a pull request with the plans of a call, and those of earlier ones.
func (r *Runner) Deliver(ctx context.Context, call Call) error {
	user, err := r.repo.User(ctx)
	if err != nil {
		return err
	}
	r.repo.AddLogin(user)
	if err := r.findOwnRun(ctx); err != nil {
		return err
	}
	return r.review(ctx, &session{Runner: r, subject: review.Subject{Number: call.Number}, call: &call})
}

// findOwnRun learns which workflow this is, so that nobody waits for its runs.
func (r *Runner) findOwnRun(ctx context.Context) (err error) {
	if r.RunID == 0 {
		return nil
	}
	if r.own, err = r.repo.Run(ctx, r.RunID); github.Final(err) {
		return nil // the run is still known by its id
	}
	return err
}

// review repeats a subject's review until nothing is left that this run can do.
func (r *Runner) review(ctx context.Context, s *session) error {
	faults := 0
	for range maxRounds {
		again, err := s.once(ctx, faults+1)
		var wait time.Duration
		switch until, limited := github.RetryAt(err); {
		case err == nil:
			var more bool
			if wait, more = s.next(again); !more {
				return nil
			}
		case errors.Is(err, errChangedMeanwhile):
		case limited && time.Until(until) <= maxLimitWait:
			wait = time.Until(until)
		case ctx.Err() == nil && isTransient(err) && faults+1 < maxFaults:
			faults++
			wait = time.Duration(faults) * time.Second
		default:
			return s.fail(ctx, err)
		}
		if err := r.Sleep(ctx, wait); err != nil {
			return err
		}
	}
	return s.fail(ctx, fmt.Errorf("the pull request kept changing during %d reviews", maxRounds))
}

// isTransient reports whether a failure may be over in a moment.
func isTransient(err error) bool {
	return !github.Final(err) && !errors.Is(err, github.ErrRateLimited) && !errors.Is(err, github.ErrUnauthorized)
}

func (s *session) task(attempt int) review.Task {
	return review.Task{Subject: s.subject, Repo: s.repo, Actor: s, Keeper: s, Memo: s.memo, Attempt: attempt}
}

func (s *session) once(ctx context.Context, attempt int) (again time.Time, _ error) {
	if err := s.load(ctx); err != nil {
		return time.Time{}, err
	}
	again, err := s.reviewer.Run(ctx, s.task(attempt))
	if err != nil {
		return time.Time{}, err
	}
	return again, s.confirm(ctx)
}

// next reports whether this run must review again, and after what wait.
func (s *session) next(again time.Time) (time.Duration, bool) {
	waiting, now := s.verdict != nil && s.verdict.Conclusion == gate.Waiting, s.Now()
	switch {
	case waiting && s.wrote && s.call == nil:
		// The awaited job may have ended meanwhile, and its run have found nothing to change.
		return 0, true
	case again.IsZero(), waiting && s.verdict.Deadline.Sub(now) > maxSleep, !waiting && again.Sub(now) > maxSleep:
		return 0, false
	}
	return again.Sub(now), true
}

// fail concludes the status with the cause, so that it does not stay pending.
func (s *session) fail(ctx context.Context, cause error) error {
	if s.failing = true; s.verdict != nil || errors.Is(cause, github.ErrNotFound) {
		return cause
	}
	if err := s.reviewer.Fail(ctx, s.task(maxFaults), cause); err != nil || s.verdict == nil {
		return cause
	}
	s.Logger.ErrorContext(ctx, "the review failed", "error", cause)
	return nil
}
