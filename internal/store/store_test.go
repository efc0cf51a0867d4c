package store

import (
	"errors"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/planward/planward/internal/store/pgtest"
	"github.com/planward/planward/internal/testenv"
)

var repo = Repo{Installation: 7, ID: 70, Owner: "acme", Name: "infra"}

var cluster pgtest.Cluster

func TestMain(m *testing.M) {
	defer cluster.Close()
	m.Run()
}

// A fixture is a store whose clock moves only when told to.
type fixture struct {
	*Store
	t        *testing.T
	location string
	clock    *atomic.Int64
}

// eachDatabase runs a test on a new database of each kind.
func eachDatabase(t *testing.T, test func(*testing.T, *fixture)) {
	t.Run("sqlite", func(t *testing.T) { test(t, newFixture(t, filepath.Join(t.TempDir(), "a b?#%", "planward.db"))) })
	t.Run("postgres", func(t *testing.T) { test(t, newFixture(t, cluster.Database(t))) })
}

func newFixture(t *testing.T, location string) *fixture {
	f := &fixture{t: t, location: location, clock: new(atomic.Int64)}
	f.clock.Store(time.Date(2026, 12, 1, 0, 0, 0, 0, time.UTC).UnixMilli())
	return f.replica()
}

func (f *fixture) replica() *fixture {
	s, err := Open(f.t.Context(), f.location, Options{Now: func() time.Time { return time.UnixMilli(f.clock.Load()) }})
	testenv.Must(f.t, err)
	f.t.Cleanup(func() { s.Close() })
	return &fixture{s, f.t, f.location, f.clock}
}

func (f *fixture) advance(d time.Duration) { f.clock.Add(d.Milliseconds()) }

func (f *fixture) event(subjects ...Subject) {
	f.t.Helper()
	for _, subject := range subjects {
		testenv.Must(f.t, f.Enqueue(f.t.Context(), Event{Subject: subject, Delivery: "d"}))
		f.advance(time.Millisecond)
	}
}

func (f *fixture) claim() *Lease {
	f.t.Helper()
	lease, err := f.Claim(f.t.Context(), 100)
	testenv.Must(f.t, err)
	f.advance(time.Millisecond)
	return lease
}

func (f *fixture) wantIdle(why string) {
	f.t.Helper()
	if lease, err := f.Claim(f.t.Context(), 100); !errors.Is(err, ErrIdle) {
		f.t.Fatalf("%s: claimed %+v, %v", why, lease, err)
	}
}

func TestEventDuringAReviewIsNotLost(t *testing.T) {
	eachDatabase(t, func(t *testing.T, f *fixture) {
		f.event(repo.Pull(1), repo.Pull(1))
		lease := f.claim()
		testenv.Equal(t, lease.Subject, repo.Pull(1))
		f.event(repo.Pull(1))
		f.wantIdle("leased")
		testenv.Must(t, lease.Finish(t.Context(), Outcome{}))
		testenv.Must(t, f.claim().Finish(t.Context(), Outcome{}))
		f.wantIdle("three events take two reviews")
	})
}

func TestCommands(t *testing.T) {
	eachDatabase(t, func(t *testing.T, f *fixture) {
		ctx, pull := t.Context(), repo.Pull(1)
		click := Command{ID: "a", Kind: ActionCommand, Sender: "ada", CheckRunID: 4, Action: "apply", SHA: "abc"}
		first := Command{ID: "c9", Kind: CommentCommand, Sender: "ada", CommentID: 9, Text: "/planward review"}
		second := Command{ID: "c10", Kind: CommentCommand, Sender: "ada", CommentID: 10}
		for _, c := range []Command{click, second, first, first} {
			testenv.Must(t, f.Enqueue(ctx, Event{Subject: pull, Command: &c}))
		}
		got, err := f.Commands(ctx, pull)
		testenv.Must(t, err)
		testenv.Equal(t, got, []Command{first, second, click})

		testenv.Must(t, f.FinishCommand(ctx, pull, first))
		testenv.Must(t, f.Enqueue(ctx, Event{Subject: pull, Command: &first}))
		got, err = f.Commands(ctx, pull)
		testenv.Must(t, err)
		testenv.Equal(t, got, []Command{second, click})
	})
}

func TestDecisions(t *testing.T) {
	eachDatabase(t, func(t *testing.T, f *fixture) {
		ctx, pull := t.Context(), repo.Pull(1)
		f.event(pull, repo.Pull(2))
		a := Acceptance{Root: ".", Rule: "destroy", Target: `a.b["x"]`, Binding: "1", By: "ada", Reason: "old"}
		testenv.Must(t, f.Accept(ctx, pull, a))
		a.Reason = "nul\x00 \xff"
		testenv.Must(t, f.Accept(ctx, pull, a))
		a.Reason = "nul\uFFFD \uFFFD"
		accepted, err := f.Acceptances(ctx, pull)
		testenv.Must(t, err)
		testenv.Equal(t, accepted, []Acceptance{a})
		accepted, err = f.Acceptances(ctx, repo.Pull(2))
		testenv.Must(t, err)
		testenv.Equal(t, accepted, nil)

		for _, p := range []Pairing{
			{From: "a", To: "x", Paired: true}, {From: "a", To: "z"}, {From: "a", To: "y", Paired: true},
			{From: "b", To: "w", Paired: true}, {From: "b", To: "w"},
		} {
			testenv.Must(t, f.Pair(ctx, pull, p))
		}
		pairings, err := f.Pairings(ctx, pull)
		testenv.Must(t, err)
		testenv.Equal(t, pairings,
			[]Pairing{{From: "a", To: "y", Paired: true}, {From: "a", To: "z"}, {From: "b", To: "w"}})
	})
}

func TestHeads(t *testing.T) {
	eachDatabase(t, func(t *testing.T, f *fixture) {
		ctx, pull := t.Context(), repo.Pull(1)
		f.event(pull)
		first, err := f.SeeHead(ctx, pull, "abc")
		testenv.Must(t, err)
		f.advance(time.Hour)
		testenv.Must(t, f.SetVerdict(ctx, pull, "abc", "failure"))
		later, err := f.SeeHead(ctx, pull, "abc")
		testenv.Must(t, err)
		testenv.Equal(t, later, Head{FirstSeen: first.FirstSeen, Conclusion: "failure"})
		for sha, want := range map[string]string{"abc": "failure", "def": ""} {
			verdict, err := f.Verdict(ctx, pull, sha)
			testenv.Must(t, err)
			testenv.Equal(t, verdict, want)
		}
	})
}
