// Package github makes every call that planward sends to GitHub.
//
// Callers get small types of this package and errors that say what to do
// next: see [RetryAt] and [Final]. Passing faults are retried here, a rate
// limit pauses the whole installation, and a write whose reply was lost is
// looked for before it is sent again. No error holds a token, a signed URL
// or a request's path.
//
// A [Repo] acts as the App, or with a token that it was given. Each of the
// App's tokens reaches one repository. That costs a token request per repository
// and hour, and keeps a fault in one review out of the others.
package github

import (
	"cmp"
	"context"
	"crypto/rsa"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/golang-jwt/jwt/v4"
	gh "github.com/google/go-github/v62/github"
	lru "github.com/hashicorp/golang-lru/v2"
)

const (
	defaultBackoff = 100 * time.Millisecond
	keptSessions   = 4096
	blobCacheBytes = 48 << 20
	treeCacheBytes = 24 << 20
)

// Config says which App to act as, and where.
type Config struct {
	AppID      int64
	PrivateKey []byte // PEM
	APIURL     string // the REST base, used as given; empty means github.com
	// Observe, if set, is told of every request. It must not block.
	Observe func(Call)
	// Backoff is the wait before the first retry; zero means 100 ms.
	Backoff time.Duration
}

// A Call is one request to GitHub, described for metrics.
type Call struct {
	Op           string // one of a small fixed set, such as "get pull request"
	Installation int64  // 0 for the App's own calls
	Status       int    // 0 if no reply came
	Duration     time.Duration
	Remaining    int // requests left in the rate limit; -1 if GitHub did not say
}

// An App is a GitHub App's connection to GitHub. It is safe for concurrent use.
type App struct {
	id      int64
	key     *rsa.PrivateKey
	base    *url.URL
	network http.RoundTripper
	observe func(Call)
	backoff time.Duration

	own      *gh.Client // signs with the App's key
	sessions *lru.Cache[sessionKey, *session]
	blobs    *Cache[objectKey, []byte]
	trees    *Cache[objectKey, *Tree]
	replies  *Cache[string, keptReply] // by URL

	mu       sync.Mutex
	limiters map[int64]*limiter
	login    string
}

// NewApp checks cfg and returns an App. It sends nothing.
func NewApp(cfg Config) (*App, error) {
	if cfg.AppID <= 0 {
		return nil, errors.New("the App's id must be a positive number: copy it from the App's settings page")
	}
	key, err := jwt.ParseRSAPrivateKeyFromPEM(cfg.PrivateKey)
	if err != nil {
		return nil, errors.New("the App's private key is not an RSA key in PEM form: " +
			"generate one on the App's settings page")
	}
	a, err := newAnonymous(cfg)
	if err != nil {
		return nil, err
	}
	if a.sessions, err = lru.New[sessionKey, *session](keptSessions); err != nil {
		return nil, err
	}
	a.id, a.key = cfg.AppID, key
	a.own = a.client(ghinstallation.NewAppsTransportFromPrivateKey(a.transport(0), a.id, key))
	return a, nil
}

// newAnonymous returns an App that can only make calls without credentials.
func newAnonymous(cfg Config) (*App, error) {
	base, err := parseAPIURL(cfg.APIURL)
	if err != nil {
		return nil, err
	}
	a := &App{
		base: base, network: newNetwork(), observe: cfg.Observe,
		backoff: cmp.Or(cfg.Backoff, defaultBackoff), limiters: map[int64]*limiter{},
		blobs: NewCache[objectKey, []byte](blobCacheBytes), trees: NewCache[objectKey, *Tree](treeCacheBytes),
		replies: NewCache[string, keptReply](replyCacheBytes),
	}
	if a.observe == nil {
		a.observe = func(Call) {}
	}
	return a, nil
}

// Close drops idle connections.
func (a *App) Close() { (&http.Client{Transport: a.network}).CloseIdleConnections() }

func (a *App) transport(installation int64) *transport {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.limiters[installation] == nil {
		a.limiters[installation] = &limiter{paced: isGitHubHosted(a.base)}
	}
	return &transport{app: a, installation: installation, limiter: a.limiters[installation]}
}

// client sets BaseURL itself, since WithEnterpriseURLs would append to it.
func (a *App) client(signer http.RoundTripper) *gh.Client {
	c := gh.NewClient(&http.Client{Transport: signer, CheckRedirect: a.checkRedirect})
	c.BaseURL, c.UserAgent = a.base, "planward"
	return c
}

// checkRedirect follows only a moved repository. The transport signs every
// request, so any other redirect would hand the token to a stranger.
func (a *App) checkRedirect(req *http.Request, via []*http.Request) error {
	status := req.Response.StatusCode
	moved := status == http.StatusMovedPermanently || status == http.StatusTemporaryRedirect
	if moved && len(via) < 3 && req.Method == via[0].Method && req.URL.Scheme == a.base.Scheme &&
		req.URL.Host == a.base.Host {
		return nil
	}
	return http.ErrUseLastResponse
}

// botLogin returns the name under which the App comments, or "" if GitHub
// does not tell.
func (a *App) botLogin(ctx context.Context) (string, error) {
	a.mu.Lock()
	login := a.login
	a.mu.Unlock()
	if login != "" {
		return login, nil
	}
	app, err := retry(ctx, a, "get app", func(ctx context.Context, c *gh.Client) (*gh.App, *gh.Response, error) {
		return c.Apps.Get(ctx, "")
	})
	if err != nil || app.GetSlug() == "" {
		if errors.Is(err, ErrUnavailable) || errors.Is(err, ErrRateLimited) {
			return "", err
		}
		return "", context.Cause(ctx)
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.login = app.GetSlug() + "[bot]"
	return a.login, nil
}

// A RepoID names a repository and the installation that reaches it.
type RepoID struct {
	Installation int64
	ID           int64
	Owner, Name  string
}

func (id RepoID) String() string { return id.Owner + "/" + id.Name }

// A Repo makes the calls of one repository. It is safe for concurrent use.
type Repo struct {
	RepoID
	app   *App
	token *tokenSession // nil when acting as the App
}

// Repo returns the caller for one repository. It sends nothing.
func (a *App) Repo(id RepoID) *Repo { return &Repo{RepoID: id, app: a} }

// WebURL returns the repository's page.
func (r *Repo) WebURL() string { return webURL(r.app.base) + "/" + r.String() }

func (r *Repo) path(format string, args ...any) string {
	return "repos/" + url.PathEscape(r.Owner) + "/" + url.PathEscape(r.Name) + "/" + fmt.Sprintf(format, args...)
}

type sessionKey struct{ installation, repo int64 }

// A session holds one narrowed token.
type session struct {
	tokens *ghinstallation.Transport
	client *gh.Client
}

func (r *Repo) sessionKey() sessionKey { return sessionKey{r.Installation, r.ID} }

func (r *Repo) session() *session {
	if s, ok := r.app.sessions.Get(r.sessionKey()); ok {
		return s
	}
	// A refresh writes to its AppsTransport, so no two sessions share one.
	signer := ghinstallation.NewAppsTransportFromPrivateKey(r.app.transport(r.Installation), r.app.id, r.app.key)
	tokens := ghinstallation.NewFromAppsTransport(signer, r.Installation)
	tokens.BaseURL = r.app.base.String()
	tokens.InstallationTokenOptions = &gh.InstallationTokenOptions{RepositoryIDs: []int64{r.ID}}
	s := &session{tokens: tokens, client: r.app.client(tokens)}
	if earlier, ok, _ := r.app.sessions.PeekOrAdd(r.sessionKey(), s); ok {
		return earlier
	}
	return s
}
