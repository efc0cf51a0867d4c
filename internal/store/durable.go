package store

import (
	"context"
	"database/sql"
	"sync"
)

// SQLite has one connection, so while it waits for the disk every webhook
// waits too. Only events must outlive a power cut: losing the commits that
// follow one merely repeats its review. So only events are synced, and those
// that queue for the connection together share one sync.

type batcher struct {
	mu   sync.Mutex
	open *batch // waiting for the connection
}

type batch struct {
	events []Event
	done   chan struct{}
	err    error
}

// enqueueSynced joins the open batch, or opens one and commits it for all.
func (s *Store) enqueueSynced(ctx context.Context, events []Event) error {
	s.batches.mu.Lock()
	first := s.batches.open == nil
	if first {
		s.batches.open = &batch{done: make(chan struct{})}
	}
	b := s.batches.open
	b.events = append(b.events, events...)
	s.batches.mu.Unlock()
	if first {
		defer close(b.done)
		b.err = s.commitBatch(ctx, b)
		return b.err
	}
	select {
	case <-b.done:
		return b.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *Store) commitBatch(ctx context.Context, b *batch) error {
	conn, err := s.db.Conn(ctx)
	s.batches.mu.Lock()
	s.batches.open = nil
	s.batches.mu.Unlock()
	if err != nil {
		return err
	}
	defer conn.Close()
	ctx = context.WithoutCancel(ctx) // the batch is no longer one caller's to give up
	if _, err := conn.ExecContext(ctx, `PRAGMA synchronous = FULL`); err != nil {
		return err
	}
	defer conn.ExecContext(ctx, `PRAGMA synchronous = NORMAL`) //nolint:errcheck // staying at FULL is only slower
	return transact(ctx, conn, func(tx *sql.Tx) error { return s.enqueueAll(ctx, tx, b.events) })
}
