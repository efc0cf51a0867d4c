package github

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"
)

const (
	getPull  = "GET /repos/o/r/pulls/1"
	pullJSON = `{"number": 1, "state": "open", "body": "\"custom_properties\": 1",
		"head": {"sha": "abc", "repo": {"id": 42, "custom_properties" : {"teams": ["a", "b"]}}}}`
)

func TestPassingFaultsAreRetried(t *testing.T) {
	s := newScript(t)
	s.inTurn(getPull, reply(502, "<html>"), drop, reply(200, `{"num`, "Content-Length", "99"), ok(pullJSON))
	pr, err := s.repo.PullRequest(t.Context(), 1)
	if err != nil || pr.Head != "abc" || pr.Fork {
		t.Fatalf("got %+v, %v", pr, err)
	}
	if want := `{"repository_ids":[42]}`; len(s.tokens) != 1 || s.tokens[0] != want {
		t.Errorf("asked for tokens %q, want one with %s", s.tokens, want)
	}
}

func TestFailuresAreTyped(t *testing.T) {
	for name, test := range map[string]struct {
		route  string
		answer http.HandlerFunc
		kind   error
		final  bool
		calls  int
		text   string
	}{
		"outage":  {getPull, reply(503, "token ghs_secret1"), ErrUnavailable, false, maxAttempts, "HTTP 503"},
		"deleted": {getPull, reply(404, `{"message": "Not Found"}`), ErrNotFound, true, 1, "get pull request"},
		"permission": {getPull, reply(403, `{}`, "X-Accepted-GitHub-Permissions", "pull_requests=read"), ErrForbidden,
			true, 1, "needs pull_requests=read"},
		"rejected": {getPull, reply(422, `{"message": "Bad ghs_secret1", "errors": ["one", {"message": "two"}]}`),
			ErrRejected, false, 1, "Bad [redacted] one two"},
		"revoked": {getPull, reply(401, `{}`), ErrUnauthorized, false, 2, "credentials"},
		"suspended": {"POST /app/installations/1/access_tokens",
			reply(403, `{"message": "This installation has been suspended"}`), ErrNotInstalled, true, 1, "suspended"},
		"uninstalled": {"POST /app/installations/1/access_tokens", reply(404, `{}`), ErrNotInstalled, true, 1,
			"create token"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScript(t)
			s.inTurn(test.route, test.answer)
			_, err := s.repo.PullRequest(t.Context(), 1)
			if !errors.Is(err, test.kind) || Final(err) != test.final || s.count(test.route) != test.calls {
				t.Fatalf("got %v (final: %t) after %d calls", err, Final(err), s.count(test.route))
			}
			if text := err.Error(); !strings.Contains(text, test.text) || strings.Contains(text, "ghs_") ||
				strings.Contains(text, s.url) {
				t.Errorf("the error reads %q", text)
			}
		})
	}
}

func TestAnExpiredTokenIsReplaced(t *testing.T) {
	s := newScript(t)
	s.HandleFunc(getPull, func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.Header.Get("Authorization"), "secret1") {
			w.WriteHeader(http.StatusUnauthorized)
		}
		ok(pullJSON)(w, r)
	})
	if _, err := s.repo.PullRequest(t.Context(), 1); err != nil || len(s.tokens) != 2 {
		t.Errorf("got %v with %d tokens", err, len(s.tokens))
	}
}

func TestARateLimitPausesTheWholeInstallation(t *testing.T) {
	reset := strconv.FormatInt(time.Now().Add(10*time.Minute).Unix(), 10)
	for name, test := range map[string]struct {
		answer http.HandlerFunc
		wait   time.Duration
	}{
		"429 with Retry-After": {reply(429, "", "Retry-After", "120"), 2 * time.Minute},
		"403 with Retry-After": {reply(403, "", "Retry-After", "300", "X-RateLimit-Remaining", "0", "X-RateLimit-Reset",
			reset), 5 * time.Minute},
		"403 with a reset": {reply(403, "", "X-RateLimit-Remaining", "0", "X-RateLimit-Reset", reset),
			10 * time.Minute},
		"403 with only words": {reply(403, `{"message": "You have exceeded a secondary rate limit"}`), time.Minute},
		"the last call": {reply(200, pullJSON, "X-RateLimit-Remaining", "0", "X-RateLimit-Reset", reset),
			10 * time.Minute},
		"an absurd wait": {reply(429, "", "Retry-After", "999999999"), maxPause},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScript(t)
			s.inTurn(getPull, test.answer, ok(pullJSON))
			if _, err := s.repo.PullRequest(t.Context(), 1); err != nil && !errors.Is(err, ErrRateLimited) {
				t.Fatal(err)
			}
			sent := s.count("")
			_, err := s.app.Repo(RepoID{Installation: 1, ID: 43, Owner: "o", Name: "sibling"}).PullRequest(t.Context(),
				1)
			at, limited := RetryAt(err)
			if !limited || (time.Until(at)-test.wait).Abs() > 25*time.Second || s.count("") != sent {
				t.Errorf("a sibling got %v, until %s, after %d more requests", err, time.Until(at), s.count("")-sent)
			}
			if _, err := s.app.Repo(RepoID{Installation: 2, ID: 44, Owner: "o", Name: "r"}).PullRequest(t.Context(),
				1); err != nil {
				t.Errorf("another installation got %v", err)
			}
		})
	}
}

func TestAShortLimitIsWaitedOut(t *testing.T) {
	s := newScript(t)
	s.inTurn(getPull, reply(429, "", "Retry-After", "1"), ok(pullJSON))
	start := time.Now()
	if _, err := s.repo.PullRequest(t.Context(), 1); err != nil || time.Since(start) < time.Second {
		t.Errorf("got %v after %s", err, time.Since(start))
	}
}

func TestALostWriteIsLookedFor(t *testing.T) {
	const mine = `"user": {"login": "planward[bot]"}`
	for name, test := range map[string]struct {
		post, get, found string
		write            func(*Repo) error
	}{
		"comment": {"POST /repos/o/r/issues/1/comments", "GET /repos/o/r/issues/1/comments",
			`[{"id": 5, "body": "MARK\nhi", ` + mine + `}]`,
			func(r *Repo) error { _, err := r.CreateComment(t.Context(), 1, "MARK", "MARK\nhi"); return err }},
		"review": {"POST /repos/o/r/pulls/1/reviews", "GET /repos/o/r/pulls/1/comments",
			`[{"id": 5, "body": "hi", ` + mine + `}]`,
			func(r *Repo) error {
				return r.CreateReview(t.Context(), 1, "abc", "b", []InlineComment{{"f", 1, 1, "hi"}})
			}},
		"check": {"POST /repos/o/r/check-runs", "GET /repos/o/r/commits/abc/check-runs",
			`{"check_runs": [{"id": 5, "name": "n", "external_id": "x", "app": {"id": 7}}]}`,
			func(r *Repo) error {
				_, err := r.CreateCheck(t.Context(), Check{Name: "n", Commit: "abc", ExternalID: "x"})
				return err
			}},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScript(t)
			s.inTurn("GET /app", ok(`{"slug": "planward"}`))
			s.inTurn(test.post, reply(502, ""), drop, ok(`{}`))
			s.inTurn(test.get, ok("null"), ok(test.found))
			if err := test.write(s.repo); err != nil || s.count(test.post) != 2 {
				t.Errorf("got %v after %d writes, want 2: one that failed and one whose reply was lost", err,
					s.count(test.post))
			}
		})
	}
}

func TestTheTokenFollowsNoRedirectToAnotherHost(t *testing.T) {
	s := newScript(t)
	stranger := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("the redirect was followed")
	}))
	defer stranger.Close()
	s.inTurn(getPull, reply(301, "", "Location", stranger.URL), reply(301, "", "Location", "/repositories/42/pulls/1"))
	s.inTurn("GET /repositories/42/pulls/1", ok(pullJSON))
	if _, err := s.repo.PullRequest(t.Context(), 1); !errors.Is(err, ErrNotFound) {
		t.Errorf("got %v", err)
	}
	if pr, err := s.repo.PullRequest(t.Context(), 1); err != nil || pr.Head != "abc" {
		t.Errorf("a renamed repository gives %+v, %v", pr, err)
	}
}
