package githubtest

import (
	"crypto/rand"
	"net/http"
	"slices"
	"strings"
	"time"
)

// ActionsBot is the login under which every job's token writes.
const ActionsBot = "github-actions[bot]"

const (
	jobHourlyCalls = 1000
	neverExpires   = 100 * 365 * 24 * time.Hour
)

// JobToken returns the GITHUB_TOKEN of a job whose workflow grants the given
// permissions, each spelled as "pull-requests: write". It reaches only this
// repository and nothing of its organisation. What it does starts no workflow:
// see [Event.ByJob].
func (r *Repo) JobToken(granted ...string) string {
	return create(r.s, func() string {
		t := &token{login: ActionsBot, repo: r, permissions: permissions{}, usage: &r.jobUsage,
			hourlyCalls: jobHourlyCalls}
		for _, line := range granted {
			name, level, _ := strings.Cut(line, ": ")
			t.permissions[strings.ReplaceAll(name, "-", "_")] = level
		}
		delete(t.permissions, "members")
		return r.s.issue(t, "ghs_")
	})
}

// PersonalToken returns a person's token. It may do in this repository what
// their role allows, except write check runs, which only Apps may.
func (r *Repo) PersonalToken(login string) string {
	return create(r.s, func() string {
		level := "read"
		if slices.Contains([]string{"admin", "maintain", "write"}, r.roles[login]) {
			level = "write"
		}
		return r.s.issue(&token{login: login, repo: r, usage: &usage{}, hourlyCalls: hourlyCalls,
			permissions: permissions{
				"actions": level, "contents": level, "pull_requests": level, "statuses": level, "checks": "read",
				"members": "read",
			}}, "ghp_")
	})
}

func (s *Server) issue(t *token, prefix string) string {
	t.Value, t.expires = prefix+rand.Text(), s.now().Add(neverExpires)
	s.tokens[t.Value] = t
	return t.Value
}

func (s *Server) getUser(c *call) *reply {
	if strings.HasSuffix(c.token.login, "[bot]") {
		return refuse(http.StatusForbidden, "Resource not accessible by integration")
	}
	return ok(s.wireUser(c.token.login).fill(nil, "name company blog location email hireable bio").
		fill(0, "public_repos public_gists followers following").fill(longAgo, "created_at updated_at").
		fill("public", "user_view_type"))
}

// Team gives the repository's organisation a team with these members.
func (r *Repo) Team(slug string, members ...string) {
	r.s.change(func() { r.s.teams[r.Owner+"/"+slug] = members })
}

func (s *Server) getMembership(c *call) *reply {
	switch {
	case !c.token.allows("members", "read"):
		return forbidden("members=read")
	case !slices.Contains(s.teams[c.params["org"]+"/"+c.params["team_slug"]], c.params["username"]):
		return notFound()
	}
	return ok(object{"url": s.APIURL + c.URL.Path, "role": "member", "state": "active"})
}
