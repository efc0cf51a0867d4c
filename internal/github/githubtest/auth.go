package githubtest

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/golang-jwt/jwt/v4"
)

const (
	tokenLife       = time.Hour
	maxJWTLife      = 10 * time.Minute
	maxNarrowedRepo = 500
)

// appKey is made once, because that takes longer than most tests.
var appKey = sync.OnceValue(func() *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(fmt.Sprintf("githubtest: make the App's key: %v", err))
	}
	return key
})

func appKeyPEM() []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(appKey())})
}

// permissions maps a permission's name to "read" or "write".
type permissions map[string]string

func (p permissions) allow(name, level string) bool { return p[name] == "write" || p[name] == level }

// An Installation is the App on one owner's account.
type Installation struct {
	ID    int64
	Owner string

	s           *Server
	permissions permissions
	suspended   bool
	removed     bool
	usage       usage
}

func (s *Server) install(owner string) *Installation {
	if s.installations[owner] == nil {
		s.installations[owner] = &Installation{ID: s.nextID(), Owner: owner, s: s, permissions: permissions{
			"actions": "read", "checks": "write", "contents": "write", "issues": "read",
			"members": "read", "merge_queues": "read", "metadata": "read", "pull_requests": "write",
		}}
	}
	return s.installations[owner]
}

// SetPermission sets a permission to "read" or "write", or with "" withdraws it.
func (i *Installation) SetPermission(name, level string) {
	i.s.change(func() {
		delete(i.permissions, name)
		if level != "" {
			i.permissions[name] = level
			i.emit("new_permissions_accepted")
		}
	})
}

// Suspend suspends the installation, or lifts that.
func (i *Installation) Suspend(suspended bool) {
	i.s.change(func() {
		i.suspended = suspended
		i.emit(map[bool]string{true: "suspend", false: "unsuspend"}[suspended])
	})
}

// Remove uninstalls the App.
func (i *Installation) Remove() {
	i.s.change(func() {
		i.emit("deleted")
		i.removed = true
	})
}

func (i *Installation) emit(action string) {
	i.s.emit("installation", action, i, 0, object{"installation": i.wire(), "sender": i.s.wireUser(i.Owner)})
}

// A Token describes an installation token that was handed out.
type Token struct {
	Value   string
	RepoIDs []int64 // empty unless it was narrowed
}

type token struct {
	Token
	login        string        // under which it writes
	installation *Installation // of the App's token
	repo         *Repo         // of a job's or a person's
	permissions  permissions
	expires      time.Time
	usage        *usage
	hourlyCalls  int
}

func (t *token) allows(name, level string) bool {
	return t.permissions.allow(name, level) && (t.installation == nil || t.installation.permissions.allow(name, level))
}

func (t *token) reaches(repo *Repo) bool {
	if t.installation == nil {
		return repo == t.repo
	}
	return repo.Installation == t.installation && (len(t.RepoIDs) == 0 || slices.Contains(t.RepoIDs, repo.ID))
}

// Tokens lists the tokens handed out so far.
func (s *Server) Tokens() []Token {
	return read(s, func() (all []Token) {
		for _, value := range slices.Sorted(maps.Keys(s.tokens)) {
			all = append(all, s.tokens[value].Token)
		}
		return all
	})
}

// ExpireTokens ends every token now, ahead of the time that it was given.
func (s *Server) ExpireTokens() {
	s.change(func() {
		for _, t := range s.tokens {
			t.expires = s.now()
		}
	})
}

func checkJWT(header string) *reply {
	signed, ok := strings.CutPrefix(header, "Bearer ")
	claims := jwt.MapClaims{}
	_, err := jwt.NewParser(jwt.WithValidMethods([]string{"RS256"}), jwt.WithJSONNumber()).
		ParseWithClaims(signed, claims, func(*jwt.Token) (any, error) { return &appKey().PublicKey, nil })
	now := time.Now()
	switch {
	case !ok || err != nil:
		return refuse(http.StatusUnauthorized, "A JSON web token could not be decoded")
	case fmt.Sprint(claims["iss"]) != fmt.Sprint(AppID):
		return refuse(http.StatusUnauthorized, "'Issuer' claim ('iss') names no App")
	case !claims.VerifyIssuedAt(now.Unix(), true) || !claims.VerifyExpiresAt(now.Unix(), true):
		return refuse(http.StatusUnauthorized, "The claims 'iat' and 'exp' are required")
	case claims.VerifyExpiresAt(now.Add(maxJWTLife+time.Second).Unix(), true):
		return refuse(http.StatusUnauthorized, "'Expiration time' claim ('exp') is too far in the future")
	}
	return nil
}

// checkToken sets c.token, or refuses.
func (s *Server) checkToken(c *call) *reply {
	scheme, value, _ := strings.Cut(c.Header.Get("Authorization"), " ")
	t := s.tokens[value]
	if t == nil || !slices.Contains([]string{"token", "bearer"}, strings.ToLower(scheme)) ||
		!s.now().Before(t.expires) || t.installation != nil && t.installation.removed {
		return refuse(http.StatusUnauthorized, "Bad credentials")
	}
	c.token = t
	if t.installation != nil && t.installation.suspended {
		return refuse(http.StatusForbidden, "This installation has been suspended")
	}
	return nil
}

// checkAccess says whether t may do in repo what needs, as NAME=LEVEL, guards.
func (t *token) checkAccess(repo *Repo, needs string) *reply {
	if repo == nil || !t.reaches(repo) {
		return notFound()
	}
	if name, level, _ := strings.Cut(needs, "="); name != "metadata" && !t.allows(name, level) {
		return forbidden(needs)
	}
	return nil
}

func forbidden(needs string) *reply {
	return refuse(http.StatusForbidden, "Resource not accessible by integration").with("X-Accepted-GitHub-Permissions",
		needs)
}

func (s *Server) getApp(*call) *reply { return ok(s.wireApp(ownApp)) }

func (s *Server) createToken(c *call) *reply {
	var in struct {
		Repositories  []string    `json:"repositories"`
		RepositoryIDs []int64     `json:"repository_ids"`
		Permissions   permissions `json:"permissions"`
	}
	if r := c.decode(&in); r != nil {
		return r
	}
	i := find(slices.Collect(maps.Values(s.installations)), func(i *Installation) bool {
		return i.ID == c.id("installation_id")
	})
	switch {
	case i == nil || i.removed:
		return notFound()
	case i.suspended:
		return refuse(http.StatusForbidden, "This installation has been suspended")
	case len(in.Repositories)+len(in.RepositoryIDs) > maxNarrowedRepo:
		return invalid("At most %d repositories can be listed", maxNarrowedRepo)
	}
	t := &token{
		login: Bot, installation: i, permissions: maps.Clone(i.permissions), expires: s.now().Add(tokenLife),
		usage: &i.usage, hourlyCalls: hourlyCalls,
	}
	t.Value = fmt.Sprintf("ghs_%d_%s.%s.%s", AppID, rand.Text(), rand.Text(), rand.Text())
	for name, level := range in.Permissions {
		if !i.permissions.allow(name, level) {
			return invalid("The permissions requested are not granted to this installation.")
		}
		t.permissions = in.Permissions
	}
	body := object{"token": t.Value, "expires_at": stamp(t.expires), "permissions": t.permissions,
		"repository_selection": "all"}
	var repos []object
	for _, repo := range s.repos {
		if repo.Installation == i &&
			(slices.Contains(in.RepositoryIDs, repo.ID) || slices.Contains(in.Repositories, repo.Name)) {
			t.RepoIDs, repos = append(t.RepoIDs, repo.ID), append(repos, repo.wire())
			body["repositories"], body["repository_selection"] = repos, "selected"
		}
	}
	if len(repos) < max(len(in.Repositories), len(in.RepositoryIDs)) {
		return invalid("There is at least one repository that does not exist or is not accessible to the parent " +
			"installation.")
	}
	s.tokens[t.Value] = t
	return created(body)
}
