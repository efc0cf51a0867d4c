package store

import (
	"context"
	"time"
)

// Pause keeps every replica from starting work for an installation until the
// given time. It never shortens a pause.
func (s *Store) Pause(ctx context.Context, installation int64, until time.Time) error {
	_, err := s.db.ExecContext(ctx, `UPDATE installations SET paused_until = $2 WHERE id = $1 AND paused_until < $2`,
		installation, millis(until))
	return wrap("pause an installation", err)
}

// RetryAbandoned asks for another review of an installation's abandoned subjects, for
// when access to them may have come back.
func (s *Store) RetryAbandoned(ctx context.Context, installation int64) error {
	_, err := s.db.ExecContext(ctx, `
		UPDATE subjects SET wanted = wanted + 1, behind_since = $2, abandoned = FALSE
		WHERE installation = $1 AND abandoned`,
		installation, millis(s.now()))
	return wrap("revive an installation", err)
}

// Forget deletes all that is known of an installation's repositories.
func (s *Store) Forget(ctx context.Context, installation int64) error {
	_, err := s.db.ExecContext(ctx, `DELETE FROM subjects WHERE installation = $1`, installation)
	return wrap("forget an installation", err)
}
