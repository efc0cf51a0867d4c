package githubtest_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v4"

	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/github/githubtest/conform"
	"github.com/planward/planward/internal/testenv"
)

type (
	files = githubtest.Files
	obj   = map[string]any
)

// A client speaks bare HTTP, so that these tests owe nothing to the real one.
type client struct {
	t      *testing.T
	gh     *githubtest.Server
	header http.Header
}

type answer struct {
	t      *testing.T
	status int // 0 for no reply
	header http.Header
	body   []byte
}

const infra = "/repos/acme/infra"

var tenLines = "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n"

// start returns a repository and a client that holds a token for it.
func start(t *testing.T, opts githubtest.Options) (*githubtest.Repo, client) {
	gh := conform.New(t, opts)
	repo := gh.Repo("acme/infra", files{"main.tf": tenLines + "a\nb\nc\nd\ne\n", "mod/net.tf": "net\n"})
	return repo, asApp(t, gh, githubtest.AppID, time.Minute).asInstallation(repo, nil)
}

func asApp(t *testing.T, gh *githubtest.Server, id int, life time.Duration) client {
	key, err := jwt.ParseRSAPrivateKeyFromPEM(gh.PrivateKey)
	testenv.Must(t, err)
	signed, err := jwt.NewWithClaims(jwt.SigningMethodRS256, jwt.MapClaims{
		"iss": id, "iat": time.Now().Add(-time.Minute).Unix(), "exp": time.Now().Add(life).Unix(),
	}).SignedString(key)
	testenv.Must(t, err)
	return client{t, gh, http.Header{}}.with("Authorization", "Bearer "+signed)
}

func tokenPath(repo *githubtest.Repo) string {
	return fmt.Sprintf("/app/installations/%d/access_tokens", repo.Installation.ID)
}

func (c client) asInstallation(repo *githubtest.Repo, narrowing obj) client {
	return c.with("Authorization", "token "+c.do("POST", tokenPath(repo), narrowing).is(201).at("token"))
}

func (c client) with(name, value string) client {
	c.header = c.header.Clone()
	c.header.Set(name, value)
	return c
}

func (c client) get(path string) answer { return c.do("GET", path, nil) }

func (c client) do(method, url string, body obj) answer {
	c.t.Helper()
	var data []byte
	if body != nil {
		data, _ = json.Marshal(body)
	}
	if strings.HasPrefix(url, "/") {
		url = c.gh.APIURL + url
	}
	req, err := http.NewRequestWithContext(c.t.Context(), method, url, bytes.NewReader(data))
	testenv.Must(c.t, err)
	req.Header, req.Close = c.with("Content-Type", "application/json").header, true
	resp, err := http.DefaultTransport.RoundTrip(req)
	if err != nil {
		return answer{t: c.t}
	}
	defer resp.Body.Close()
	data, err = io.ReadAll(resp.Body)
	testenv.Must(c.t, err)
	return answer{c.t, resp.StatusCode, resp.Header, data}
}

func (a answer) is(status int) answer {
	a.t.Helper()
	if a.status != status {
		a.t.Fatalf("status %d, want %d: %.300s", a.status, status, a.body)
	}
	return a
}

// at prints the value at a dotted path; "#" is a list's length.
func (a answer) at(path string) string {
	a.t.Helper()
	var v any
	decoder := json.NewDecoder(bytes.NewReader(a.body))
	decoder.UseNumber()
	testenv.Must(a.t, decoder.Decode(&v))
	for step := range strings.SplitSeq(path, ".") {
		list, _ := v.([]any)
		if i, err := strconv.Atoi(step); err == nil && i < len(list) {
			v = list[i]
		} else if step == "#" {
			v = len(list)
		} else {
			fields, _ := v.(obj)
			v = fields[step]
		}
	}
	return fmt.Sprint(v)
}

// has checks pairs of a path and its value.
func (a answer) has(pairs ...string) answer {
	a.t.Helper()
	for i := 0; i < len(pairs); i += 2 {
		if got := a.at(pairs[i]); got != pairs[i+1] {
			a.t.Errorf("%s = %q, want %q (status %d)", pairs[i], got, pairs[i+1], a.status)
		}
	}
	return a
}

func (a answer) next() string {
	url, _, _ := strings.Cut(strings.TrimPrefix(a.header.Get("Link"), "<"), `>; rel="next"`)
	return url
}
