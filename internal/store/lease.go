package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"time"
)

// ErrIdle is returned by [Store.Claim] when no subject is ready.
var ErrIdle = errors.New("no subject is ready")

// ErrLeaseLost says that another worker has taken the subject over.
var ErrLeaseLost = errors.New("another worker has taken over")

// A Lease is the right to be a subject's only writer for a while.
type Lease struct {
	Subject  Subject
	Delivery string // of the latest event
	// Attempt counts from 1 the reviews since the last one that finished,
	// those that a crash cut short included.
	Attempt int
	Crashes int       // how many reviews in a row, up to this one, never ended their lease
	Since   time.Time // when the oldest unanswered event was stored
	Memo    []byte    // as last saved; empty at first

	store  *Store
	token  string
	wanted int64 // the events that this review answers
}

// ready selects the subjects that process $2 may claim at time $1, when it
// gives no installation more than $3 workers.
const ready = `
	FROM subjects s JOIN installations i ON i.id = s.installation
	WHERE s.wanted > s.done AND s.lease_until <= $1 AND s.not_before <= $1 AND i.paused_until <= $1
	AND s.installation NOT IN (
		SELECT installation FROM subjects WHERE wanted > done AND lease_holder = $2 AND lease_until > $1
		GROUP BY installation HAVING count(*) >= $3)`

// Claim leases a subject that is behind. Installations take turns, and none
// holds more than share leases of this Store, so a busy or slow one cannot
// starve the others. Within an installation the longest wait goes first.
func (s *Store) Claim(ctx context.Context, share int) (*Lease, error) {
	s.claiming.Lock() // or two claims could both see room for one
	defer s.claiming.Unlock()
	l := &Lease{store: s, token: rand.Text()}
	subject, now := &l.Subject, s.now()
	skipLocked := ""
	if s.postgres {
		skipLocked = " FOR UPDATE OF s SKIP LOCKED"
	}
	var since int64
	err := transact(ctx, s.db, func(tx *sql.Tx) error {
		err := tx.QueryRowContext(ctx, `
			UPDATE subjects SET lease_holder = $2, lease_token = $4, lease_until = $5, attempts = attempts + 1,
				crashes = CASE WHEN lease_token = '' THEN 0 ELSE crashes + 1 END
			WHERE id = (SELECT s.id `+ready+` ORDER BY i.served_at, s.behind_since, s.id LIMIT 1`+skipLocked+`)
			RETURNING installation, repo_id, repo_owner, repo_name, kind, number, sha, branch,
				base_sha, base_branch, delivery, attempts, crashes, behind_since, memo, wanted`,
			millis(now), s.holder, share, l.token, millis(now.Add(s.lease)),
		).Scan(&subject.Repo.Installation, &subject.Repo.ID, &subject.Repo.Owner, &subject.Repo.Name, &subject.Kind,
			&subject.Number, &subject.SHA, &subject.Branch, &subject.BaseSHA, &subject.BaseBranch,
			&l.Delivery, &l.Attempt, &l.Crashes, &since, &l.Memo, &l.wanted)
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `UPDATE installations SET served_at = $1 WHERE id = $2`, millis(now),
			subject.Repo.Installation)
		return err
	})
	if errors.Is(err, sql.ErrNoRows) {
		return nil, ErrIdle
	}
	if err != nil {
		return nil, wrap("claim a subject", err)
	}
	l.Since = time.UnixMilli(since)
	return l, nil
}

// Renew extends the lease, or returns [ErrLeaseLost]. Call it before writing
// to GitHub; a [Queue] also calls it in the background.
func (l *Lease) Renew(ctx context.Context) error {
	return l.held(l.store.db.ExecContext(ctx, `UPDATE subjects SET lease_until = $3 WHERE id = $1 AND lease_token = $2`,
		l.Subject.id(), l.token, millis(l.store.now().Add(l.store.lease))))
}

// SaveMemo keeps the worker's own notes for the subject's next review, or returns
// [ErrLeaseLost]. They must be JSON, carry their own version, and hold no
// plan's values.
func (l *Lease) SaveMemo(ctx context.Context, memo []byte) error {
	err := l.held(l.store.db.ExecContext(ctx, `UPDATE subjects SET memo = $3 WHERE id = $1 AND lease_token = $2`,
		l.Subject.id(), l.token, string(memo)))
	if err == nil {
		l.Memo = memo
	}
	return err
}

// An Outcome says how a review ended. The zero Outcome means done.
type Outcome struct {
	// Again asks for another review at this time, without an event: a
	// deadline or a poll. It replaces any earlier request.
	Again time.Time
	// Retry leaves the events unanswered, to be tried again at this time
	// or at the next event.
	Retry time.Time
	// Uncounted keeps a retry out of [Lease.Attempt], as for a rate limit.
	Uncounted bool
	// Abandoned answers the events though the work could not be done.
	// [Store.RetryAbandoned] brings such subjects back.
	Abandoned bool
}

// Finish ends the lease. Events that arrived meanwhile keep the subject behind.
func (l *Lease) Finish(ctx context.Context, outcome Outcome) error {
	const release = `UPDATE subjects SET lease_token = '', lease_holder = '', lease_until = 0, `
	const mine = ` WHERE id = $1 AND lease_token = $2`
	if !outcome.Retry.IsZero() {
		attempts := l.Attempt
		if outcome.Uncounted {
			attempts--
		}
		return l.held(l.store.db.ExecContext(ctx, release+`not_before = $3, attempts = $4`+mine,
			l.Subject.id(), l.token, millis(outcome.Retry), attempts))
	}
	return l.held(l.store.db.ExecContext(ctx,
		release+`done = $3, again_at = $4, abandoned = $5, behind_since = $6, attempts = 0, not_before = 0`+mine,
		l.Subject.id(), l.token, l.wanted, millis(outcome.Again), outcome.Abandoned, millis(l.store.now())))
}

func (l *Lease) held(result sql.Result, err error) error {
	ours, err := changed(result, err)
	if err == nil && !ours {
		return ErrLeaseLost
	}
	return wrap("update the lease", err)
}
