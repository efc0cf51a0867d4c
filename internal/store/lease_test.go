package store

import (
	"errors"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/planward/planward/internal/testenv"
)

func TestTakeoverFencesTheOldHolder(t *testing.T) {
	eachDatabase(t, func(t *testing.T, f *fixture) {
		ctx, other := t.Context(), f.replica()
		f.event(repo.Pull(1))
		old := f.claim()
		testenv.Must(t, old.SaveMemo(ctx, []byte(`{"v":1}`)))
		f.advance(DefaultLease / 2)
		testenv.Must(t, old.Renew(ctx))
		f.advance(DefaultLease * 3 / 4)
		other.wantIdle("the lease was renewed")
		f.advance(DefaultLease / 2)
		next := other.claim()
		testenv.Equal(t, []any{next.Attempt, next.Crashes, string(next.Memo)}, []any{2, 1, `{"v":1}`})
		for _, err := range []error{old.Renew(ctx), old.SaveMemo(ctx, nil), old.Finish(ctx, Outcome{})} {
			if !errors.Is(err, ErrLeaseLost) {
				t.Errorf("the old holder got %v", err)
			}
		}
		testenv.Must(t, next.Finish(ctx, Outcome{Retry: f.Now()}))
		testenv.Equal(t, f.claim().Crashes, 0)
	})
}

func TestRetryAndAgain(t *testing.T) {
	eachDatabase(t, func(t *testing.T, f *fixture) {
		ctx := t.Context()
		f.event(repo.Pull(1))
		testenv.Must(t, f.claim().Finish(ctx, Outcome{Retry: f.Now().Add(time.Minute)}))
		f.wantIdle("backing off")
		f.advance(time.Minute)
		testenv.Must(t, f.claim().Finish(ctx, Outcome{Retry: f.Now().Add(time.Minute), Uncounted: true}))
		f.event(repo.Pull(1)) // cuts the wait short
		lease := f.claim()
		testenv.Equal(t, lease.Attempt, 2)

		testenv.Must(t, lease.Finish(ctx, Outcome{Again: f.Now().Add(time.Hour)}))
		f.advance(59 * time.Minute)
		testenv.Must(t, f.enqueueDue(ctx))
		f.wantIdle("the deadline lies ahead")
		f.advance(2 * time.Minute)
		backlog, err := f.Backlog(ctx)
		testenv.Must(t, err)
		testenv.Equal(t, backlog, Backlog{1, time.Minute})
		testenv.Must(t, f.enqueueDue(ctx))
		testenv.Equal(t, f.claim().Attempt, 1)
	})
}

func TestHintsOutliveEventsThatLackThem(t *testing.T) {
	eachDatabase(t, func(t *testing.T, f *fixture) {
		group := Subject{Repo: repo, Kind: MergeGroup, SHA: "abc", Branch: "queue", BaseSHA: "def", BaseBranch: "main"}
		renamed := Repo{Installation: 8, ID: repo.ID, Owner: "new", Name: "name"}
		f.event(group, Subject{Repo: renamed, Kind: MergeGroup, SHA: "abc"})
		group.Repo = renamed
		testenv.Equal(t, f.claim().Subject, group)
	})
}

func TestInstallationsTakeTurns(t *testing.T) {
	quiet := Repo{Installation: 8, ID: 80, Owner: "quiet", Name: "infra"}
	eachDatabase(t, func(t *testing.T, f *fixture) {
		for n := range 10 {
			f.event(repo.Pull(n + 1))
		}
		f.event(quiet.Pull(1), quiet.Pull(2))
		var order []string
		for range 5 {
			order = append(order, f.claim().Subject.String())
		}
		testenv.Equal(t, order,
			[]string{"acme/infra#1", "quiet/infra#1", "acme/infra#2", "quiet/infra#2", "acme/infra#3"})
		if _, err := f.Claim(t.Context(), 3); !errors.Is(err, ErrIdle) {
			t.Errorf("an installation that holds its share got more: %v", err)
		}
		_, err := f.replica().Claim(t.Context(), 3)
		testenv.Must(t, err) // each replica has its own workers to share out
	})
}

func TestInstallationLife(t *testing.T) {
	eachDatabase(t, func(t *testing.T, f *fixture) {
		ctx := t.Context()
		f.event(repo.Pull(1), repo.Pull(2))
		testenv.Must(t, f.Pause(ctx, repo.Installation, f.Now().Add(time.Hour)))
		testenv.Must(t, f.Pause(ctx, repo.Installation, f.Now().Add(time.Second)))
		f.advance(time.Minute)
		f.replica().wantIdle("paused")
		f.advance(time.Hour)
		testenv.Must(t, f.claim().Finish(ctx, Outcome{}))
		testenv.Must(t, f.claim().Finish(ctx, Outcome{Abandoned: true}))
		f.wantIdle("abandoned")
		testenv.Must(t, f.RetryAbandoned(ctx, repo.Installation))
		testenv.Equal(t, f.claim().Subject.Number, 2)
		f.wantIdle("only the abandoned come back")

		testenv.Must(t, f.Accept(ctx, repo.Pull(1), Acceptance{Rule: "destroy"}))
		testenv.Must(t, f.Forget(ctx, repo.Installation))
		testenv.Equal(t, f.rows("subjects")+f.rows("acceptances"), 0)
	})
}

func TestPrune(t *testing.T) {
	eachDatabase(t, func(t *testing.T, f *fixture) {
		ctx := t.Context()
		f.event(repo.Pull(1), Subject{Repo: repo, Kind: Commit, SHA: "abc"})
		testenv.Must(t, f.claim().Finish(ctx, Outcome{}))
		testenv.Must(t, f.claim().Finish(ctx, Outcome{}))
		testenv.Must(t, f.SetVerdict(ctx, repo.Pull(1), "abc", "success"))
		f.event(repo.Pull(2)) // never worked, so never pruned
		for _, step := range []struct {
			wait            time.Duration
			subjects, heads int
		}{{time.Hour, 3, 1}, {OtherRetention, 2, 1}, {PullRetention, 1, 0}} {
			f.advance(step.wait)
			testenv.Must(t, f.Prune(ctx))
			testenv.Equal(t, []int{f.rows("subjects"), f.rows("heads")}, []int{step.subjects, step.heads})
		}
	})
}

func (f *fixture) rows(table string) (n int) {
	testenv.Must(f.t, f.db.QueryRow(`SELECT count(*) FROM `+table).Scan(&n))
	return n
}

func TestConcurrentEventsAreEachStoredOnReturn(t *testing.T) {
	eachDatabase(t, func(t *testing.T, f *fixture) {
		var senders sync.WaitGroup
		for n := range 40 {
			senders.Go(func() {
				pull := repo.Pull(n + 1)
				// A verdict needs its subject's row.
				if err := errors.Join(f.Enqueue(t.Context(), Event{Subject: pull}),
					f.SetVerdict(t.Context(), pull, "abc", "")); err != nil {
					t.Error(err)
				}
			})
		}
		senders.Wait()
		testenv.Equal(t, f.rows("river_job"), 40)
	})
}

func TestReplicasNeverShareASubject(t *testing.T) {
	eachDatabase(t, func(t *testing.T, f *fixture) {
		for n := range 30 {
			f.event(repo.Pull(n + 1))
		}
		var claimed sync.Map
		var workers sync.WaitGroup
		for range 4 {
			replica := f.replica()
			workers.Go(func() {
				for {
					lease, err := replica.Claim(t.Context(), 100)
					if err != nil {
						return
					}
					if _, twice := claimed.LoadOrStore(lease.Subject, true); twice {
						t.Errorf("%v has two writers", lease.Subject)
					}
				}
			})
		}
		workers.Wait()
		f.wantIdle("all are leased")
	})
}

// Whatever the order of events, reviews, failures and crashes, a subject is
// ready exactly when it has an event that no finished review began after.
func TestNoEventIsLostAndNoneInvented(t *testing.T) {
	eachDatabase(t, func(t *testing.T, f *fixture) {
		ctx := t.Context()
		testenv.Check(t, func(r *rapid.T) {
			testenv.Must(t, f.Forget(ctx, repo.Installation))
			var lease *Lease
			var sent, seen, answered int
			for _, step := range rapid.SliceOfN(rapid.IntRange(0, 4), 0, 10).Draw(r, "steps") {
				var err error
				switch {
				case step <= 1:
					f.event(repo.Pull(1))
					sent++
				case lease == nil:
					if lease, err = f.Claim(ctx, 1); (err == nil) != (sent > answered) {
						r.Fatalf("with %d of %d events answered, Claim gives %v", answered, sent, err)
					}
					seen = sent
				case step == 2:
					testenv.Must(t, lease.Finish(ctx, Outcome{}))
					lease, answered = nil, seen
				case step == 3:
					testenv.Must(t, lease.Finish(ctx, Outcome{Retry: f.Now()}))
					lease = nil
				default:
					f.advance(DefaultLease)
					lease = nil
				}
			}
			if backlog, err := f.Backlog(ctx); err != nil || (backlog.Depth > 0) != (sent > answered) {
				r.Fatalf("with %d of %d events answered: %+v, %v", answered, sent, backlog, err)
			}
		})
	})
}
