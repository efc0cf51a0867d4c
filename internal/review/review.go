// Package review takes one pull request or merge group from start to end.
//
// An event only says "look again": each look reads GitHub afresh, works out
// the whole verdict, and writes what differs. So events may come in any order,
// twice or not at all, and a look that is cut short can simply be repeated.
// The price is some reading that a look which changes nothing could have spared.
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
	"github.com/planward/planward/internal/store"
)

// DefaultTimeout is how long one review may read and analyse, by default.
const DefaultTimeout = 10 * time.Minute

// maxPasses is how often one look starts over for pushes that overtake it.
const maxPasses = 3

// Options tune a Reviewer. The zero Options are the defaults.
type Options struct {
	TempDir      string // see [gather.Options] for these three
	MemoryBudget int64
	MaxPlanBytes int64
	// Timeout limits one review's reading and analysis. Past it the check fails.
	Timeout time.Duration
	Now     func() time.Time // must agree with the store's clock
	Logger  *slog.Logger
}

// A Reviewer reviews for all of a process's workers. It is safe for concurrent use.
type Reviewer struct {
	app      *github.App
	store    *store.Store
	gatherer *gather.Gatherer
	timeout  time.Duration
	now      func() time.Time
	log      *slog.Logger
}

// New returns a Reviewer.
func New(app *github.App, st *store.Store, opts Options) *Reviewer {
	r := &Reviewer{
		app: app, store: st, timeout: cmp.Or(opts.Timeout, DefaultTimeout),
		now: opts.Now, log: cmp.Or(opts.Logger, slog.New(slog.DiscardHandler)),
		gatherer: gather.New(gather.Options{TempDir: opts.TempDir, MemoryBudget: opts.MemoryBudget, MaxPlanBytes: opts.MaxPlanBytes}),
	}
	if r.now == nil {
		r.now = time.Now
	}
	return r
}

// Resolve returns the open pull requests whose head is a subject's commit.
// An event need not name its branch, so the commit may be a merge group's
// instead. If that has concluded, it is asked for again.
func (r *Reviewer) Resolve(ctx context.Context, commit store.Subject) ([]int, error) {
	group := store.Subject{Repo: commit.Repo, Kind: store.MergeGroup, SHA: commit.SHA}
	if verdict, err := r.store.Verdict(ctx, group, group.SHA); err != nil {
		return nil, err
	} else if verdict != "" {
		return nil, r.store.Want(ctx, store.Event{Subject: group})
	}
	suites, err := r.store.Suites(ctx, commit.Repo, commit.SHA)
	if err != nil {
		return nil, err
	}
	prs, err := r.app.Repo(github.RepoID(commit.Repo)).PullRequestsAt(ctx, commit.SHA, suites)
	var numbers []int
	for _, pr := range prs {
		numbers = append(numbers, pr.Number)
	}
	return numbers, err
}

// Run looks at a leased pull request or merge group. The outcome says when to
// look again if no event comes. After an error the look should be repeated:
// at [github.RetryAt] for a rate limit, and never if it is [github.Final].
// Faults that a repeat cannot mend are no error here; they conclude the check.
func (r *Reviewer) Run(ctx context.Context, lease *store.Lease) (store.Outcome, error) {
	l := r.newLook(lease)
	pass := l.pullRequest
	if lease.Subject.Kind == store.MergeGroup {
		pass = l.mergeGroup
	}
	for range maxPasses {
		again, err := pass(ctx)
		if saveErr := l.save(ctx); saveErr != nil {
			return store.Outcome{}, errors.Join(saveErr, err)
		}
		if !errors.Is(err, publish.ErrOvertaken) {
			return store.Outcome{Again: again}, err
		}
	}
	return store.Outcome{Again: r.now()}, nil
}

// Fail concludes the check after the last attempt at a look, so that it does
// not hang, and says how to try again.
func (r *Reviewer) Fail(ctx context.Context, lease *store.Lease, cause error) error {
	l := r.newLook(lease)
	if lease.Subject.Kind == store.MergeGroup {
		l.aim(0, lease.Subject.SHA)
	} else {
		pr, err := l.repo.PullRequest(ctx, lease.Subject.Number)
		switch {
		case err == nil && !pr.Open:
			return nil
		case err == nil:
			l.aim(pr.Number, pr.Head)
		case lease.Subject.SHA != "" && !errors.Is(err, github.ErrNotFound):
			l.aim(0, lease.Subject.SHA) // the check alone, on the last head that an event named
		default:
			return fmt.Errorf("find the commit to report on: %w", err)
		}
	}
	_, err := l.publish(ctx, l.broken(cause), nil, false)
	return errors.Join(err, l.save(ctx))
}
