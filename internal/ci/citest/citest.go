// Package citest plays GitHub Actions for tests: it runs "planward ci" for the
// stand-in's events, as the review workflow would, with only a job's token.
//
// Its clock stands still until [Actions.Advance], and runs take turns. A run
// that would sleep is stopped instead, and started again when its time has come.
package citest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"time"

	"github.com/planward/planward/internal/ci"
	"github.com/planward/planward/internal/github/githubtest"
)

// Permissions are those that the manual asks of the review workflow.
var Permissions = []string{"contents: read", "actions: read", "checks: read", "pull-requests: write", "statuses: write"}

// triggers are the review workflow's, by the webhook that GitHub makes each from.
var triggers = map[string][]string{
	"pull_request":  {"opened", "reopened", "synchronize", "edited"},
	"workflow_run":  {"in_progress", "completed"},
	"check_run":     {"completed"},
	"issue_comment": {"created"},
	"merge_group":   {"checks_requested"},
}

// Actions runs the review workflow of one repository.
type Actions struct {
	// Config is that of each run.
	Config ci.Config

	gh      *githubtest.Server
	repo    *githubtest.Repo
	sink    *httptest.Server
	now     time.Time
	next    int // among the stand-in's deliveries
	asleep  []sleeper
	results map[string]ci.Result // the latest, by commit
}

type sleeper struct {
	event githubtest.Event
	until time.Time
}

func (s sleeper) Error() string { return "the run sleeps" }

// New takes the stand-in's events from now on.
func New(gh *githubtest.Server, repo *githubtest.Repo) *Actions {
	a := &Actions{gh: gh, repo: repo, now: gh.Now(), results: map[string]ci.Result{}}
	a.sink = httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
	gh.SendTo(a.sink.URL)
	a.Config = ci.Config{
		APIURL: gh.APIURL, Repository: repo.FullName(), Token: repo.JobToken(Permissions...),
		Now: func() time.Time { return a.now },
		Sleep: func(_ context.Context, d time.Duration) error {
			if d > time.Second {
				return sleeper{until: a.now.Add(d)}
			}
			a.now = a.now.Add(max(d, 0))
			return nil
		},
	}
	return a
}

// Close stops taking events.
func (a *Actions) Close() { a.sink.Close() }

// Advance moves the clocks of the runs and of the stand-in.
func (a *Actions) Advance(d time.Duration) {
	a.now = a.now.Add(d)
	a.gh.Advance(d)
}

// Settle runs the workflow for each event so far, and wakes the runs whose time has come.
func (a *Actions) Settle(ctx context.Context) error {
	for {
		if err := a.gh.Flush(ctx); err != nil {
			return err
		}
		var event githubtest.Event
		if deliveries := a.gh.Deliveries(); a.next < len(deliveries) {
			event = deliveries[a.next].Event
			a.next++
		} else if i := slices.IndexFunc(a.asleep, func(s sleeper) bool { return !s.until.After(a.now) }); i >= 0 {
			event = a.asleep[i].event
			a.asleep = slices.Delete(a.asleep, i, i+1)
		} else {
			return nil
		}
		if err := a.Run(ctx, event); err != nil {
			return fmt.Errorf("the run for %s %s: %w", event.Name, event.Action, err)
		}
	}
}

// Run runs the workflow for one event, if that starts it.
func (a *Actions) Run(ctx context.Context, event githubtest.Event) error {
	// GitHub starts no workflow for the check run of a job either.
	byJob := event.ByJob || event.Name == "check_run" && bytes.Contains(event.Body, []byte(`"slug":"github-actions"`))
	if byJob || !slices.Contains(triggers[event.Name], event.Action) {
		return nil
	}
	cfg := a.Config
	cfg.Reported = func(result ci.Result) { a.results[result.Commit] = result }
	runner, err := ci.New(cfg)
	if err != nil {
		return err
	}
	name := event.Name
	if name == "pull_request" {
		name = "pull_request_target"
	}
	err = runner.Event(ctx, name, event.Body)
	if s, ok := errors.AsType[sleeper](err); ok {
		a.asleep = append(a.asleep, sleeper{event, s.until})
		return nil
	}
	return err
}

// Result returns what the latest run reported for a commit.
func (a *Actions) Result(commit string) ci.Result { return a.results[commit] }
