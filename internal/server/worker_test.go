package server

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/store"
)

// scripted is a reviewer whose every review fails in one way.
type scripted struct {
	run, fail error
	told      error // the cause given to Fail
}

var errPanic = errors.New("a value of the plan")

func (s *scripted) Resolve(context.Context, store.Subject) ([]int, error) { return nil, s.run }

func (s *scripted) Run(context.Context, *store.Lease) (store.Outcome, error) {
	if errors.Is(s.run, errPanic) {
		panic(s.run)
	}
	return store.Outcome{}, s.run
}

func (s *scripted) Fail(_ context.Context, _ *store.Lease, cause error) error {
	s.told = cause
	return s.fail
}

func TestWhatFollowsAFailure(t *testing.T) {
	st, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "db"), store.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer st.Close()
	outage, bug := &github.Error{Kind: github.ErrUnavailable}, errors.New("bug")
	gone, commit := &github.Error{Kind: github.ErrNotFound}, store.Subject{Kind: store.Commit}
	for name, c := range map[string]struct {
		lease    store.Lease
		reviewer scripted
		want     result
		told     string
	}{
		"first outage":           {store.Lease{Attempt: 1}, scripted{run: outage}, retried, ""},
		"outages outlast faults": {store.Lease{Attempt: maxFaults}, scripted{run: outage}, retried, ""},
		"one call stays broken":  {store.Lease{Attempt: maxOutages}, scripted{run: outage}, failed, "not answering"},
		"GitHub stays down": {store.Lease{Attempt: 500, Since: time.Now()}, scripted{run: outage, fail: outage},
			retried, "not answering"},
		"and comes back": {store.Lease{Attempt: 501}, scripted{}, done, ""},
		"or never does": {store.Lease{Attempt: 9000}, scripted{run: outage, fail: outage}, abandoned,
			"not answering"},
		"first fault": {store.Lease{Attempt: 1}, scripted{run: bug}, retried, ""},
		"last fault":  {store.Lease{Attempt: maxFaults}, scripted{run: bug}, failed, "bug"},
		"panic":       {store.Lease{Attempt: maxFaults}, scripted{run: errPanic}, failed, "internal error"},
		"crash loop":  {store.Lease{Attempt: 11, Crashes: maxCrashes}, scripted{}, failed, "more memory"},
		"missing permission": {store.Lease{Attempt: 1}, scripted{run: &github.Error{Kind: github.ErrForbidden}},
			failed, "permission"},
		"deleted pull request": {store.Lease{Attempt: 1, Since: time.Now()}, scripted{run: gone, fail: gone},
			abandoned, "does not exist"},
		"suspended": {store.Lease{Attempt: 1}, scripted{run: &github.Error{Kind: github.ErrNotInstalled}},
			abandoned, ""},
		"lost lease": {store.Lease{Attempt: maxOutages}, scripted{run: store.ErrLeaseLost}, interrupted,
			""},
		"a commit in an outage": {store.Lease{Subject: commit, Attempt: 500, Since: time.Now()}, scripted{run: outage},
			retried, ""},
		"a commit has no check": {store.Lease{Subject: commit, Attempt: maxFaults}, scripted{run: bug}, abandoned, ""},
	} {
		var log bytes.Buffer
		w := &worker{&c.reviewer, st, slog.New(slog.NewTextHandler(&log, nil)), newMetrics(st, nil, ""), time.Minute,
			time.Second}
		outcome := w.handle(t.Context(), &c.lease)
		if !strings.Contains(log.String(), "result="+string(c.want)) ||
			strings.Contains(log.String(), errPanic.Error()) {
			t.Errorf("%s: want %s, logged %s", name, c.want, &log)
		}
		if told := c.reviewer.told; (told == nil) != (c.told == "") ||
			told != nil && !strings.Contains(told.Error(), c.told) {
			t.Errorf("%s: the check was told %v, want %q", name, told, c.told)
		}
		if again := c.want == retried || c.want == interrupted; outcome.Retry.IsZero() == again ||
			time.Until(outcome.Retry) > time.Minute {
			t.Errorf("%s: retry at %v", name, outcome.Retry)
		}
	}
}
