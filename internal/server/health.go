package server

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/planward/planward/internal/store"
)

const (
	probeTimeout = 2 * time.Second
	// probeLife keeps callers of /readyz, who need no credentials, from
	// turning their requests into writes.
	probeLife = time.Second
)

// health says whether the server can store an event. GitHub's state has no
// part in it: events must be taken in while GitHub's API is down.
type health struct {
	store    *store.Store
	log      *slog.Logger
	draining atomic.Bool

	mu       sync.Mutex
	probed   time.Time
	writable bool
}

func (h *health) databaseUp() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if time.Since(h.probed) < probeLife {
		return h.writable
	}
	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	err := h.store.Probe(ctx)
	if err != nil && (h.writable || h.probed.IsZero()) {
		h.log.Error("not ready", "error", err)
	}
	h.probed, h.writable = time.Now(), err == nil
	return h.writable
}

// forgetProbe makes the next question about the database ask it afresh.
func (h *health) forgetProbe() {
	if !h.mu.TryLock() {
		return // it is being asked now
	}
	defer h.mu.Unlock()
	if h.writable {
		h.probed = time.Time{}
	}
}

func (h *health) serveReady(w http.ResponseWriter, _ *http.Request) {
	switch {
	case h.draining.Load():
		http.Error(w, "shutting down", http.StatusServiceUnavailable)
	case !h.databaseUp():
		http.Error(w, "the database is full or unreachable", http.StatusServiceUnavailable)
	default:
		fmt.Fprintln(w, "ok")
	}
}
