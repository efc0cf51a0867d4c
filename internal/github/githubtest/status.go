package githubtest

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	maxDescription     = 140
	maxStatusesOfAName = 1000 // on a commit
)

// A Status is a commit status. Like GitHub's, it can be neither edited nor deleted.
type Status struct {
	ID                          int64  `json:"-"`
	Creator                     string `json:"-"`
	Context, State, Description string
	URL                         string `json:"target_url"`

	sha     string
	created time.Time
}

// Statuses lists a commit's statuses, oldest first.
func (r *Repo) Statuses(sha string) []Status {
	return read(r.s, func() []Status { return r.statusesOf(sha) })
}

func (r *Repo) statusesOf(sha string) []Status {
	return where(r.statuses, func(s Status) bool { return s.sha == sha })
}

// Status returns a commit's latest status. Its ID is 0 when there is none.
func (r *Repo) Status(sha string) Status {
	if all := r.Statuses(sha); len(all) > 0 {
		return all[len(all)-1]
	}
	return Status{}
}

func (s *Server) createStatus(c *call) *reply {
	status := Status{sha: c.params["sha"], Creator: c.token.login, created: s.now()}
	if r := c.decode(&status); r != nil {
		return r
	}
	status.ID, status.Context = s.nextID(), cmp.Or(status.Context, "default")
	same := where(c.repo.statusesOf(status.sha), func(other Status) bool { return other.Context == status.Context })
	switch {
	case c.repo.git.commits[status.sha] == nil:
		return invalid("No commit found for SHA: %s", status.sha)
	case !slices.Contains([]string{"error", "failure", "pending", "success"}, status.State):
		return invalid("%q is not a state", status.State)
	case utf8.RuneCountInString(status.Description) > maxDescription:
		return invalid("description is too long (maximum is %d characters)", maxDescription)
	case strings.ContainsFunc(status.Description, func(r rune) bool { return r > 0xFFFF }):
		return invalid("description doesn't accept 4-byte Unicode")
	case len(same) >= maxStatusesOfAName:
		return invalid("This SHA and context has reached the maximum number of statuses.")
	}
	c.repo.statuses = append(c.repo.statuses, status)
	return created(c.repo.wireStatus(status))
}

func (s *Server) listStatuses(c *call) *reply {
	head := c.repo.resolve(c.params["ref"])
	if head == nil {
		return notFound()
	}
	return page(s, c, "", newestFirst(c.repo.statusesOf(head.sha)), c.repo.wireStatus)
}

func (r *Repo) wireStatus(s Status) object {
	return object{
		"id": s.ID, "node_id": nodeID("SC", s.ID), "url": fmt.Sprint(r.url(), "/statuses/", s.sha), "avatar_url": nil,
		"context": s.Context, "state": s.State, "description": orNull(s.Description), "target_url": orNull(s.URL),
		"creator": r.s.wireUser(s.Creator), "created_at": stamp(s.created), "updated_at": stamp(s.created),
	}
}
