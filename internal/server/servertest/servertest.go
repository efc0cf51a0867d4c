// Package servertest runs the real server in this process against the
// stand-in for GitHub, for tests and the demo. It does not import package
// testing.
//
// Only the waits between retries are shortened. What a process alone can show,
// such as signals and memory, is tested on the built program in cmd/server.
package servertest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/github/githubtest"
	"github.com/planward/planward/internal/server"
	"github.com/planward/planward/internal/store"
)

// A Server is a running planward to which the stand-in sends its webhooks.
type Server struct {
	*server.Server
	// Dir holds the SQLite database and temporary files until Close.
	Dir string

	gh *githubtest.Server
}

const databaseFile = "planward.db"

// emptyDatabase is migrated once, since that costs more than most tests do.
var emptyDatabase = sync.OnceValues(func() ([]byte, error) {
	dir, err := os.MkdirTemp("", "planward-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, databaseFile)
	st, err := store.Open(context.Background(), file, store.Options{})
	if err == nil {
		err = st.Close()
	}
	if err != nil {
		return nil, err
	}
	return os.ReadFile(file)
})

// Start starts a server on loopback with a new database. It shares the
// stand-in's clock, so [githubtest.Server.Advance] brings deadlines on. Each
// adjust may change its Config first.
func Start(ctx context.Context, gh *githubtest.Server, adjust ...func(*server.Config)) (*Server, error) {
	dir, err := os.MkdirTemp("", "planward-")
	if err != nil {
		return nil, err
	}
	config := server.Defaults()
	config.App = github.Credentials{AppID: githubtest.AppID, PrivateKey: gh.PrivateKey, WebhookSecret: gh.WebhookSecret}
	config.APIURL, config.Listen, config.Backoff = gh.APIURL, "127.0.0.1:0", 20*time.Millisecond
	config.Database, config.CredentialsFile = filepath.Join(dir, databaseFile), filepath.Join(dir, "app.json")
	config.Review.TempDir, config.Review.Now = dir, gh.Now
	for _, change := range adjust {
		change(&config)
	}
	empty, err := emptyDatabase()
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, databaseFile), empty, 0o600)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	started, err := server.Start(ctx, config)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	gh.SendTo(started.URL + "/webhook")
	return &Server{started, dir, gh}, nil
}

// Settle waits until every delivered event has been answered by a finished
// review. Deadlines and polls count once they are due.
func (s *Server) Settle(ctx context.Context) error {
	for {
		before := len(s.gh.Deliveries())
		backlog, err := s.Backlog(ctx)
		if err == nil {
			err = s.gh.Flush(ctx)
		}
		if err != nil {
			return fmt.Errorf("wait for the queue to empty: %w", err)
		}
		if backlog.Depth == 0 && len(s.gh.Deliveries()) == before {
			return nil
		}
		time.Sleep(5 * time.Millisecond)
	}
}

// Close drains the server and removes its files.
func (s *Server) Close() error {
	s.gh.Disconnect()
	return errors.Join(s.Stop(context.Background()), os.RemoveAll(s.Dir))
}
