package store

import (
	"context"
	"database/sql"
)

// An Acceptance is a reviewer's word that one finding may merge. It holds only
// while the finding's binding stays the same.
type Acceptance struct {
	Root, Workspace string
	Rule, Target    string
	Binding         string
	By, Reason      string
}

// Accept stores acceptances, all or none, for a subject that has had an event.
// A repeat replaces By and Reason.
func (s *Store) Accept(ctx context.Context, subject Subject, acceptances ...Acceptance) error {
	return wrap("store an acceptance", transact(ctx, s.db, func(tx *sql.Tx) error {
		for _, a := range acceptances {
			_, err := tx.ExecContext(ctx, `
				INSERT INTO acceptances (subject, root, workspace, rule, target, binding, accepted_by, reason)
				VALUES ($1, $2, $3, $4, $5, $6, $7, $8)
				ON CONFLICT (subject, root, workspace, rule, target, binding)
				DO UPDATE SET accepted_by = excluded.accepted_by, reason = excluded.reason`,
				subject.id(), text(a.Root), text(a.Workspace), text(a.Rule), text(a.Target), text(a.Binding),
				text(a.By), text(a.Reason))
			if err != nil {
				return err
			}
		}
		return nil
	}))
}

// Acceptances lists a subject's acceptances.
func (s *Store) Acceptances(ctx context.Context, subject Subject) ([]Acceptance, error) {
	all, err := list(ctx, s, func(a *Acceptance) []any {
		return []any{&a.Root, &a.Workspace, &a.Rule, &a.Target, &a.Binding, &a.By, &a.Reason}
	}, `SELECT root, workspace, rule, target, binding, accepted_by, reason FROM acceptances
		WHERE subject = $1 ORDER BY root, workspace, rule, target, binding`, subject.id())
	return all, wrap("read acceptances", err)
}

// A Pairing is a reviewer's word that two addresses are, or are not, one object.
type Pairing struct {
	Root, Workspace string // both empty for every state
	From, To        string
	Paired          bool // false overrules the pair
	By              string
}

// Pair stores a pairing for a subject that has had an event. The latest word
// wins: it replaces any on the same two addresses, and a new pair drops
// earlier pairs that use either of them.
func (s *Store) Pair(ctx context.Context, subject Subject, p Pairing) error {
	id, root, workspace, from, to := subject.id(), text(p.Root), text(p.Workspace), text(p.From), text(p.To)
	return wrap("store a pairing", transact(ctx, s.db, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `
			DELETE FROM pairings WHERE subject = $1 AND root = $2 AND workspace = $3
			AND (from_addr = $4 AND to_addr = $5 OR $6 AND paired AND (from_addr = $4 OR to_addr = $5))`,
			id, root, workspace, from, to, p.Paired)
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `
			INSERT INTO pairings (subject, root, workspace, from_addr, to_addr, paired, decided_by)
			VALUES ($1, $2, $3, $4, $5, $6, $7)`, id, root, workspace, from, to, p.Paired, text(p.By))
		return err
	}))
}

// Pairings lists a subject's pairings.
func (s *Store) Pairings(ctx context.Context, subject Subject) ([]Pairing, error) {
	all, err := list(ctx, s, func(p *Pairing) []any {
		return []any{&p.Root, &p.Workspace, &p.From, &p.To, &p.Paired, &p.By}
	}, `SELECT root, workspace, from_addr, to_addr, paired, decided_by FROM pairings
		WHERE subject = $1 ORDER BY root, workspace, from_addr, to_addr`, subject.id())
	return all, wrap("read pairings", err)
}
