package webhook

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/github/githubtest/conform"
	"github.com/planward/planward/internal/store"
	"github.com/planward/planward/internal/testenv"
)

const (
	secret = "It's a Secret to Everybody"
	origin = `"installation": {"id": 1}, "repository": {"id": 2, "name": "infra", "owner": {"login": "acme"}}`
	opened = `{"action": "opened", "number": 3, ` + origin + `}`
)

type fixture struct {
	t       *testing.T
	store   *store.Store
	handler *Handler
	log     bytes.Buffer
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{t: t}
	var err error
	if f.store, err = store.Open(t.Context(), filepath.Join(t.TempDir(), "db"), store.Options{}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { f.store.Close() })
	f.handler, err = New(Config{
		Secret: secret, AppID: githubtest.AppID, Store: f.store, Logger: slog.New(slog.NewTextHandler(&f.log, nil)),
		Observe: func(string, Result, time.Duration) {},
	})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// post signs a body, unless a pair of header and value says otherwise.
func (f *fixture) post(event, body string, headers ...string) int {
	req := httptest.NewRequest("POST", "/webhook", io.NopCloser(strings.NewReader(body))) // of unknown length
	req.Header.Set("X-GitHub-Event", event)
	req.Header.Set("X-Hub-Signature-256", githubtest.Sign(secret, []byte(body)))
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	recorder := httptest.NewRecorder()
	f.handler.ServeHTTP(recorder, req)
	return recorder.Code
}

// take empties the queue, and describes what was in it.
func (f *fixture) take() string {
	ctx := f.t.Context()
	var all []string
	for {
		lease, err := f.store.Claim(ctx, 1)
		if errors.Is(err, store.ErrIdle) {
			return strings.Join(all, ", ")
		}
		if err != nil {
			f.t.Fatal(err)
		}
		s := lease.Subject
		all = append(all, strings.TrimSpace(fmt.Sprint(s.Kind, " ", s.Number, " ", s.BaseBranch)))
		commands, err := f.store.Commands(ctx, s)
		for _, c := range commands {
			all = append(all, fmt.Sprintf("%s by %s: %s%s", c.Kind, c.Sender, c.Action, c.Text))
			err = errors.Join(err, f.store.FinishCommand(ctx, s, c))
		}
		if err := errors.Join(err, lease.Finish(ctx, store.Outcome{})); err != nil {
			f.t.Fatal(err)
		}
	}
}

func TestAnswers(t *testing.T) {
	f := newFixture(t)
	const header = "X-Hub-Signature-256"
	good := githubtest.Sign(secret, []byte(opened))
	padded := func(size int) string { return opened + strings.Repeat(" ", size-len(opened)) }
	for name, c := range map[string]struct {
		event, body string
		headers     []string
		status      int
		stored      string
	}{
		"signed": {"pull_request", opened, nil, 202, "pull 3"},
		"as a form": {"pull_request", "payload=" + url.QueryEscape(opened),
			[]string{"Content-Type", "application/x-www-form-urlencoded"}, 202, "pull 3"},
		"at the limit":   {"pull_request", padded(MaxBody), nil, 202, "pull 3"},
		"past the limit": {"pull_request", padded(MaxBody + 1), nil, 413, ""},
		"unsigned":       {"pull_request", opened, []string{header, ""}, 401, ""},
		"SHA-1 alone": {"pull_request", opened, []string{header, "", "X-Hub-Signature", "sha1=" + good[7:47]}, 401,
			""},
		"cut signature": {"pull_request", opened, []string{header, good[:len(good)-2]}, 401, ""},
		"empty secret":  {"pull_request", opened, []string{header, githubtest.Sign("", []byte(opened))}, 401, ""},
		"changed body":  {"pull_request", opened + " ", []string{header, good}, 401, ""},
		// GitHub's own example passes the signature, and then is no event.
		"not JSON": {"ping", "Hello, World!",
			[]string{header, "sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17"}, 400, ""},
		"nested deep":     {"pull_request", strings.Repeat("[", 1e6), nil, 400, ""},
		"no installation": {"pull_request", `{"action": "opened"}`, nil, 400, ""},
		"no number":       {"pull_request", `{"action": "opened", ` + origin + `}`, nil, 400, ""},
		"wrong type":      {"pull_request", `{"action": "opened", "number": "3", ` + origin + `}`, nil, 400, ""},
		"ping":            {"ping", `{"zen": "x"}`, nil, 202, ""},
		"unknown event":   {"future", `{"action": "opened", "number": "x"}`, nil, 202, ""},
		"a new title": {"pull_request",
			`{"action": "edited", "number": 3, "changes": {"title": {}}, ` + origin + `}`, nil, 202, ""},
		"on an issue": {"issue_comment",
			`{"action": "created", "issue": {"number": 3}, "comment": {"body": "/planward review"}, ` + origin + `}`,
			nil, 202, ""},
		"our own check": {"check_run",
			`{"action": "completed", "check_run": {"head_sha": "a", "app": {"id": 4242}}, ` + origin + `}`, nil, 202,
			""},
		"upstream's pull request": {"check_run", `{"action": "completed", "check_run": {"head_sha": "a",
			"pull_requests": [{"number": 9, "base": {"repo": {"id": 5}}}]}, ` + origin + `}`, nil, 202, "commit 0"},
		"a fork's branch named like the queue's": {"workflow_run", `{"action": "completed",
			"workflow_run": {"head_sha": "a", "head_branch": "gh-readonly-queue/main/pr-1-a",
			"head_repository": {"id": 5}}, ` + origin + `}`, nil, 202, "commit 0"},
	} {
		if status, stored := f.post(c.event, c.body, c.headers...), f.take(); status != c.status || stored != c.stored {
			t.Errorf("%s: %d and %q stored, want %d and %q", name, status, stored, c.status, c.stored)
		}
	}
	if !strings.Contains(f.log.String(), "subject=acme/infra#3") {
		t.Errorf("the log does not name the pull request:\n%s", &f.log)
	}
	f.store.Close()
	if status := f.post("pull_request", opened); status != http.StatusServiceUnavailable {
		t.Errorf("without a database: %d", status)
	}
	if _, err := New(Config{}); err == nil {
		t.Error("an empty secret was taken")
	}
}

func TestGitHubsEvents(t *testing.T) {
	f, gh := newFixture(t), conform.New(t, githubtest.Options{})
	repo := gh.Repo("acme/infra", nil)
	var pull, fork *githubtest.Pull
	var group *githubtest.MergeGroup
	var got, want []string
	step := func(stored string, do func()) {
		do()
		for _, e := range gh.Held() {
			if status := f.post(e.Name, string(e.Body), "X-GitHub-Delivery", e.GUID); status != http.StatusAccepted {
				t.Errorf("%s %s: %d", e.Name, e.Action, status)
			}
		}
		got, want = append(got, f.take()), append(want, stored)
	}
	step("pull 1", func() { pull = repo.OpenPull(githubtest.PullSpec{}) })
	step("pull 1", func() { pull.RunCI() })
	step("pull 1", func() { repo.Push("next", nil); pull.Retarget("next") })
	step("", func() { pull.Say("ada", "> /planward review\n\nLooks fine.") })
	step("", func() { pull.Say(githubtest.Bot, "/planward review") })
	step("pull 1, comment by ada: /planward apply", func() { pull.Say("ada", "Private words.\n/planward apply") })
	step("pull 1, rerun by ada: ", func() { pull.RerunSuite("ada") })
	step("", func() {
		repo.PostCheck(githubtest.Check{
			App: githubtest.App{ID: githubtest.AppID, Slug: githubtest.AppSlug}, Name: "planward", HeadSHA: pull.Head(),
			Conclusion: "failure", Actions: []githubtest.Action{{Identifier: "apply"}},
		})
	})
	step("pull 1, action by ada: apply", func() { _ = pull.Click("ada", "apply") })
	step("pull 2", func() { fork = repo.OpenPull(githubtest.PullSpec{Fork: true, Author: "stranger"}) })
	step("commit 0 main", func() { fork.RunCI() })
	step("group 0 next", func() { group = repo.Enqueue(pull) })
	step("group 0 next", func() { group.StartRun(githubtest.RunSpec{}).Finish("plan", "success") })
	step("", func() { pull.Push(nil); repo.Installation.Remove() })
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got)\n%s", diff)
	}
}

func TestDamagedEventsAreRefusedOrStored(t *testing.T) {
	f := newFixture(t)
	values := rapid.SampledFrom([]string{`null`, `0`, `-1`, `7`, `1e99`, `""`, `"a\u0000"`, `[]`, `[null]`, `{}`,
		`[{"number": 1}]`})
	testenv.Check(t, func(t *rapid.T) {
		event := rapid.SampledFrom([]string{"check_run", "check_suite", "workflow_run", "merge_group", "pull_request"}).
			Draw(t, "event")
		body := fmt.Sprintf(`{"action": %q, "number": %s, %q: {"head_sha": %s, "pull_requests": %s, "app": %s}, %s}`,
			rapid.SampledFrom(actions[event]).Draw(t, "action"), values.Draw(t, "number"), event,
			values.Draw(t, "sha"), values.Draw(t, "pulls"), values.Draw(t, "app"), origin)
		if status, stored := f.post(event, body), f.take(); status != 202 && (status != 400 || stored != "") {
			t.Fatalf("%d with %q stored", status, stored)
		}
	})
}
