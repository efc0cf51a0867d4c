package store

import (
	"context"
	"database/sql"
	"errors"
)

// An Upload is a plan, or something in its place, that CI saved for a commit.
type Upload struct {
	ID          string
	Description string // JSON
	// Plan is the packed plan, if it is kept. [Store.Uploads] only sets HasPlan.
	Plan    []byte
	HasPlan bool
}

// Remember records what a review has seen of a subject's commit: the JSON that
// says which events matter, and uploads, each in place of any with its ID. The
// plans of the subject's other commits are dropped, though not that they were seen.
func (s *Store) Remember(ctx context.Context, subject Subject, sha, watch string, uploads []Upload) error {
	id, sha := subject.id(), text(sha)
	return wrap("record a commit's uploads", transact(ctx, s.db, func(tx *sql.Tx) error {
		_, err := tx.ExecContext(ctx, `UPDATE heads SET watch = $3 WHERE subject = $1 AND sha = $2`, id, sha, watch)
		if err != nil || len(uploads) == 0 {
			return err
		}
		for _, u := range uploads {
			_, err := tx.ExecContext(ctx, `
				INSERT INTO uploads (subject, sha, id, description, packed_plan) VALUES ($1, $2, $3, $4, $5)
				ON CONFLICT (subject, sha, id)
				DO UPDATE SET description = excluded.description, packed_plan = excluded.packed_plan`,
				id, sha, u.ID, u.Description, u.Plan)
			if err != nil {
				return err
			}
		}
		_, err = tx.ExecContext(ctx, dropOtherPlans, id, sha)
		return err
	}))
}

const dropOtherPlans = `
	UPDATE uploads SET packed_plan = NULL WHERE subject = $1 AND sha <> $2 AND packed_plan IS NOT NULL`

// DropPlans drops the plans of all of a subject's commits, though not that they were seen.
func (s *Store) DropPlans(ctx context.Context, subject Subject) error {
	_, err := s.db.ExecContext(ctx, dropOtherPlans, subject.id(), "")
	return wrap("drop kept plans", err)
}

// Uploads lists what has been seen for a subject's commit.
func (s *Store) Uploads(ctx context.Context, subject Subject, sha string) ([]Upload, error) {
	all, err := list(ctx, s, func(u *Upload) []any { return []any{&u.ID, &u.Description, &u.HasPlan} }, `
		SELECT id, description, coalesce(length(packed_plan), 0) > 0 FROM uploads
		WHERE subject = $1 AND sha = $2 ORDER BY id`, subject.id(), text(sha))
	return all, wrap("read a commit's uploads", err)
}

// PackedPlan returns the plan of an upload, or nothing if it is not kept.
func (s *Store) PackedPlan(ctx context.Context, subject Subject, sha, id string) ([]byte, error) {
	var packed []byte
	err := s.db.QueryRowContext(ctx, `SELECT packed_plan FROM uploads WHERE subject = $1 AND sha = $2 AND id = $3`,
		subject.id(), text(sha), id).Scan(&packed)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return packed, wrap("read a kept plan", err)
}

// A Watcher is a subject that has been reviewed at some commit.
type Watcher struct {
	Subject
	Watch string // as given to [Store.Remember]; empty until a review gets that far
}

// Watchers lists the pull requests and merge groups that have been reviewed at a commit.
func (s *Store) Watchers(ctx context.Context, repo Repo, sha string) ([]Watcher, error) {
	all, err := list(ctx, s, func(w *Watcher) []any {
		w.Repo = repo
		return []any{&w.Kind, &w.Number, &w.SHA, &w.Watch}
	}, `SELECT s.kind, s.number, h.sha, h.watch FROM heads h JOIN subjects s ON s.id = h.subject
		WHERE h.sha = $2 AND s.repo_id = $1 ORDER BY s.id`, repo.ID, text(sha))
	return all, wrap("read a commit's subjects", err)
}

// MergeGroups lists the commits and branches of a repository's merge groups.
func (s *Store) MergeGroups(ctx context.Context, repo Repo) ([]Subject, error) {
	all, err := list(ctx, s, func(g *Subject) []any {
		g.Repo, g.Kind = repo, MergeGroup
		return []any{&g.SHA, &g.Branch}
	}, `SELECT sha, branch FROM subjects WHERE repo_id = $1 AND kind = 'group' ORDER BY touched_at`, repo.ID)
	return all, wrap("read merge groups", err)
}
