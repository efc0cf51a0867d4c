package store

import (
	"context"
	"log/slog"
	"sync"
	"time"
)

// queueLogger passes on River's warnings and errors, at most one a second:
// without a database it would log each poll.
func (s *Store) queueLogger() *slog.Logger {
	return slog.New(&sparseHandler{Handler: s.log.Handler()})
}

type sparseHandler struct {
	slog.Handler
	mu   sync.Mutex
	last time.Time
}

func (h *sparseHandler) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}

func (h *sparseHandler) Handle(ctx context.Context, record slog.Record) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if record.Time.Sub(h.last) < time.Second {
		return nil
	}
	h.last = record.Time
	return h.Handler.Handle(ctx, record)
}
