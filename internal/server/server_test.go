package server_test

import (
	"context"
	"io"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/github/githubtest/conform"
	"github.com/planward/planward/internal/server"
	"github.com/planward/planward/internal/server/servertest"
	"github.com/planward/planward/internal/testenv"
)

// A scene is a server, the stand-in, and a repository about to get a rename
// that lacks its moved block.
type scene struct {
	*servertest.Server
	t      *testing.T
	ctx    context.Context
	gh     *githubtest.Server
	repo   *githubtest.Repo
	rename githubtest.Files
	plan   githubtest.Artifact
}

func newScene(t *testing.T, opts githubtest.Options) *scene {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	dir := testenv.Path(t, "testdata", "rules", "missed-move")
	base, err := githubtest.ReadFiles(os.DirFS(dir + "/base"))
	testenv.Must(t, err)
	head, err := githubtest.ReadFiles(os.DirFS(dir + "/head"))
	testenv.Must(t, err)
	w := &scene{t: t, ctx: ctx, gh: conform.New(t, opts), rename: githubtest.Changes(base, head)}
	w.repo = w.gh.Repo("acme/infra", base)
	w.plan = githubtest.Zip("tfplan", githubtest.Files{"plan.json": string(testenv.ReadFile(t, dir+"/plan.json"))})
	return w
}

func (w *scene) start(adjust ...func(*server.Config)) *scene {
	s, err := servertest.Start(w.ctx, w.gh, adjust...)
	testenv.Must(w.t, err)
	w.Server = s
	w.t.Cleanup(func() { testenv.Must(w.t, s.Close()) })
	return w
}

func (w *scene) openPlanned(spec githubtest.PullSpec) *githubtest.Pull {
	spec.Files = w.rename
	pull := w.repo.OpenPull(spec)
	pull.RunCI(w.plan)
	return pull
}

func (w *scene) wantReviewed(pull *githubtest.Pull) {
	w.t.Helper()
	_, err := pull.AwaitVerdict(w.ctx)
	testenv.Must(w.t, err)
	testenv.Must(w.t, w.Settle(w.ctx))
	check, comments := pull.Check(), pull.BotComments()
	if check.Conclusion != "failure" || len(comments) != 1 || !strings.Contains(comments[0].Body, "moved {") {
		w.t.Fatalf("check %q (%s), comments %+v", check.Conclusion, check.Title, comments)
	}
}

func (w *scene) get(path string) (int, string) {
	w.t.Helper()
	resp, err := http.Get(w.URL + path)
	testenv.Must(w.t, err)
	defer resp.Body.Close()
	body, err := io.ReadAll(resp.Body)
	testenv.Must(w.t, err)
	return resp.StatusCode, string(body)
}

// reviewCalls leaves out the server's own questions about deliveries.
func (w *scene) reviewCalls() (n int) {
	for _, call := range w.gh.Calls() {
		if !strings.HasPrefix(call.Path, "/app/hook/") {
			n++
		}
	}
	return n
}

func TestReviews(t *testing.T) {
	onlyCheckRuns := githubtest.Options{Events: []string{"check_run"}}
	for name, c := range map[string]struct {
		github githubtest.Options
		pull   githubtest.PullSpec
	}{
		"all events":           {},
		"check_run alone":      {github: onlyCheckRuns},
		"a fork by check_run":  {onlyCheckRuns, githubtest.PullSpec{Fork: true, Author: "stranger"}},
		"on Enterprise Server": {github: githubtest.Options{Enterprise: true}},
	} {
		t.Run(name, func(t *testing.T) {
			w := newScene(t, c.github).start()
			w.wantReviewed(w.openPlanned(c.pull))
			for _, token := range w.gh.Tokens() {
				if len(token.RepoIDs) != 1 {
					t.Errorf("a token reaches the repositories %v", token.RepoIDs)
				}
			}
		})
	}
}

func TestOneDeliveryTwentyTimesAtOnce(t *testing.T) {
	w := newScene(t, githubtest.Options{Events: []string{"check_run"}})
	pull := w.openPlanned(githubtest.PullSpec{})
	held := w.gh.Held()
	w.start()
	var senders sync.WaitGroup
	for range 20 {
		senders.Go(func() {
			if status := w.gh.Deliver(held[len(held)-1]); status != http.StatusAccepted {
				t.Errorf("status %d", status)
			}
		})
	}
	senders.Wait()
	w.wantReviewed(pull)
	if checks, reviews := len(w.repo.Checks(pull.Head())), len(pull.Reviews()); checks != 1 || reviews > 1 {
		t.Errorf("%d check runs and %d reviews", checks, reviews)
	}
}

func TestWrongSignatureCausesNoCall(t *testing.T) {
	w := newScene(t, githubtest.Options{}).start(func(c *server.Config) { c.App.WebhookSecret = "another" })
	w.openPlanned(githubtest.PullSpec{})
	testenv.Must(t, w.Settle(w.ctx))
	for _, d := range w.gh.Deliveries() {
		if d.Status != http.StatusUnauthorized {
			t.Errorf("%s got %d", d.Name, d.Status)
		}
	}
	if n := w.reviewCalls(); n > 0 {
		t.Errorf("%d calls to GitHub", n)
	}
}

func TestOwnEventsSetOffNothing(t *testing.T) {
	w := newScene(t, githubtest.Options{})
	pull := w.openPlanned(githubtest.PullSpec{})
	first := w.gh.Held()[1]
	w.start().gh.Hold(true)
	w.gh.Deliver(first)
	w.wantReviewed(pull)
	before, own := w.reviewCalls(), w.gh.Held()
	for _, event := range own {
		w.gh.Deliver(event)
	}
	testenv.Must(t, w.Settle(w.ctx))
	if len(own) < 2 || w.reviewCalls() != before {
		t.Errorf("%d events of the App's own caused %d calls", len(own), w.reviewCalls()-before)
	}
}

func TestRunsWithoutNonessentialCalls(t *testing.T) {
	w := newScene(t, githubtest.Options{NoGraphQL: true})
	w.gh.Inject(githubtest.Fault{Method: "GET", Path: "/app", Status: http.StatusNotFound})
	w.start().wantReviewed(w.openPlanned(githubtest.PullSpec{}))
}

func TestEventsMissedWhileDownAreSentAgain(t *testing.T) {
	w := newScene(t, githubtest.Options{PageSize: 2})
	pull := w.openPlanned(githubtest.PullSpec{})
	for _, event := range w.gh.Held() {
		w.gh.Deliver(event) // to nowhere
	}
	w.start().wantReviewed(pull)
	for _, d := range w.gh.Deliveries() {
		if d.Redelivery && d.Action == "created" {
			t.Errorf("asked again for %s %s, which causes no work", d.Name, d.Action)
		}
	}
}

func TestDeadlineConcludesWithoutAnEvent(t *testing.T) {
	w := newScene(t, githubtest.Options{}).start()
	pull := w.repo.OpenPull(githubtest.PullSpec{Files: w.rename})
	pull.StartRun(githubtest.RunSpec{})
	testenv.Must(t, w.Settle(w.ctx))
	if check := pull.Check(); check.Status != "in_progress" {
		t.Fatalf("while CI runs: %+v", check)
	}
	w.gh.Advance(48 * time.Hour)
	testenv.Must(t, w.Settle(w.ctx))
	if check := pull.Check(); check.Conclusion != "failure" {
		t.Fatalf("after the deadline: %+v", check)
	}
}

func TestRateLimitHoldsUpOneInstallation(t *testing.T) {
	w := newScene(t, githubtest.Options{}).start(func(c *server.Config) { c.Workers = 1 })
	w.repo.Installation.RateLimit(30*time.Minute, githubtest.RetryAfter429)
	for range 3 {
		w.openPlanned(githubtest.PullSpec{})
	}
	other := w.gh.Repo("other/docs", githubtest.Files{"README.md": "a\n"})
	_, err := other.OpenPull(githubtest.PullSpec{Files: githubtest.Files{"README.md": "b\n"}}).AwaitVerdict(w.ctx)
	testenv.Must(t, err)
	refused := 0
	for _, call := range w.gh.Calls() {
		if call.Limited {
			refused++
		}
	}
	if refused != 1 {
		t.Errorf("%d calls met the limit; the first should have paused the rest", refused)
	}
}

func TestSuspensionEndsCleanlyAndResumes(t *testing.T) {
	w := newScene(t, githubtest.Options{})
	pull := w.openPlanned(githubtest.PullSpec{})
	w.repo.Installation.Suspend(true)
	w.start()
	for _, event := range w.gh.Held() {
		w.gh.Deliver(event)
	}
	testenv.Must(t, w.Settle(w.ctx))
	if check := pull.Check(); check.ID != 0 {
		t.Fatalf("while suspended: %+v", check)
	}
	w.repo.Installation.Suspend(false)
	w.wantReviewed(pull)
}

func TestAllowList(t *testing.T) {
	w := newScene(t, githubtest.Options{}).start(func(c *server.Config) { c.Owners = []string{"ACME"} })
	w.gh.Repo("stranger/infra", nil).OpenPull(githubtest.PullSpec{Files: w.rename}).RunCI(w.plan)
	testenv.Must(t, w.Settle(w.ctx))
	if n := w.reviewCalls(); n > 0 {
		t.Errorf("a stranger caused %d calls", n)
	}
	w.wantReviewed(w.openPlanned(githubtest.PullSpec{}))
}

func TestClickOnAForksCheckReachesItsPullRequest(t *testing.T) {
	w := newScene(t, githubtest.Options{}).start()
	pull := w.openPlanned(githubtest.PullSpec{Fork: true, Author: "stranger"})
	w.wantReviewed(pull)
	before := pull.Check().ID
	pull.RerunCheck(githubtest.Author)
	w.wantReviewed(pull)
	if pull.Check().ID == before {
		t.Error("the re-run made no new check run")
	}
}

func TestRoutesAndMetrics(t *testing.T) {
	w := newScene(t, githubtest.Options{}).start()
	w.wantReviewed(w.openPlanned(githubtest.PullSpec{}))
	w.wantStatuses(map[string]int{"/healthz": 200, "/readyz": 200, "/setup": 404, "/webhook": 405})
	_, metrics := w.get("/metrics")
	manual := string(testenv.ReadFile(t, testenv.Path(t, "docs", "operation.md")))
	for line := range strings.Lines(metrics) {
		if strings.HasPrefix(line, "# TYPE planward_") && !strings.Contains(manual, "`"+strings.Fields(line)[2]+"`") {
			t.Errorf("docs/operation.md lacks %s", strings.Fields(line)[2])
		}
	}
	for _, want := range []string{
		`planward_webhook_deliveries_total{event="pull_request",result="stored"} 1`, "planward_queue_depth 0",
		"planward_database_up 1",
		"planward_queue_oldest_seconds 0", "planward_review_duration_seconds_count ",
		`planward_reviews_total{result="failed"} 0`,
		`planward_github_requests_total{operation="create token",status="201"} 1`,
		"planward_github_rate_limit_remaining{installation=",
	} {
		if !strings.Contains(metrics, want) {
			t.Errorf("/metrics lacks %s", want)
		}
	}
}
