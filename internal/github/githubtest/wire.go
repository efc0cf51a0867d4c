package githubtest

import (
	"fmt"
	"maps"
	"strings"
	"time"
)

// An object is JSON on its way out. GitHub's objects have dozens of required
// fields that nobody reads, so they are spelled as data and checked against
// the OpenAPI description, not declared as structs.
type object map[string]any

// urls adds a field NAME_url for each name, with a plausible value.
func (o object) urls(base, names string) object {
	for name := range strings.FieldsSeq(names) {
		o[name+"_url"] = base + "/" + name
	}
	return o
}

// fill gives each of the named fields the same value.
func (o object) fill(value any, names string) object {
	for name := range strings.FieldsSeq(names) {
		o[name] = value
	}
	return o
}

func (o object) plus(more object) object {
	maps.Copy(o, more)
	return o
}

func orNull[T comparable](v T) any {
	var zero T
	if v == zero {
		return nil
	}
	return v
}

func stamp(t time.Time) any {
	if t.IsZero() {
		return nil
	}
	return t.UTC().Format(time.RFC3339)
}

// longAgo dates the things whose age does not matter.
const longAgo = "2024-01-01T00:00:00Z"

func nodeID(kind string, id any) string { return fmt.Sprintf("%s_%v", kind, id) }

func (s *Server) wireUser(login string) object {
	kind, id := "User", s.userID(login)
	if strings.HasSuffix(login, "[bot]") {
		kind = "Bot"
	} else if s.installations[login] != nil {
		kind = "Organization"
	}
	url := fmt.Sprint(s.APIURL, "/user/", id)
	return object{
		"login": login, "id": id, "node_id": nodeID("U", id), "type": kind, "site_admin": false, "gravatar_id": "",
		"url": url,
	}.urls(url, "avatar events followers following gists html organizations received_events repos starred "+
		"subscriptions")
}

// An App is the author of check runs.
type App struct {
	ID   int64
	Slug string
}

var (
	ownApp     = App{AppID, AppSlug}
	actionsApp = App{15368, "github-actions"}
)

func (s *Server) wireApp(app App) object {
	return object{
		"id": app.ID, "slug": app.Slug, "node_id": nodeID("A", app.ID), "name": app.Slug,
		"owner":       s.wireUser("app-owner"),
		"description": "", "external_url": s.URL, "html_url": s.URL + "/apps/" + app.Slug,
		"created_at": longAgo, "updated_at": longAgo, "permissions": object{"checks": "write"}, "events": []string{},
	}
}

func (i *Installation) wire() object {
	o := object{
		"id": i.ID, "app_id": AppID, "app_slug": AppSlug, "account": i.s.wireUser(i.Owner),
		"target_id":   i.s.userID(i.Owner),
		"target_type": "Organization", "repository_selection": "all", "permissions": i.permissions,
		"events":     []string{},
		"created_at": longAgo, "updated_at": longAgo,
	}.urls(i.s.APIURL, "access_tokens html repositories").fill(nil, "single_file_name suspended_by suspended_at")
	if i.suspended {
		o["suspended_by"], o["suspended_at"] = i.s.wireUser(i.Owner), stamp(i.s.now())
	}
	return o
}

func (r *Repo) url() string     { return r.s.APIURL + "/repos/" + r.FullName() }
func (r *Repo) htmlURL() string { return r.s.URL + "/" + r.FullName() }

func (r *Repo) wire() object {
	return object{
		"id": r.ID, "node_id": nodeID("R", r.ID), "name": r.Name, "full_name": r.FullName(),
		"owner":   r.s.wireUser(r.Owner),
		"private": !r.public, "visibility": map[bool]string{true: "public", false: "private"}[r.public],
		"fork": r.Installation == nil, "url": r.url(), "html_url": r.htmlURL(), "default_branch": DefaultBranch,
		"topics": []string{},
		// A multi-select property is an array, which go-github v62 cannot decode.
		"custom_properties": object{"teams": []string{"platform", "data"}},
	}.urls(r.url(), `archive assignees blobs branches clone collaborators comments commits compare contents contributors
		deployments downloads events forks git git_commits git_refs git_tags hooks issue_comment issue_events
		issues keys labels languages merges milestones notifications pulls releases ssh stargazers statuses
		subscribers subscription svn tags teams trees`).
		fill(nil, "description homepage language license mirror_url").
		fill(0, "forks forks_count open_issues open_issues_count size stargazers_count watchers watchers_count").
		fill(false, "archived disabled has_discussions has_downloads has_issues has_pages has_projects has_wiki").
		fill(longAgo, "created_at updated_at pushed_at")
}

func links(base, names string) object {
	all := object{}
	for name := range strings.FieldsSeq(names) {
		all[name] = object{"href": base + "/" + name}
	}
	return all
}

func noReactions(url string) object {
	return object{"url": url + "/reactions"}.fill(0, "total_count +1 -1 laugh confused heart hooray eyes rocket")
}
