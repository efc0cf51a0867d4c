package githubtest

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/go-chi/chi/v5"
)

// What a route needs, besides a token's NAME=LEVEL.
const (
	needsNothing = ""
	needsJWT     = "jwt"
	needsToken   = "token"
)

const (
	inRepo           = "/repos/{owner}/{repo}"
	graphQLOperation = "POST /graphql"
)

type route struct {
	method, path string // as the OpenAPI description spells them
	needs        string
	handle       func(*Server, *call) *reply
}

var routes = []route{
	{"GET", "/app", needsJWT, (*Server).getApp},
	{"POST", "/app/installations/{installation_id}/access_tokens", needsJWT, (*Server).createToken},
	{"GET", "/app/hook/deliveries", needsJWT, (*Server).listDeliveries},
	{"POST", "/app/hook/deliveries/{delivery_id}/attempts", needsJWT, (*Server).redeliver},
	{"POST", "/app-manifests/{code}/conversions", needsNothing, (*Server).convertManifest},
	{"GET", "/user", needsToken, (*Server).getUser},
	{"GET", "/orgs/{org}/teams/{team_slug}/memberships/{username}", needsToken, (*Server).getMembership},
	{"GET", inRepo + "/collaborators/{username}/permission", "metadata=read", (*Server).getPermission},

	{"GET", inRepo + "/pulls", "pull_requests=read", (*Server).listPulls},
	{"GET", inRepo + "/pulls/{pull_number}", "pull_requests=read", (*Server).getPull},
	{"GET", inRepo + "/pulls/{pull_number}/files", "pull_requests=read", (*Server).listFiles},
	{"GET", inRepo + "/commits/{commit_sha}/pulls", "pull_requests=read", (*Server).listCommitPulls},
	{"GET", inRepo + "/pulls/{pull_number}/comments", "pull_requests=read", (*Server).listReviewComments},
	{"GET", inRepo + "/pulls/{pull_number}/reviews", "pull_requests=read", (*Server).listReviews},
	{"POST", inRepo + "/pulls/{pull_number}/reviews", "pull_requests=write", (*Server).createReview},

	{"GET", inRepo + "/issues/{issue_number}/comments", "pull_requests=read", (*Server).listComments},
	{"POST", inRepo + "/issues/{issue_number}/comments", "pull_requests=write", (*Server).createComment},
	{"GET", inRepo + "/issues/comments/{comment_id}", "pull_requests=read", (*Server).getComment},
	{"PATCH", inRepo + "/issues/comments/{comment_id}", "pull_requests=write", (*Server).updateComment},
	{"DELETE", inRepo + "/issues/comments/{comment_id}", "pull_requests=write", (*Server).deleteComment},
	{"POST", inRepo + "/issues/comments/{comment_id}/reactions", "pull_requests=write", (*Server).createReaction},
	{"POST", inRepo + "/issues/{issue_number}/labels", "pull_requests=write", (*Server).addLabels},
	{"DELETE", inRepo + "/issues/{issue_number}/labels/{name}", "pull_requests=write", (*Server).removeLabel},

	{"GET", inRepo + "/compare/{basehead}", "contents=read", (*Server).compare},
	{"GET", inRepo + "/tarball/{ref}", "contents=read", (*Server).getTarball},
	{"GET", inRepo + "/git/trees/{tree_sha}", "contents=read", (*Server).getTree},
	{"GET", inRepo + "/git/blobs/{file_sha}", "contents=read", (*Server).getBlob},
	{"GET", inRepo + "/git/commits/{commit_sha}", "contents=read", (*Server).getCommit},
	{"GET", inRepo + "/git/ref/{ref}", "contents=read", (*Server).getRef},
	{"GET", inRepo + "/git/matching-refs/{ref}", "contents=read", (*Server).listRefs},
	{"POST", inRepo + "/git/blobs", "contents=write", (*Server).createBlob},
	{"POST", inRepo + "/git/trees", "contents=write", (*Server).createTree},
	{"POST", inRepo + "/git/commits", "contents=write", (*Server).createCommit},
	{"PATCH", inRepo + "/git/refs/{ref}", "contents=write", (*Server).updateRef},

	{"GET", inRepo + "/actions/runs", "actions=read", (*Server).listRuns},
	{"GET", inRepo + "/actions/runs/{run_id}", "actions=read", (*Server).getRun},
	{"GET", inRepo + "/actions/runs/{run_id}/jobs", "actions=read", (*Server).listJobs},
	{"GET", inRepo + "/actions/runs/{run_id}/artifacts", "actions=read", (*Server).listArtifacts},
	{"GET", inRepo + "/actions/artifacts/{artifact_id}/{archive_format}", "actions=read", (*Server).getArtifact},

	{"GET", inRepo + "/commits/{ref}/check-runs", "checks=read", (*Server).listChecks},
	{"GET", inRepo + "/check-runs/{check_run_id}", "checks=read", (*Server).getCheck},
	{"POST", inRepo + "/check-runs", "checks=write", (*Server).createCheck},
	{"PATCH", inRepo + "/check-runs/{check_run_id}", "checks=write", (*Server).updateCheck},

	{"GET", inRepo + "/commits/{ref}/statuses", "statuses=read", (*Server).listStatuses},
	{"POST", inRepo + "/statuses/{sha}", "statuses=write", (*Server).createStatus},
}

// Operations lists the REST operations that the stand-in serves, as
// "METHOD /path" in the spelling of GitHub's OpenAPI description.
func Operations() []string {
	all := make([]string, len(routes))
	for i, r := range routes {
		all[i] = r.method + " " + r.path
	}
	return all
}

// slashedParam matches a final parameter whose value may hold slashes.
var slashedParam = regexp.MustCompile(`\{(ref|basehead|tree_sha)\}$`)

func (s *Server) router() http.Handler {
	mux := chi.NewRouter()
	for _, r := range routes {
		mux.Method(r.method, s.restPrefix()+slashedParam.ReplaceAllString(r.path, "*"), s.serve(r))
	}
	if !s.opts.NoGraphQL {
		mux.Method("POST", strings.TrimSuffix(s.restPrefix(), "/v3")+"/graphql",
			s.serve(route{"POST", "/graphql", needsToken, (*Server).graphQL}))
	}
	mux.Post("/settings/apps/new", s.offerApp)
	mux.Post("/organizations/{org}/settings/apps/new", s.offerApp)
	mux.Post("/settings/apps/confirm", s.confirmApp)
	unknown := s.serve(route{handle: func(*Server, *call) *reply { return notFound() }})
	mux.NotFound(unknown)
	mux.MethodNotAllowed(unknown)
	return mux
}

func (s *Server) serve(r route) http.HandlerFunc {
	return func(w http.ResponseWriter, req *http.Request) {
		body, err := io.ReadAll(req.Body)
		if err != nil {
			return // the client has gone
		}
		c := &call{Request: req, body: body, params: pathParams(req, r)}
		entry := Call{
			Operation: strings.TrimSpace(r.method + " " + r.path), Method: req.Method,
			Path: strings.TrimPrefix(req.URL.Path, s.restPrefix()), Query: req.URL.RawQuery, Body: body,
		}
		for _, hook := range read(s, func() []func(Call) { return s.hooks }) {
			hook(entry)
		}
		var out *reply
		var observers []func(Exchange)
		events := s.apply(func() {
			out, observers = s.dispatch(r, c, &entry), s.exchangeObservers
			entry.Status, entry.At = out.status, s.now()
			s.calls = append(s.calls, entry)
		})
		defer s.release(c)
		s.deliverLater(events...)
		data := out.encode()
		if !entry.Injected && entry.Operation != "" && entry.Operation != graphQLOperation {
			for _, observe := range observers {
				observe(Exchange{Call: entry, Request: req, Params: c.params, Header: out.header, Reply: data})
			}
		}
		if entry.Dropped {
			panic(http.ErrAbortHandler)
		}
		maps.Copy(w.Header(), out.header)
		w.WriteHeader(out.status)
		_, _ = w.Write(data)
	}
}

func pathParams(req *http.Request, r route) map[string]string {
	params := map[string]string{}
	found := chi.RouteContext(req.Context()).URLParams
	for i, name := range found.Keys {
		if m := slashedParam.FindStringSubmatch(r.path); name == "*" && m != nil {
			name = m[1]
		}
		params[name] = found.Values[i]
		if req.URL.RawPath != "" { // chi then routes on the escaped path
			params[name], _ = url.PathUnescape(found.Values[i])
		}
	}
	return params
}

// dispatch takes a call through faults, credentials and rate limits to its handler.
func (s *Server) dispatch(r route, c *call, entry *Call) *reply {
	var refusal *reply
	switch r.needs {
	case needsNothing:
	case needsJWT:
		refusal = checkJWT(c.Header.Get("Authorization"))
	default:
		refusal = s.checkToken(c)
	}
	if c.token != nil && c.token.installation != nil {
		entry.Installation = c.token.installation.ID
	}
	if fault := s.injectFault(c, entry); fault != nil {
		return fault
	}
	if version := c.Header.Get("X-GitHub-Api-Version"); version != "" && version != "2022-11-28" {
		return refuse(http.StatusBadRequest, "The stand-in speaks only API version 2022-11-28")
	}
	if refusal != nil {
		return refusal
	}
	if c.token == nil {
		return r.handle(s, c)
	}
	if limited := s.admit(c); limited != nil {
		entry.Limited = true
		return limited
	}
	var out *reply
	if r.needs != needsToken {
		c.repo = s.repos[c.params["owner"]+"/"+c.params["repo"]]
		out = c.token.checkAccess(c.repo, r.needs)
	}
	if out == nil {
		s.byJob = c.token.login == ActionsBot
		out = r.handle(s, c).conditional(c)
		s.byJob = false
	}
	return s.charge(c, out)
}

// conditional tags a reply to a GET, and turns it into a 304 if the client has it.
func (r *reply) conditional(c *call) *reply {
	if c.Method != http.MethodGet || r.status != http.StatusOK {
		return r
	}
	tag := fmt.Sprintf(`W/"%x"`, sha256.Sum256(r.encode()))
	if c.Header.Get("If-None-Match") == tag {
		r = &reply{status: http.StatusNotModified}
	}
	return r.with("ETag", tag).with("Cache-Control", "private, max-age=60, s-maxage=60").with("Vary",
		"Accept, Authorization")
}

func (r *reply) encode() []byte {
	if r.raw == nil && r.body != nil {
		r.raw = mustJSON(r.body)
		r.with("Content-Type", "application/json; charset=utf-8")
	}
	return r.raw
}

func mustJSON(v any) []byte {
	var buf bytes.Buffer
	encoder := json.NewEncoder(&buf)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v); err != nil {
		panic(fmt.Sprintf("githubtest: %v", err))
	}
	return buf.Bytes()
}
