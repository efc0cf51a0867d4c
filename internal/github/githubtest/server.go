// Package githubtest is a stand-in for GitHub: an HTTP server on loopback that
// keeps state, checks credentials, enforces GitHub's limits and sends signed
// webhooks. A scenario plays the people and their CI:
//
//	gh := githubtest.New(githubtest.Options{})
//	defer gh.Close()
//	repo := gh.Repo("acme/infra", githubtest.Files{"main.tf": before})
//	pull := repo.OpenPull(githubtest.PullSpec{Files: githubtest.Files{"main.tf": after}})
//	pull.RunCI(githubtest.Zip("tfplan", githubtest.Files{"plan.json": plan}))
//	check, err := pull.AwaitVerdict(ctx)
//
// It shares no types with the client, so the two cannot agree on a mistake,
// and package conform holds it to GitHub's OpenAPI description. It knows only
// the endpoints that planward calls. It does not import package testing, so
// the demo can run on it; a scenario that makes no sense panics.
package githubtest

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"
)

// The App that every stand-in knows.
const (
	AppID   = 4242
	AppSlug = "planward"
	Bot     = AppSlug + "[bot]" // the login under which the App writes
)

// Options choose among GitHub's variants. The zero value is like github.com.
type Options struct {
	Enterprise   bool     // serve REST under /api/v3 and GraphQL at /api/graphql
	NoGraphQL    bool     // answer GraphQL with 404
	NoRateLimits bool     // lift the primary and secondary rate limits
	PageSize     int      // the most items on a page, if fewer than 100
	TreeLimit    int      // the most entries in a recursive tree, if fewer than 100,000
	Events       []string // the only events to send; all when empty
}

// A Server is a running stand-in. It, and all that it hands out, is safe for
// concurrent use.
type Server struct {
	URL           string // the web host
	APIURL        string // the REST base, without a final slash
	PrivateKey    []byte // the App's key, as PEM
	WebhookSecret string

	opts       Options
	storageURL string
	listeners  []*http.Server
	client     *http.Client
	sending    sync.WaitGroup

	// mu guards everything below, and all that it points to.
	mu            sync.Mutex
	changed       chan struct{} // closed and replaced after each change
	closed        bool
	skew          time.Duration
	lastID        int64
	users         map[string]int64
	installations map[string]*Installation // by owner
	repos         map[string]*Repo         // by OWNER/NAME
	teams         map[string][]string      // members, by OWNER/SLUG
	tokens        map[string]*token
	downloads     map[string]download
	manifests     map[string]*manifest // by code
	webhooks
	traffic
}

// New starts a stand-in. Call [Server.Close] when done.
func New(opts Options) *Server {
	s := &Server{
		PrivateKey: appKeyPEM(), WebhookSecret: rand.Text(), opts: opts,
		client:  &http.Client{Timeout: deliveryTimeout, Transport: &http.Transport{MaxIdleConnsPerHost: 32}},
		changed: make(chan struct{}), lastID: 1000,
		users: map[string]int64{}, installations: map[string]*Installation{}, repos: map[string]*Repo{},
		teams: map[string][]string{}, tokens: map[string]*token{}, downloads: map[string]download{},
		manifests: map[string]*manifest{},
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.URL = s.listen(s.router())
	s.APIURL = s.URL + s.restPrefix()
	s.storageURL = s.listen(http.HandlerFunc(s.serveStorage))
	return s
}

func (s *Server) listen(handler http.Handler) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		panic(fmt.Sprintf("githubtest: listen on loopback: %v", err))
	}
	server := &http.Server{Handler: handler, ReadHeaderTimeout: time.Minute}
	s.listeners = append(s.listeners, server)
	go server.Serve(listener) //nolint:errcheck // it ends only through Close
	return "http://" + listener.Addr().String()
}

func (s *Server) restPrefix() string {
	if s.opts.Enterprise {
		return "/api/v3"
	}
	return ""
}

// Close stops the stand-in, once its webhooks in flight have been answered.
func (s *Server) Close() {
	s.change(func() { s.closed = true })
	s.sending.Wait()
	for _, listener := range s.listeners {
		_ = listener.Close()
	}
	s.client.CloseIdleConnections()
}

// Advance moves the clock by which tokens, links, rate limits and deliveries
// expire. The App's JWTs are still checked against real time.
func (s *Server) Advance(d time.Duration) { s.change(func() { s.skew += d }) }

// Now reads the clock that [Server.Advance] moves.
func (s *Server) Now() time.Time { return read(s, s.now) }

// Await returns once done reports true. It asks again after every change.
func (s *Server) Await(ctx context.Context, done func() bool) error {
	for {
		changed := read(s, func() chan struct{} { return s.changed })
		if done() {
			return nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// change makes a change, then sends the events that it caused.
func (s *Server) change(do func()) {
	for _, event := range s.apply(do) {
		s.Deliver(event)
	}
}

// apply makes a change, and returns the events that the caller must send.
func (s *Server) apply(do func()) []Event {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
	close(s.changed)
	s.changed = make(chan struct{})
	events := s.outbox
	s.outbox = nil
	return events
}

// create is [Server.change] with a result.
func create[T any](s *Server, do func() T) (result T) {
	s.change(func() { result = do() })
	return result
}

func read[T any](s *Server, do func() T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return do()
}

func (s *Server) now() time.Time { return time.Now().Add(s.skew).UTC() }

// nextID draws all ids from one sequence, so an id of the wrong kind finds nothing.
func (s *Server) nextID() int64 {
	s.lastID++
	return s.lastID
}

func (s *Server) userID(login string) int64 {
	login = strings.ToLower(login)
	if s.users[login] == 0 {
		s.users[login] = s.nextID()
	}
	return s.users[login]
}
