package githubtest

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"html"
	"net/http"
	"net/url"
	"time"
	"unicode/utf8"

	"github.com/go-chi/chi/v5"
)

const (
	manifestCodeLife = time.Hour
	maxAppName       = 34
)

// A Manifest is an App's description, as a browser handed it in.
type Manifest struct {
	Organization string `json:"-"` // empty for a personal account
	Name, URL    string
	Public       bool
	Hook         struct{ URL string } `json:"hook_attributes"`
	RedirectURL  string               `json:"redirect_url"`
	Events       []string             `json:"default_events"`
	Permissions  map[string]string    `json:"default_permissions"`
}

type manifest struct {
	Manifest
	state     string
	confirmed time.Time
	converted bool
}

// eventNeeds names the permission without which a manifest may not ask for an event.
var eventNeeds = map[string]string{
	"check_run": "checks", "check_suite": "checks", "workflow_run": "actions",
	"pull_request": "pull_requests", "issue_comment": "issues", "merge_group": "merge_queues",
}

// Manifests lists the Apps that were created through the manifest flow.
func (s *Server) Manifests() []Manifest {
	return read(s, func() (all []Manifest) {
		for _, m := range s.manifests {
			if m.converted {
				all = append(all, m.Manifest)
			}
		}
		return all
	})
}

// offerApp is the page on which GitHub asks a person to confirm a manifest.
func (s *Server) offerApp(w http.ResponseWriter, req *http.Request) {
	m := &manifest{state: req.FormValue("state")}
	m.Organization = chi.URLParam(req, "org")
	err := json.Unmarshal([]byte(req.PostFormValue("manifest")), &m.Manifest)
	if err != nil || m.URL == "" || m.Hook.URL == "" || m.RedirectURL == "" ||
		utf8.RuneCountInString(m.Name) > maxAppName {
		http.Error(w, "Invalid GitHub App configuration", http.StatusUnprocessableEntity)
		return
	}
	for _, event := range m.Events {
		if m.Permissions[eventNeeds[event]] == "" {
			http.Error(w, "Default events are not supported by permissions: "+event, http.StatusUnprocessableEntity)
			return
		}
	}
	code := rand.Text()
	s.change(func() { s.manifests[code] = m })
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprintf(w, `<!doctype html><title>Create GitHub App</title><h1>%s</h1>
<form method="post" action="/settings/apps/confirm?code=%s"><button id="confirm">Create GitHub App</button></form>`,
		html.EscapeString(m.Name), code)
}

func (s *Server) confirmApp(w http.ResponseWriter, req *http.Request) {
	code := req.FormValue("code")
	target := create(s, func() string {
		m := s.manifests[code]
		if m == nil {
			return ""
		}
		m.confirmed = s.now()
		return m.RedirectURL + "?" + url.Values{"code": {code}, "state": {m.state}}.Encode()
	})
	if target == "" {
		http.NotFound(w, req)
		return
	}
	http.Redirect(w, req, target, http.StatusFound)
}

// convertManifest hands out the stand-in's one App, once, and sends its
// webhooks where the manifest says.
func (s *Server) convertManifest(c *call) *reply {
	m := s.manifests[c.params["code"]]
	if m == nil || m.converted || s.now().Sub(m.confirmed) > manifestCodeLife {
		return notFound()
	}
	m.converted, s.hookURLs = true, []string{m.Hook.URL}
	return created(s.wireApp(ownApp).plus(object{
		"client_id": "Iv1.standin", "client_secret": rand.Text(), "pem": string(s.PrivateKey),
		"webhook_secret": s.WebhookSecret,
	}))
}
