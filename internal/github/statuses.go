package github

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	gh "github.com/google/go-github/v62/github"
)

// maxDescription is the most characters that a status's description may have.
const maxDescription = 140

// A Status is a commit status. Nobody can edit or delete one: a newer one of
// the same context takes its place, and both stay listed.
type Status struct {
	Context     string
	State       string // "pending", "success", "failure" or "error"
	Description string
	URL         string

	// GitHub sets these.
	ID      int64
	Creator string
	Created time.Time
}

func status(s *gh.RepoStatus) Status {
	return Status{
		Context: s.GetContext(), State: s.GetState(), Description: s.GetDescription(), URL: s.GetTargetURL(),
		ID: s.GetID(), Creator: s.GetCreator().GetLogin(), Created: s.GetCreatedAt().Time,
	}
}

// Statuses lists all of a commit's statuses of one context, oldest first.
func (r *Repo) Statuses(ctx context.Context, commit, name string) ([]Status, error) {
	replies, err := list(ctx, r, "list statuses",
		func(ctx context.Context, c *gh.Client, page gh.ListOptions) ([]*gh.RepoStatus, *gh.Response, error) {
			return c.Repositories.ListStatuses(ctx, r.Owner, r.Name, commit, &page)
		})
	all := slices.DeleteFunc(convert(replies, status), func(s Status) bool { return s.Context != name })
	slices.Reverse(all)
	slices.SortStableFunc(all, func(a, b Status) int { return cmp.Compare(a.ID, b.ID) })
	return all, ignore(err, ErrNotFound, ErrRejected) // no such commit
}

// CreateStatus sets a status on a commit, and returns it as GitHub has it.
func (r *Repo) CreateStatus(ctx context.Context, commit string, s Status) (Status, error) {
	created, err := retry(ctx, r, opCreateStatus,
		func(ctx context.Context, c *gh.Client) (*gh.RepoStatus, *gh.Response, error) {
			return c.Repositories.CreateStatus(ctx, r.Owner, r.Name, commit, &gh.RepoStatus{
				Context: &s.Context, State: &s.State, Description: &s.Description, TargetURL: optional(s.URL),
			})
		})
	return status(created), err
}

// Description fits text to a status. GitHub refuses a longer one, and
// characters that take four bytes in UTF-8.
func Description(text string) string {
	runes := slices.DeleteFunc([]rune(strings.Join(strings.Fields(text), " ")), func(r rune) bool { return r > 0xFFFF })
	if len(runes) > maxDescription {
		runes = append(runes[:maxDescription-1], '…')
	}
	return string(runes)
}
