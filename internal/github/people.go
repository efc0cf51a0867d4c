package github

import (
	"context"
	"net/url"
	"slices"

	gh "github.com/google/go-github/v62/github"
)

// CanWrite asks GitHub whether a user has write access. A stranger has none.
func (r *Repo) CanWrite(ctx context.Context, login string) (bool, error) {
	level, err := retry(ctx, r, "get permission",
		func(ctx context.Context, c *gh.Client) (*gh.RepositoryPermissionLevel, *gh.Response, error) {
			return c.Repositories.GetPermissionLevel(ctx, r.Owner, r.Name, url.PathEscape(login))
		})
	return slices.Contains([]string{"admin", "maintain", "write"}, level.GetPermission()), ignore(err, ErrNotFound)
}

// InTeam asks GitHub whether a user is in a team or in one of its child teams.
// An invitation does not count. A token that may not read the organisation's
// members gets [ErrForbidden], or false.
func (r *Repo) InTeam(ctx context.Context, org, team, login string) (bool, error) {
	membership, err := retry(ctx, r, "get team membership",
		func(ctx context.Context, c *gh.Client) (*gh.Membership, *gh.Response, error) {
			return c.Teams.GetTeamMembershipBySlug(ctx, url.PathEscape(org), url.PathEscape(team),
				url.PathEscape(login))
		})
	return membership.GetState() == "active", ignore(err, ErrNotFound)
}
