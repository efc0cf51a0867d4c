// Package review takes one pull request or merge group from start to end. The
// server and "planward ci" both run it, each with its own [Actor] and [Keeper].
//
// An event only says "review again": each review reads GitHub afresh, works out
// the whole verdict, and writes what differs. So events may come in any order,
// twice or not at all, and a review that is cut short can simply be repeated.
// The price is some reading that a review which changes nothing could have spared.
//
// The work is in the packages below: gather reads, gate decides, publish writes.
package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/review/gather"
	"github.com/planward/planward/internal/review/publish"
)

// DefaultTimeout is how long one review may read and analyse, by default.
const DefaultTimeout = 10 * time.Minute

// maxRestarts is how often one review starts over for pushes that overtake it.
const maxRestarts = 3

// Options tune a Reviewer. The zero Options are the defaults.
type Options struct {
	TempDir      string // see [gather.Options] for these three
	MemoryBudget int64
	MaxPlanBytes int64
	// Timeout limits one review's reading and analysis. Past it the check fails.
	Timeout time.Duration
	Now     func() time.Time // must agree with the keeper's clock
	Logger  *slog.Logger
}

// A Reviewer reviews for all of a process's workers. It is safe for concurrent use.
type Reviewer struct {
	gatherer *gather.Gatherer
	timeout  time.Duration
	now      func() time.Time
	started  time.Time
	log      *slog.Logger
}

// New returns a Reviewer.
func New(opts Options) *Reviewer {
	r := &Reviewer{
		timeout: cmp.Or(opts.Timeout, DefaultTimeout),
		now:     opts.Now,
		log:     cmp.Or(opts.Logger, slog.New(slog.DiscardHandler)),
		gatherer: gather.New(gather.Options{
			TempDir: opts.TempDir, MemoryBudget: opts.MemoryBudget, MaxPlanBytes: opts.MaxPlanBytes,
		}),
	}
	if r.now == nil {
		r.now = time.Now
	}
	r.started = r.now()
	return r
}

// Run reviews a pull request or merge group, and returns when to review it
// again if no event comes; zero means never. After an error the review should
// be repeated: at [github.RetryAt] for a rate limit, and never if it is
// [github.Final]. Faults that a repeat cannot mend are no error here; they
// conclude the check.
func (r *Reviewer) Run(ctx context.Context, task Task) (again time.Time, _ error) {
	a := &attempt{Reviewer: r, Task: task}
	review := a.pullRequest
	if task.Number == 0 {
		review = a.mergeGroup
	}
	for range maxRestarts {
		again, err := review(ctx)
		if saveErr := a.save(ctx); saveErr != nil {
			return time.Time{}, errors.Join(saveErr, err)
		}
		if !errors.Is(err, publish.ErrOvertaken) {
			return again, err
		}
	}
	return r.now(), nil
}

// Fail concludes the check after the last attempt at a review, so that it does
// not hang, and says how to try again.
func (r *Reviewer) Fail(ctx context.Context, task Task, cause error) error {
	a := &attempt{Reviewer: r, Task: task}
	if task.Number == 0 {
		a.publishTo(0, task.Commit)
	} else {
		pr, err := task.Repo.PullRequest(ctx, task.Number)
		switch {
		case err == nil && !pr.Open:
			return nil
		case err == nil:
			a.publishTo(pr.Number, pr.Head)
		case task.Commit != "" && !errors.Is(err, github.ErrNotFound):
			a.publishTo(0, task.Commit) // the check alone, on the last head that an event named
		default:
			return fmt.Errorf("find the commit to report on: %w", err)
		}
	}
	_, err := a.publish(ctx, a.unreviewed(cause), nil, false)
	return errors.Join(err, a.save(ctx))
}
