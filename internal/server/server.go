// Package server is the GitHub App as a process: its settings, routes, workers
// and upkeep.
//
// An event that got 202 is worked whatever happens next, because all progress
// is in the database and a process holds nothing that another could not take
// over. The price is that a review cut short starts again from the beginning.
package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/go-chi/chi/v5"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/review"
	"github.com/planward/planward/internal/server/setup"
	"github.com/planward/planward/internal/store"
	"github.com/planward/planward/internal/webhook"
)

const pruneInterval = time.Hour

// A Server is a running planward.
type Server struct {
	// URL reaches the server from its own host.
	URL string
	// SetupURL, with its token, is set when the server started with no App.
	SetupURL string

	config  Config
	log     *slog.Logger
	store   *store.Store
	metrics *metrics
	health  *health
	http    *http.Server
	routes  atomic.Pointer[chi.Mux] // /setup replaces them
	failed  chan error

	upkeep      context.Context // ends when the server stops
	stopUpkeep  context.CancelFunc
	upkeepTasks sync.WaitGroup

	mu    sync.Mutex // orders the end of /setup and Stop
	app   *github.App
	queue *store.Queue
}

// Start opens the database and serves until [Server.Stop]. It needs no answer
// from GitHub. ctx bounds only the start.
func Start(ctx context.Context, config Config) (*Server, error) {
	s := &Server{config: config, log: cmp.Or(config.Logger, slog.New(slog.DiscardHandler)), failed: make(chan error, 1)}
	var err error
	if s.store, err = store.Open(ctx, config.Database,
		store.Options{Lease: config.Lease, Logger: s.log, Now: config.Review.Now}); err != nil {
		return nil, fmt.Errorf("PLANWARD_DATABASE_URL: %w", err)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", config.Listen)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("PLANWARD_LISTEN: %w", err), s.store.Close())
	}
	s.URL = LocalURL(listener.Addr().String())
	s.health = &health{store: s.store, log: s.log}
	s.metrics = newMetrics(s.store, s.health, config.Version)
	s.upkeep, s.stopUpkeep = context.WithCancel(context.WithoutCancel(ctx))
	if config.App.AppID == 0 {
		err = s.offerSetup()
	} else {
		err = s.activate(config.App)
	}
	if err != nil {
		s.stopUpkeep()
		return nil, errors.Join(err, listener.Close(), s.store.Close())
	}
	s.http = &http.Server{
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			s.routes.Load().ServeHTTP(w, r)
		}),
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 30 * time.Second, WriteTimeout: time.Minute,
		IdleTimeout:    2 * time.Minute,
		MaxHeaderBytes: 64 << 10, ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	go func() { s.failed <- s.http.Serve(listener) }()
	s.log.Info("listening", "address", listener.Addr().String(), "version", config.Version)
	return s, nil
}

// LocalURL returns the URL at which a listening address is reached from its own host.
func LocalURL(address string) string {
	host, port, _ := net.SplitHostPort(address)
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, port)
}

func baseRoutes() *chi.Mux {
	mux := chi.NewRouter()
	probe(mux, "/healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	return mux
}

func probe(mux *chi.Mux, path string, handler http.HandlerFunc) {
	mux.Get(path, handler)
	mux.Head(path, handler)
}

func (s *Server) offerSetup() error {
	flow, err := setup.New(setup.Config{
		APIURL: s.config.APIURL, PublicURL: s.config.PublicURL, File: s.config.CredentialsFile, Activate: s.activate,
		Logger: s.log,
	})
	if err != nil {
		return err
	}
	mux := baseRoutes()
	flow.Route(mux)
	s.routes.Store(mux)
	s.SetupURL = flow.Link(cmp.Or(s.config.PublicURL, s.URL))
	return nil
}

// activate starts the workers and swaps in the routes of a working App.
func (s *Server) activate(credentials github.Credentials) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.upkeep.Err() != nil {
		return errors.New("the server is stopping")
	}
	hook, err := webhook.New(webhook.Config{
		Secret: credentials.WebhookSecret, AppID: credentials.AppID, Owners: s.config.Owners,
		Store: s.store, Logger: s.log, Observe: s.metrics.observeDelivery,
	})
	if err != nil {
		return err
	}
	s.app, err = github.NewApp(github.Config{
		AppID: credentials.AppID, PrivateKey: credentials.PrivateKey, APIURL: s.config.APIURL,
		Observe: s.metrics.observeCall, Backoff: s.config.Backoff / 10,
	})
	if err != nil {
		return err
	}
	options := s.config.Review
	options.Logger = s.log
	w := &worker{
		reviewer: appReviewer{review.New(options), s.app, s.store}, store: s.store, log: s.log, metrics: s.metrics,
		timeout: options.Timeout, backoff: s.config.Backoff,
	}
	if s.queue, err = s.store.Work(s.upkeep, s.config.Workers, w.handle); err != nil {
		return err
	}
	mux := baseRoutes()
	probe(mux, "/readyz", s.health.serveReady)
	mux.Method(http.MethodGet, "/metrics", s.metrics.handler())
	mux.Method(http.MethodPost, "/webhook", hook)
	s.routes.Store(mux)

	r := &redeliverer{app: s.app, log: s.log, metrics: s.metrics, interval: s.config.RedeliveryInterval,
		backoff: 2 * s.config.Backoff}
	s.upkeepTasks.Go(func() { repeat(s.upkeep, r.round) })
	s.upkeepTasks.Go(func() { repeat(s.upkeep, s.prune) })
	return nil
}

// repeat does a task at once, and again after each wait that it asks for.
func repeat(ctx context.Context, task func(context.Context) time.Duration) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(task(ctx)):
		}
	}
}

func (s *Server) prune(ctx context.Context) time.Duration {
	if err := s.store.Prune(ctx); err != nil && ctx.Err() == nil {
		s.log.Warn("old rows were not pruned", "error", err)
	}
	return pruneInterval
}

// Failed yields an error if the server stops serving HTTP before [Server.Stop].
func (s *Server) Failed() <-chan error { return s.failed }

// Backlog measures the work that is not done.
func (s *Server) Backlog(ctx context.Context) (store.Backlog, error) { return s.store.Backlog(ctx) }

// Stop drains the server. Webhooks are stored until the last review has ended
// or been handed back, which gives a load balancer time to see /readyz fail.
func (s *Server) Stop(ctx context.Context) error {
	s.health.draining.Store(true)
	s.stopUpkeep()
	s.mu.Lock()
	queue, app := s.queue, s.app
	s.mu.Unlock()
	var err error
	if queue != nil {
		drain, cancel := context.WithTimeout(ctx, s.config.DrainTimeout)
		defer cancel()
		err = queue.Stop(drain)
		defer app.Close()
	}
	s.upkeepTasks.Wait()
	requests, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
	defer cancel()
	if s.http.Shutdown(requests) != nil {
		// A request cut off here was not acknowledged, so it is delivered again.
		err = errors.Join(err, s.http.Close())
	}
	return errors.Join(err, s.store.Close())
}
