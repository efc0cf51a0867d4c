package store

import (
	"context"
	"time"
)

// How long a subject is kept after its last event. A pull request's row holds
// its acceptances; the others need only outlast GitHub's redeliveries.
const (
	PullRetention  = 180 * 24 * time.Hour
	OtherRetention = 14 * 24 * time.Hour
)

// Prune deletes idle subjects past their retention, with all that they own.
func (s *Store) Prune(ctx context.Context) error {
	now := s.now()
	_, err := s.db.ExecContext(ctx, `
		DELETE FROM subjects WHERE wanted = done AND again_at = 0
		AND (touched_at < $1 OR kind <> $2 AND touched_at < $3)`,
		millis(now.Add(-PullRetention)), string(PullRequest), millis(now.Add(-OtherRetention)))
	return wrap("prune", err)
}

// A Backlog measures the work that is not done, across all replicas.
type Backlog struct {
	Depth  int           // subjects with an unanswered event or a review that is due, running or not
	Oldest time.Duration // the longest wait among them
}

// Backlog measures the queue.
func (s *Store) Backlog(ctx context.Context) (Backlog, error) {
	var backlog Backlog
	var since int64
	now := millis(s.now())
	err := s.db.QueryRowContext(ctx, `
		SELECT count(*), coalesce(min(CASE WHEN wanted > done THEN behind_since ELSE again_at END), $1)
		FROM subjects WHERE wanted > done OR again_at > 0 AND again_at <= $1`,
		now).Scan(&backlog.Depth, &since)
	backlog.Oldest = time.Duration(max(0, now-since)) * time.Millisecond
	return backlog, wrap("measure the queue", err)
}
