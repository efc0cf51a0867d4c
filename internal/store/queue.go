package store

import (
	"context"
	"database/sql"
	"errors"
	"sync"
	"time"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

const (
	pollInterval  = 50 * time.Millisecond  // bounds the wait from a stored event to its worker
	sweepInterval = 250 * time.Millisecond // bounds how late a retry, a deadline or a takeover starts
	// MaxReview is the longest that a [Handler] may run.
	MaxReview = time.Hour
)

// A turn is River's job: one call of [Store.Claim]. It names no subject,
// because River serves jobs in order and a flood from one installation would
// then delay all others. Subjects' rows hold every retry and deadline, so a
// job that is lost with its process needs no rescue.
type turn struct{}

func (turn) Kind() string { return "turn" }

func (turn) InsertOpts() river.InsertOpts { return river.InsertOpts{MaxAttempts: 1} }

// A Handler reviews a leased subject. Its context ends, with the cause
// [ErrLeaseLost], once the lease cannot be shown to hold.
type Handler func(context.Context, *Lease) Outcome

// A Queue runs a Handler on the subjects that are behind.
type Queue struct {
	store     *Store
	handle    Handler
	share     int
	client    *river.Client[*sql.Tx]
	stopSweep context.CancelFunc
	sweeping  sync.WaitGroup
}

// Work starts that many workers, which run until [Queue.Stop].
func (s *Store) Work(ctx context.Context, workers int, handle Handler) (*Queue, error) {
	// A quarter of the workers stays free for other installations.
	q := &Queue{store: s, handle: handle, share: max(1, workers*3/4)}
	registry := river.NewWorkers()
	river.AddWorker(registry, river.WorkFunc(func(ctx context.Context, _ *river.Job[turn]) error {
		return q.takeTurn(ctx)
	}))
	var err error
	q.client, err = river.NewClient(s.driver, &river.Config{
		Workers:                     registry,
		Queues:                      map[string]river.QueueConfig{river.QueueDefault: {MaxWorkers: workers}},
		Logger:                      s.queueLogger(),
		PollOnly:                    true, // works behind a connection pooler too
		FetchCooldown:               5 * time.Millisecond,
		FetchPollInterval:           pollInterval,
		JobTimeout:                  MaxReview + time.Minute,
		CompletedJobRetentionPeriod: time.Minute,
		DiscardedJobRetentionPeriod: time.Hour,
	})
	if err != nil {
		return nil, wrap("set up the queue", err)
	}
	ctx = context.WithoutCancel(ctx)
	if err := q.client.Start(ctx); err != nil {
		return nil, wrap("start the queue", err)
	}
	ctx, q.stopSweep = context.WithCancel(ctx)
	q.sweeping.Go(func() { q.keepSweeping(ctx) })
	return q, nil
}

// Stop takes no more work and waits for running handlers. When ctx ends first
// they are cancelled, and their subjects are left for the next process.
func (q *Queue) Stop(ctx context.Context) error {
	q.stopSweep()
	q.sweeping.Wait()
	if q.client.Stop(ctx) == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	return wrap("stop the queue", q.client.StopAndCancel(ctx))
}

func (q *Queue) takeTurn(ctx context.Context) error {
	lease, err := q.store.Claim(ctx, q.share)
	if errors.Is(err, ErrIdle) {
		return nil
	}
	if err != nil {
		return err
	}
	outcome := q.run(ctx, lease)
	// A cancelled review still hands its lease back, or the next process would wait it out.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), q.store.lease)
	defer cancel()
	if err := lease.Finish(ctx, outcome); err != nil && !errors.Is(err, ErrLeaseLost) {
		return err
	}
	return q.offerTurns(ctx)
}

// run calls the handler while renewing its lease.
func (q *Queue) run(ctx context.Context, lease *Lease) Outcome {
	term := q.store.lease
	work, stop := context.WithCancelCause(ctx)
	// The timer also covers a database that hangs: the handler stops before others may take over.
	expiry := time.AfterFunc(term*9/10, func() { stop(ErrLeaseLost) })
	var renewing sync.WaitGroup
	defer renewing.Wait()
	defer expiry.Stop()
	defer stop(nil)
	renewing.Go(func() {
		for sleep(work, term/5) {
			began := time.Now()
			switch err := lease.Renew(work); {
			case err == nil:
				expiry.Reset(term*9/10 - time.Since(began))
			case errors.Is(err, ErrLeaseLost):
				stop(err)
			}
		}
	})
	return q.handle(work, lease)
}

func (q *Queue) keepSweeping(ctx context.Context) {
	for failing := false; sleep(ctx, sweepInterval); {
		err := q.sweep(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			q.store.log.Error("the queue cannot reach the database", "error", err)
		}
		failing = err != nil
	}
}

// sweep turns the times of [Outcome.Again] into events, and queues whatever has become
// ready without one: retries, ended pauses and a dead process's leases.
func (q *Queue) sweep(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, q.store.lease)
	defer cancel()
	if err := q.store.enqueueDue(ctx); err != nil {
		return err
	}
	return q.offerTurns(ctx)
}

func (s *Store) enqueueDue(ctx context.Context) error {
	_, err := s.db.ExecContext(ctx, `
		UPDATE subjects SET wanted = wanted + 1, again_at = 0, behind_since = again_at
		WHERE again_at > 0 AND again_at <= $1 AND wanted = done`, millis(s.now()))
	return err
}

// offerTurns queues jobs for the ready subjects, unless jobs are waiting.
func (q *Queue) offerTurns(ctx context.Context) error {
	s := q.store
	// Jobs are asked for first, since counting the subjects reads the whole backlog.
	waiting, err := q.client.JobList(ctx, river.NewJobListParams().States(rivertype.JobStateAvailable).First(1))
	if err != nil || len(waiting.Jobs) > 0 {
		return err
	}
	var n int
	err = s.db.QueryRowContext(ctx, `SELECT count(*) `+ready, millis(s.now()), s.holder, q.share).Scan(&n)
	if err != nil || n == 0 {
		return err
	}
	turns := make([]river.InsertManyParams, min(n, q.share))
	for i := range turns {
		turns[i].Args = turn{}
	}
	_, err = q.client.InsertMany(ctx, turns)
	return err
}

// sleep waits for d, and reports whether ctx is still live.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
