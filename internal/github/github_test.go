package github

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"
)

var testKey = sync.OnceValue(func() []byte {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err)
	}
	return pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})
})

// A script is a server that answers exactly as one test says, which the
// stateful stand-in cannot: with odd bodies, absent endpoints and bad headers.
type script struct {
	*http.ServeMux
	url  string
	app  *App
	repo *Repo

	mu       sync.Mutex
	requests []string
	tokens   []string // the body of each request for one
}

const testAppID = 7

func newScript(t *testing.T) *script {
	s := &script{ServeMux: http.NewServeMux()}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.mu.Lock()
		s.requests = append(s.requests, r.Method+" "+r.URL.Path)
		s.mu.Unlock()
		s.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	s.HandleFunc("POST /app/installations/{id}/access_tokens", func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.tokens = append(s.tokens, strings.TrimSpace(string(body)))
		fmt.Fprintf(w,
			`{"token": "ghs_secret%d", "expires_at": %q, "repositories": [{"custom_properties": {"teams": ["a", `+
				`"b"]}}]}`,
			len(s.tokens), time.Now().Add(time.Hour).Format(time.RFC3339))
	})
	app, err := NewApp(Config{AppID: testAppID, PrivateKey: testKey(), APIURL: server.URL, Backoff: time.Millisecond})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(app.Close)
	s.url, s.app, s.repo = server.URL, app, app.Repo(RepoID{Installation: 1, ID: 42, Owner: "o", Name: "r"})
	return s
}

// inTurn answers successive requests with successive handlers, and keeps the last.
func (s *script) inTurn(pattern string, handlers ...http.HandlerFunc) {
	var mu sync.Mutex
	s.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		next := handlers[0]
		if len(handlers) > 1 {
			handlers = handlers[1:]
		}
		mu.Unlock()
		next(w, r)
	})
}

func (s *script) count(prefix string) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	n := 0
	for _, r := range s.requests {
		if strings.HasPrefix(r, prefix) {
			n++
		}
	}
	return n
}

func reply(status int, body string, header ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

func ok(body string) http.HandlerFunc { return reply(http.StatusOK, body) }

func drop(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }

func decode[T any](t *testing.T, r *http.Request) (body T) {
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		t.Error(err)
	}
	return body
}

func TestURLs(t *testing.T) {
	for api, want := range map[string][2]string{
		"":                                {"https://github.com", "https://api.github.com/graphql"},
		"https://git.example.com/api/v3/": {"https://git.example.com", "https://git.example.com/api/graphql"},
		"https://api.example.com/api/v3":  {"https://api.example.com", "https://api.example.com/api/graphql"},
		"https://api.acme.ghe.com":        {"https://acme.ghe.com", "https://api.acme.ghe.com/graphql"},
	} {
		base, err := parseAPIURL(api)
		if err != nil {
			t.Fatal(err)
		}
		if got := [2]string{webURL(base), graphQLURL(base)}; got != want {
			t.Errorf("%q gives %q, want %q", api, got, want)
		}
	}
	for _, api := range []string{"api.github.com", "ftp://x", "https://user:hunter2@x", "://"} {
		if _, err := WebURL(api); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%q gives %v", api, err)
		}
	}
}

func TestCacheStaysWithinItsSize(t *testing.T) {
	c := NewCache[int, string](10 * (1000 + entryOverhead))
	for i := range 25 {
		c.Add(i, "v", 1000)
		c.Add(i, "v", 1000)
		c.Get(0)
	}
	c.Add(99, "huge", 1<<20)
	for key, want := range map[int]bool{0: true, 15: false, 16: true, 24: true, 99: false} {
		if _, got := c.Get(key); got != want {
			t.Errorf("entry %d is kept: %t, want %t", key, got, want)
		}
	}
}
