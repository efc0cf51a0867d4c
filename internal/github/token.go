package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	gh "github.com/google/go-github/v62/github"
)

// ActionsBot is the login under which every job's token writes.
const ActionsBot = "github-actions[bot]"

var fullName = regexp.MustCompile(`^([\w.-]+)/([\w.-]+)$`)

// A tokenSession reaches one repository with a token that it was given.
type tokenSession struct {
	client *gh.Client
	logins []string // whose comments count as planward's own
}

// NewTokenRepo returns the caller for the repository OWNER/NAME that uses a
// job's, a person's or an App's token. Of cfg it ignores the App's id and key.
// It sends nothing.
func NewTokenRepo(cfg Config, repository, token string) (*Repo, error) {
	name := fullName.FindStringSubmatch(repository)
	if name == nil {
		return nil, fmt.Errorf("%q does not name a repository: write it as OWNER/NAME", repository)
	}
	a, err := newAnonymous(cfg)
	if err != nil {
		return nil, err
	}
	next := a.transport(0)
	client := a.client(roundTripper(func(req *http.Request) (*http.Response, error) {
		req = req.Clone(req.Context())
		req.Header.Set("Authorization", "Bearer "+token)
		return next.RoundTrip(req)
	}))
	return &Repo{RepoID: RepoID{Owner: name[1], Name: name[2]}, app: a, token: &tokenSession{client: client}}, nil
}

// User returns the person whose token a Repo of [NewTokenRepo] uses. It
// returns "" for a job's or an App's token, which GitHub does not tell.
func (r *Repo) User(ctx context.Context) (string, error) {
	user, err := retry(ctx, r, "get user", func(ctx context.Context, c *gh.Client) (*gh.User, *gh.Response, error) {
		return c.Users.Get(ctx, "")
	})
	if errors.Is(err, ErrForbidden) || errors.Is(err, ErrNotFound) || errors.Is(err, ErrUnauthorized) {
		return "", nil
	}
	return user.GetLogin(), err
}

// AddLogin has a Repo of [NewTokenRepo] take a login's comments for its own.
// It must not be called while another call is under way.
func (r *Repo) AddLogin(login string) {
	if login != "" && !r.HasLogin(login) {
		r.token.logins = append(r.token.logins, login)
	}
}

// HasLogin reports whether a login was given to [Repo.AddLogin].
func (r *Repo) HasLogin(login string) bool {
	return slices.ContainsFunc(r.token.logins, func(own string) bool { return strings.EqualFold(own, login) })
}
