package store

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

// A Head is what is remembered about one commit of a subject.
type Head struct {
	FirstSeen  time.Time // deadlines count from here
	Conclusion string    // of the last check published; empty while it waits
}

// SeeHead returns the record of a subject's commit, and starts one if needed.
// The subject must have had an event.
func (s *Store) SeeHead(ctx context.Context, subject Subject, sha string) (Head, error) {
	var head Head
	var firstSeen int64
	err := s.db.QueryRowContext(ctx, `
		INSERT INTO heads (subject, sha, first_seen) VALUES ($1, $2, $3)
		ON CONFLICT (subject, sha) DO UPDATE SET first_seen = heads.first_seen
		RETURNING first_seen, conclusion`, subject.id(), text(sha), millis(s.now())).Scan(&firstSeen, &head.Conclusion)
	head.FirstSeen = time.UnixMilli(firstSeen)
	return head, wrap("record a head commit", err)
}

// SetVerdict records how the check concluded on a subject's commit. An empty
// conclusion says that it is waiting again.
func (s *Store) SetVerdict(ctx context.Context, subject Subject, sha, conclusion string) error {
	_, err := s.db.ExecContext(ctx, `
		INSERT INTO heads (subject, sha, first_seen, conclusion) VALUES ($1, $2, $3, $4)
		ON CONFLICT (subject, sha) DO UPDATE SET conclusion = excluded.conclusion`,
		subject.id(), text(sha), millis(s.now()), conclusion)
	return wrap("record a verdict", err)
}

// Verdict returns the conclusion last recorded for a subject's commit, or "".
func (s *Store) Verdict(ctx context.Context, subject Subject, sha string) (string, error) {
	var conclusion string
	err := s.db.QueryRowContext(ctx, `SELECT conclusion FROM heads WHERE subject = $1 AND sha = $2`,
		subject.id(), text(sha)).Scan(&conclusion)
	if errors.Is(err, sql.ErrNoRows) {
		return "", nil
	}
	return conclusion, wrap("read a verdict", err)
}
