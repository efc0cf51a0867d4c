package store

import (
	"context"
	"database/sql"
)

// A Suite is the check suite of a workflow run. The zero Suite is none.
type Suite struct {
	ID  int64
	SHA string // its commit, which need not be the subject's head any more
}

func addSuite(ctx context.Context, tx *sql.Tx, subject Subject, suite Suite) error {
	if suite.ID == 0 {
		return nil
	}
	_, err := tx.ExecContext(ctx,
		`INSERT INTO suites (subject, id, repo_id, sha) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`,
		subject.id(), suite.ID, subject.Repo.ID, text(suite.SHA))
	return err
}

// Suites returns the suites that events have named for a commit, whatever
// their subjects.
func (s *Store) Suites(ctx context.Context, repo Repo, sha string) ([]int64, error) {
	ids, err := list(ctx, s, func(id *int64) []any { return []any{id} },
		`SELECT DISTINCT id FROM suites WHERE repo_id = $1 AND sha = $2 ORDER BY id`, repo.ID, text(sha))
	return ids, wrap("read a commit's check suites", err)
}
