// Package setup creates the GitHub App through GitHub's manifest flow.
//
// Whoever finishes the flow decides which App the server obeys, so it needs a
// token that only the operator has seen, and it works once. The App's key
// goes straight to a private file and is never shown; an operator who wants
// it elsewhere copies it from there.
package setup

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/subtle"
	_ "embed"
	"encoding/json"
	"fmt"
	"html/template"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/planward/planward/internal/github"
)

// Config is what a [Flow] needs. Only PublicURL is optional.
type Config struct {
	APIURL    string
	PublicURL string
	File      string // where the credentials go
	// Activate is called once they are saved, and should remove the routes.
	Activate func(github.Credentials) error
	Logger   *slog.Logger
}

// A Flow is one run of the set-up.
type Flow struct {
	config Config
	webURL string
	token  string
	state  string // ties GitHub's redirect to a page that the token opened

	mu sync.Mutex
	// created outlives a failure to save it, because GitHub hands it over once.
	created  github.Credentials
	finished bool
}

// New returns a Flow, or an error if the credentials could not be saved: that
// must be known before the App exists.
func New(config Config) (*Flow, error) {
	webURL, err := github.WebURL(config.APIURL)
	if err != nil {
		return nil, err
	}
	if err := checkWritable(config.File); err != nil {
		return nil, fmt.Errorf("no App is configured, and /setup could not save one: %w; "+
			"point PLANWARD_CREDENTIALS_FILE into a writable folder, or set PLANWARD_APP_ID", err)
	}
	return &Flow{config: config, webURL: webURL, token: rand.Text(), state: rand.Text()}, nil
}

// Link returns the address, under base, at which the operator starts.
func (f *Flow) Link(base string) string { return base + "/setup?token=" + f.token }

// Route adds the flow's pages to mux.
func (f *Flow) Route(mux chi.Router) {
	mux.Get("/setup", f.offer)
	mux.Get("/setup/callback", f.finish)
}

type manifest struct {
	Name        string            `json:"name"`
	URL         string            `json:"url"`
	Description string            `json:"description"`
	Hook        hook              `json:"hook_attributes"`
	RedirectURL string            `json:"redirect_url"`
	Public      bool              `json:"public"`
	Permissions map[string]string `json:"default_permissions"`
	Events      []string          `json:"default_events"`
}

type hook struct {
	URL string `json:"url"`
}

type permission struct{ Name, Level, Why string }

var permissions = []permission{
	{"checks", "write", "to publish the check"},
	{"pull_requests", "write", "to comment and to suggest blocks"},
	{"contents", "write", "to read sources, and to commit blocks when a reviewer asks"},
	{"actions", "read", "to download plans"},
	{"issues", "read", "to receive commands in comments"},
	{"members", "read", "to see who is in a team that may accept findings"},
	{"merge_queues", "read", "to answer the merge queue"},
	{"metadata", "read", "to check who may give commands"},
}

func newManifest(publicURL, origin string) manifest {
	m := manifest{
		Name: "planward", URL: publicURL, Description: "Reviews Terraform and OpenTofu pull requests.",
		Hook: hook{publicURL + "/webhook"}, RedirectURL: origin + "/setup/callback", Permissions: map[string]string{},
		Events: []string{"check_run", "check_suite", "issue_comment", "merge_group", "pull_request", "workflow_run"},
	}
	for _, p := range permissions {
		m.Permissions[p.Name] = p.Level
	}
	return m
}

func (f *Flow) offer(w http.ResponseWriter, req *http.Request) {
	if !same(req.FormValue("token"), f.token) {
		show(w, http.StatusForbidden,
			page{Problem: "This page needs its token. Open the link that the server printed when it last started."})
		return
	}
	// The browser may come through a tunnel that GitHub cannot, so the two URLs are separate.
	origin := "http://" + req.Host
	if req.Header.Get("X-Forwarded-Proto") == "https" {
		origin = "https://" + req.Host
	}
	publicURL := cmp.Or(f.config.PublicURL, origin)
	encoded, _ := json.Marshal(newManifest(publicURL, origin)) // strings always encode
	show(w, http.StatusOK, page{Form: &form{f.webURL, f.state, publicURL, string(encoded), permissions}})
}

func (f *Flow) finish(w http.ResponseWriter, req *http.Request) {
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case f.finished:
		http.NotFound(w, req)
		return
	case !same(req.FormValue("state"), f.state) || req.FormValue("code") == "":
		show(w, http.StatusForbidden,
			page{Problem: "This answer belongs to another set-up. Start again from the link that the server printed."})
		return
	}
	// Closing the tab must not lose a key that GitHub has already handed over.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(req.Context()), 45*time.Second)
	defer cancel()
	if err := f.adopt(ctx, req.FormValue("code")); err != nil {
		f.config.Logger.Error("set-up failed", "error", err)
		show(w, http.StatusBadGateway,
			page{Problem: fmt.Sprintf("Set-up did not finish: %v. Mend the cause and reload this page.", err)})
		return
	}
	f.finished = true
	f.config.Logger.Info("the App is set up", "app", f.created.AppID, "file", f.config.File)
	show(w, http.StatusOK, page{Done: &done{f.created.Slug, f.created.URL + "/installations/new", f.config.File}})
}

func (f *Flow) adopt(ctx context.Context, code string) (err error) {
	if f.created.AppID == 0 {
		if f.created, err = github.ConvertManifest(ctx, f.config.APIURL, code); err != nil {
			return err
		}
	}
	if err := save(f.config.File, f.created); err != nil {
		return fmt.Errorf("save the App's credentials: %w", err)
	}
	return f.config.Activate(f.created)
}

func same(a, b string) bool { return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1 }

// A page has one of Problem, Form and Done.
type page struct {
	Nonce   string
	Problem string
	Form    *form
	Done    *done
}

type form struct {
	WebURL, State, PublicURL, Manifest string
	Permissions                        []permission
}

type done struct{ Slug, InstallURL, File string }

//go:embed page.html
var pageHTML string

var pageTemplate = template.Must(template.New("page").Parse(pageHTML))

func show(w http.ResponseWriter, status int, p page) {
	p.Nonce = rand.Text()
	h := w.Header()
	h.Set("Content-Type", "text/html; charset=utf-8")
	h.Set("Cache-Control", "no-store")
	h.Set("Referrer-Policy", "no-referrer") // the address holds the token
	h.Set("Content-Security-Policy", fmt.Sprintf(
		"default-src 'none'; script-src 'nonce-%[1]s'; style-src 'nonce-%[1]s'; base-uri 'none'; "+
			"frame-ancestors 'none'", p.Nonce))
	w.WriteHeader(status)
	_ = pageTemplate.Execute(w, p) // fails only when the browser has gone
}
