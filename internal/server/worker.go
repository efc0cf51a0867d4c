package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/store"
)

// When to stop trying, and say so on the check.
const (
	maxFaults  = 4  // attempts, when the fault is not GitHub's
	maxOutages = 20 // attempts, when GitHub does not answer: about eight minutes
	maxCrashes = 10 // reviews in a row that ended with the process
	// maxWait ends the attempts on a subject whose check cannot even be failed.
	maxWait = 3 * 24 * time.Hour

	maxBackoffFactor = 30
	// afterTimeout lets a review that has hit its limit publish that.
	afterTimeout = time.Minute
)

// A result says how a review ended. Its values label metrics.
type result string

const (
	done        result = "done"
	retried     result = "retried"
	rateLimited result = "rate_limited"
	interrupted result = "interrupted" // by shutdown or a lost lease
	failed      result = "failed"      // planward failed the check, and said why
	abandoned   result = "abandoned"   // the subject is gone or out of reach
)

var results = []result{done, retried, rateLimited, interrupted, failed, abandoned}

// A reviewer does the work of a review. It is an [appReviewer] outside of tests.
type reviewer interface {
	Resolve(context.Context, store.Subject) ([]int, error)
	Run(context.Context, *store.Lease) (store.Outcome, error)
	Fail(ctx context.Context, lease *store.Lease, cause error) error
}

// A worker runs reviews, and decides what follows one that fails.
type worker struct {
	reviewer reviewer
	store    *store.Store
	log      *slog.Logger
	metrics  *metrics
	timeout  time.Duration
	backoff  time.Duration
}

func (w *worker) handle(ctx context.Context, lease *store.Lease) store.Outcome {
	began := time.Now()
	log := w.log.With("subject", lease.Subject.String(), "installation", lease.Subject.Repo.Installation,
		"delivery", lease.Delivery, "attempt", lease.Attempt)
	var outcome store.Outcome
	err := w.runContained(ctx, log, func(ctx context.Context) (err error) {
		outcome, err = w.review(ctx, lease)
		return err
	})
	end := done
	if err != nil {
		outcome, end = w.afterFailure(ctx, log, lease, err)
		log = log.With("error", err)
	}
	took := time.Since(began)
	w.metrics.reviews.WithLabelValues(string(end)).Inc()
	w.metrics.reviewTime.Observe(took.Seconds())
	level := map[result]slog.Level{retried: slog.LevelWarn, rateLimited: slog.LevelWarn, abandoned: slog.LevelWarn,
		failed: slog.LevelError}
	log.Log(ctx, level[end], "review", "result", end, "seconds", took.Round(time.Millisecond).Seconds())
	return outcome
}

var errCrashes = fmt.Errorf("the server stopped %d times in a row during this review; it may need more memory",
	maxCrashes)

func (w *worker) review(ctx context.Context, lease *store.Lease) (store.Outcome, error) {
	switch {
	case lease.Crashes >= maxCrashes:
		return store.Outcome{}, errCrashes
	case lease.Subject.Kind == store.Commit:
		return store.Outcome{}, w.forward(ctx, lease)
	default:
		return w.reviewer.Run(ctx, lease)
	}
}

// forward hands a commit's event and commands on to its pull requests.
func (w *worker) forward(ctx context.Context, lease *store.Lease) error {
	commands, err := w.store.Commands(ctx, lease.Subject)
	if err != nil {
		return err
	}
	numbers, err := w.reviewer.Resolve(ctx, lease.Subject)
	if err != nil {
		return err
	}
	for _, number := range numbers {
		pull := lease.Subject.Repo.Pull(number)
		pull.SHA = lease.Subject.SHA
		events := []store.Event{{Subject: pull, Delivery: lease.Delivery}}
		for _, command := range commands {
			events = append(events, store.Event{Subject: pull, Delivery: lease.Delivery, Command: &command})
		}
		if err := w.store.Enqueue(ctx, events...); err != nil {
			return err
		}
	}
	for _, command := range commands {
		if err := w.store.FinishCommand(ctx, lease.Subject, command); err != nil {
			return err
		}
	}
	return nil
}

// runContained bounds do in time, and turns its panic into an error.
func (w *worker) runContained(ctx context.Context, log *slog.Logger, do func(context.Context) error) (err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, w.timeout+afterTimeout,
		fmt.Errorf("the review passed its time limit of %v", w.timeout))
	defer cancel()
	defer func() {
		value := recover()
		if value == nil {
			return
		}
		what := fmt.Sprintf("%T", value) // the value itself may quote a plan
		if fault, ok := value.(runtime.Error); ok {
			what = fault.Error()
		}
		log.Error("panic", "what", what, "stack", string(debug.Stack()))
		err = errors.New("an internal error, which the server's log describes")
	}()
	return do(ctx)
}

// afterFailure decides what follows a review that has failed. It is retried
// until its attempts are used up, and then its check is failed with the cause.
func (w *worker) afterFailure(
	ctx context.Context, log *slog.Logger, lease *store.Lease, cause error,
) (store.Outcome, result) {
	if outcome, end, waits := w.retryUncounted(ctx, log, lease, cause); waits {
		return outcome, end
	}
	limit := maxFaults
	switch {
	case errors.Is(cause, github.ErrNotInstalled):
		return store.Outcome{Abandoned: true}, abandoned
	case github.Final(cause), errors.Is(cause, errCrashes), errors.Is(cause, github.ErrTooLarge):
		limit = 0
	case isTemporary(cause):
		limit = maxOutages
	}
	wait := w.backoff * time.Duration(min(1<<min(lease.Attempt-1, 8), maxBackoffFactor))
	retry := store.Outcome{Retry: w.store.Now().Add(wait + rand.N(wait/4+1))}
	if lease.Attempt < limit {
		return retry, retried
	}
	if lease.Subject.Kind == store.Commit { // it has no check of its own to fail
		if isTemporary(cause) && w.store.Now().Sub(lease.Since) < maxWait {
			return retry, retried
		}
		return store.Outcome{Abandoned: true}, abandoned
	}
	err := w.runContained(ctx, log, func(ctx context.Context) error { return w.reviewer.Fail(ctx, lease, cause) })
	if err == nil && !errors.Is(cause, github.ErrNotFound) {
		return store.Outcome{Abandoned: true}, failed
	}
	if outcome, end, waits := w.retryUncounted(ctx, log, lease, err); waits {
		return outcome, end
	}
	// While GitHub is down the check cannot be failed either. The next attempt
	// is a real review again, so an outage ends in a verdict.
	if err != nil && !github.Final(err) && w.store.Now().Sub(lease.Since) < maxWait {
		log.Warn("the check could not be failed", "error", err)
		return retry, retried
	}
	return store.Outcome{Abandoned: true}, abandoned
}

// isTemporary reports whether err ends without any change to the pull request:
// GitHub comes back, or the operator mends the App's key or the clock.
func isTemporary(err error) bool {
	return errors.Is(err, github.ErrUnavailable) || errors.Is(err, github.ErrUnauthorized)
}

// retryUncounted handles a shutdown, a lost lease and a rate limit. These say
// nothing about the subject, so they do not use up its attempts.
func (w *worker) retryUncounted(
	ctx context.Context, log *slog.Logger, lease *store.Lease, err error,
) (store.Outcome, result, bool) {
	if ctx.Err() != nil || errors.Is(err, store.ErrLeaseLost) {
		return store.Outcome{Retry: w.store.Now(), Uncounted: true}, interrupted, true
	}
	until, limited := github.RetryAt(err)
	if !limited {
		return store.Outcome{}, "", false
	}
	until = w.store.Now().Add(time.Until(until))
	if err := w.store.Pause(ctx, lease.Subject.Repo.Installation, until); err != nil {
		log.Warn("other replicas were not told of a rate limit", "error", err)
	}
	return store.Outcome{Retry: until, Uncounted: true}, rateLimited, true
}
