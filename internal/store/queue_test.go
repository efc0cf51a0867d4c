package store

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/planward/planward/internal/testenv"
)

func (f *fixture) work(handle Handler) *Queue {
	q, err := f.Work(f.t.Context(), 2, handle)
	testenv.Must(f.t, err)
	f.t.Cleanup(func() { testenv.Must(f.t, q.Stop(context.Background())) })
	return q
}

func receive[T any](t *testing.T, from <-chan T) (v T) {
	t.Helper()
	select {
	case v = <-from:
	case <-time.After(time.Minute):
		t.Fatal("nothing came")
	}
	return v
}

func TestQueueTakesOverFromADeadProcess(t *testing.T) {
	eachDatabase(t, func(t *testing.T, f *fixture) {
		f.event(repo.Pull(1))
		f.claim()
		_, err := f.db.Exec(`DELETE FROM river_job`) // its job died with it
		testenv.Must(t, err)
		reviews := make(chan *Lease)
		f.replica().work(func(_ context.Context, lease *Lease) Outcome {
			reviews <- lease
			if lease.Crashes == 0 {
				return Outcome{}
			}
			return Outcome{Again: f.Now()}
		})
		f.advance(DefaultLease)
		testenv.Equal(t, receive(t, reviews).Crashes, 1)
		testenv.Equal(t, receive(t, reviews).Attempt, 1) // the review that it asked for
	})
}

func TestHandlerStopsWhenItsLeaseIsLost(t *testing.T) {
	eachDatabase(t, func(t *testing.T, f *fixture) {
		f.lease = time.Second
		ended := make(chan error, 1)
		f.work(func(ctx context.Context, _ *Lease) Outcome {
			if err := f.Forget(ctx, repo.Installation); err != nil {
				t.Error(err)
			}
			<-ctx.Done()
			ended <- context.Cause(ctx)
			return Outcome{}
		})
		f.event(repo.Pull(1))
		if err := receive(t, ended); !errors.Is(err, ErrLeaseLost) {
			t.Errorf("ended by %v", err)
		}
	})
}

func TestStopHandsUnfinishedWorkBack(t *testing.T) {
	eachDatabase(t, func(t *testing.T, f *fixture) {
		began := make(chan bool, 1)
		q := f.work(func(ctx context.Context, _ *Lease) Outcome {
			began <- true
			<-ctx.Done()
			return Outcome{Retry: f.Now(), Uncounted: true}
		})
		f.event(repo.Pull(1))
		receive(t, began)
		over, cancel := context.WithCancel(t.Context())
		cancel()
		testenv.Must(t, q.Stop(over))
		lease := f.replica().claim() // without waiting for the lease to run out
		testenv.Equal(t, []int{lease.Attempt, lease.Crashes}, []int{1, 0})
	})
}
