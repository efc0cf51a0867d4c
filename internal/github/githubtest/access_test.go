package githubtest_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/testenv"
)

func TestCredentials(t *testing.T) {
	repo, c := start(t, githubtest.Options{})
	gh := c.gh
	app := asApp(t, gh, githubtest.AppID, time.Minute)
	app.get("/app").has("slug", "planward")
	asApp(t, gh, 1, time.Minute).get("/app").is(401)
	asApp(t, gh, githubtest.AppID, 11*time.Minute).get("/app").is(401)
	asApp(t, gh, githubtest.AppID, -time.Second).get("/app").is(401)
	c.get("/app").is(401)
	app.get(infra + "/pulls").is(401)

	other, stranger := gh.Repo("acme/other", nil), gh.Repo("rival/infra", nil)
	c.get("/repos/acme/other/pulls").is(200)
	c.get("/repos/rival/infra/pulls").is(404)
	app.do("POST", tokenPath(repo), obj{"repository_ids": []int64{stranger.ID}}).is(422)
	app.do("POST", tokenPath(repo), obj{"permissions": obj{"actions": "write"}}).is(422)
	narrow := app.asInstallation(repo, obj{"repository_ids": []int64{other.ID}, "permissions": obj{"contents": "read"}})
	narrow.get("/repos/acme/other/git/trees/main").is(200)
	narrow.get(infra + "/git/trees/main").is(404)
	testenv.Equal(t, narrow.get("/repos/acme/other/pulls").is(403).header.Get("X-Accepted-GitHub-Permissions"),
		"pull_requests=read")

	repo.Installation.SetPermission("actions", "")
	c.get(infra + "/actions/runs").is(403)
	repo.Installation.SetPermission("actions", "read")
	repo.Installation.Suspend(true)
	c.get(infra + "/pulls").is(403)
	app.do("POST", tokenPath(repo), nil).is(403)
	repo.Installation.Suspend(false)
	c.get(infra + "/actions/runs").is(200)
	gh.Advance(time.Hour)
	c.get(infra + "/pulls").is(401)
	repo.Installation.Remove()
	app.do("POST", tokenPath(repo), nil).is(404)
}

func TestRoles(t *testing.T) {
	repo, c := start(t, githubtest.Options{Enterprise: true})
	for role, level := range map[string]string{"admin": "admin", "maintain": "write", "triage": "read", "": "none"} {
		repo.Grant("ada", role)
		c.get(infra+"/collaborators/ada/permission").has("permission", level)
	}
	repo.Publish()
	c.get(infra+"/collaborators/anyone/permission").has("permission", "read")
}

func TestRateLimits(t *testing.T) {
	repo, c := start(t, githubtest.Options{})
	first := c.get(infra + "/pulls")
	again := c.with("If-None-Match", first.header.Get("ETag")).get(infra + "/pulls").is(304)
	testenv.Equal(t, again.header.Get("X-RateLimit-Remaining"), "4999")

	for range 80 {
		c.do("POST", infra+"/git/blobs", obj{"content": "x"}).is(201)
	}
	if c.do("POST", infra+"/git/blobs", obj{"content": "x"}).is(403).header.Get("Retry-After") == "" {
		t.Error("the 81st write in a minute is not told when to retry")
	}
	c.gh.Advance(time.Minute)
	c.do("POST", infra+"/git/blobs", obj{"content": "x"}).is(201)

	repo.Installation.RateLimit(time.Minute, githubtest.Exhausted)
	testenv.Equal(t, c.get(infra+"/pulls").is(403).header.Get("X-RateLimit-Remaining"), "0")
	repo.Installation.RateLimit(time.Minute, githubtest.RetryAfter429)
	c.get(infra + "/pulls").is(429)
}

func TestFaults(t *testing.T) {
	repo, c := start(t, githubtest.Options{})
	pull := repo.OpenPull(githubtest.PullSpec{})
	c.gh.Inject(githubtest.Fault{Method: "POST", Path: "/comments", Times: 1, Status: 502})
	c.gh.Inject(githubtest.Fault{Method: "POST", Path: "/comments", Times: 1, Drop: true})
	for _, status := range []int{502, 0, 201} {
		c.do("POST", infra+"/issues/1/comments", obj{"body": "hello"}).is(status)
	}
	testenv.Equal(t, len(pull.BotComments()), 2) // the dropped one was carried out

	play := func() (statuses []int) {
		c.gh.SetChaos(githubtest.Chaos{Seed: 1, BadGateway: 0.3, DropReply: 0.3})
		for range 20 {
			statuses = append(statuses, c.get(infra+"/issues/1/comments").status)
		}
		return statuses
	}
	statuses, kinds := play(), map[int]bool{}
	testenv.Equal(t, play(), statuses)
	for _, status := range statuses {
		kinds[status] = true
	}
	testenv.Equal(t, kinds, map[int]bool{0: true, 200: true, 502: true})
}

func TestSignatureMatchesGitHubsExample(t *testing.T) {
	testenv.Equal(t, githubtest.Sign("It's a Secret to Everybody", []byte("Hello, World!")),
		"sha256=757107ea0eb2509fc211221cce984b8a37570b6d7586c22c46f4379c8b043e17")
}

func TestDeliveries(t *testing.T) {
	repo, c := start(t, githubtest.Options{PageSize: 1, Events: []string{"pull_request"}})
	gh := c.gh
	var status atomic.Int64
	status.Store(503)
	receiver := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		testenv.Equal(t, r.Header.Get("X-Hub-Signature-256"), githubtest.Sign(gh.WebhookSecret, body))
		w.WriteHeader(int(status.Load()))
	}))
	defer receiver.Close()
	gh.SendTo(receiver.URL)
	pull := repo.OpenPull(githubtest.PullSpec{})
	status.Store(202)
	pull.Close()

	app := asApp(t, gh, githubtest.AppID, time.Minute)
	newest := app.get("/app/hook/deliveries").has("#", "1", "0.action", "closed")
	failed := app.get(newest.next()).has("0.status_code", "503")
	testenv.Equal(t, failed.next(), "")
	app.do("POST", "/app/hook/deliveries/"+failed.at("0.id")+"/attempts", nil).is(202)
	testenv.Must(t, gh.Await(t.Context(), func() bool { return len(gh.Deliveries()) == 3 }))
	app.get("/app/hook/deliveries").has("0.guid", failed.at("0.guid"), "0.redelivery", "true", "0.status_code", "202")

	gh.Hold(true)
	pull.Reopen()
	testenv.Equal(t, len(gh.Deliveries()), 3)
	testenv.Equal(t, gh.Deliver(gh.Held()[0]), 202)
	gh.Advance(72 * time.Hour)
	app.get("/app/hook/deliveries").has("#", "0")
}
