package server_test

import (
	"html"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/server"
	"github.com/planward/planward/internal/testenv"
)

func withoutApp(c *server.Config) { c.App = github.Credentials{} }

func (w *scene) wantStatuses(want map[string]int) {
	w.t.Helper()
	for path, status := range want {
		if got, _ := w.get(path); got != status {
			w.t.Errorf("GET %s: %d, want %d", path, got, status)
		}
	}
}

// wantSetUp checks all that must hold once the flow has ended.
func (w *scene) wantSetUp(file string) {
	w.t.Helper()
	w.wantStatuses(map[string]int{strings.TrimPrefix(w.SetupURL, w.URL): 404, "/setup/callback": 404})
	// A starved machine may be slower than one probe of the database allows.
	for range 100 {
		if status, _ := w.get("/readyz"); status == 200 {
			break
		}
		time.Sleep(100 * time.Millisecond)
	}
	w.wantStatuses(map[string]int{"/readyz": 200})
	info, err := os.Stat(file)
	testenv.Must(w.t, err)
	if info.Mode() != 0o600 {
		w.t.Errorf("the credentials have mode %v", info.Mode())
	}
	next, err := server.FromEnv(func(name string) string {
		return map[string]string{"PLANWARD_CREDENTIALS_FILE": file}[name]
	})
	testenv.Must(w.t, err)
	if !cmp.Equal(next.App,
		github.Credentials{AppID: githubtest.AppID, PrivateKey: w.gh.PrivateKey, WebhookSecret: w.gh.WebhookSecret}) {
		w.t.Error("the next start would not find the App")
	}
	w.wantReviewed(w.openPlanned(githubtest.PullSpec{}))
}

func TestSetupInABrowser(t *testing.T) {
	w := newScene(t, githubtest.Options{}).start(withoutApp)
	b := openBrowser(t, w.SetupURL)
	b.typeInto("organization", "acme")
	b.click("commits")
	b.click("create")
	b.click("confirm")
	if link := b.on("install", "e.href"); link != w.gh.URL+"/apps/planward/installations/new" {
		t.Errorf("the last page links to %s", link)
	}
	m := w.gh.Manifests()[0]
	if m.Organization != "acme" || m.Name != "planward-acme" || m.Public || m.Hook.URL != w.URL+"/webhook" {
		t.Errorf("manifest %+v", m)
	}
	if diff := cmp.Diff(map[string]string{
		"actions": "read", "checks": "write", "contents": "read", "issues": "read", "members": "read",
		"merge_queues": "read", "metadata": "read", "pull_requests": "write",
	}, m.Permissions); diff != "" {
		t.Errorf("permissions (-want +got)\n%s", diff)
	}
	w.wantSetUp(filepath.Join(w.Dir, "app.json"))
}

func TestSetupWithoutScriptSurvivesAFailedSave(t *testing.T) {
	file := filepath.Join(t.TempDir(), "app.json")
	w := newScene(t, githubtest.Options{Enterprise: true}).start(withoutApp, func(c *server.Config) {
		c.CredentialsFile = file
	})
	w.wantStatuses(map[string]int{
		"/healthz": 200, "/readyz": 404, "/metrics": 404, "/webhook": 404,
		"/setup": 403, "/setup?token=guess": 403, "/setup/callback?code=c&state=guess": 403,
	})
	if calls := w.gh.Calls(); len(calls) > 0 {
		t.Errorf("without the token: %v", calls)
	}
	_, page := w.get(strings.TrimPrefix(w.SetupURL, w.URL))
	attribute := func(name string) string {
		return html.UnescapeString(regexp.MustCompile(name + `="([^"]*)"`).FindStringSubmatch(page)[1])
	}
	submit := func(to string, form url.Values) *url.URL {
		resp, err := http.PostForm(to, form)
		testenv.Must(t, err)
		defer resp.Body.Close()
		body, err := io.ReadAll(resp.Body)
		testenv.Must(t, err)
		page = string(body)
		return resp.Request.URL
	}
	submit(attribute("action"), url.Values{"manifest": {attribute(`name="manifest" value`)}})
	testenv.Must(t, os.Mkdir(file, 0o700)) // in the way
	callback := submit(w.gh.URL+attribute("action"), nil).RequestURI()
	if !strings.Contains(page, "reload this page") {
		t.Fatalf("after a failed save: %s", page)
	}
	testenv.Must(t, os.Remove(file))
	status, page := w.get(callback)
	if status != http.StatusOK || strings.Contains(page, w.gh.WebhookSecret) || strings.Contains(page, "PRIVATE KEY") {
		t.Fatalf("after a reload: %d %s", status, page)
	}
	w.wantSetUp(file)
}
