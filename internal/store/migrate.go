package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/riverqueue/river/rivermigrate"
)

// A migration's version is its place in this folder. Released ones never
// change. An upgrade of River that changes its schema adds one too, if only a
// comment, so that older servers refuse the result.
//
//go:embed migrations/*.sql
var migrations embed.FS

// ErrNewer is returned by [Open] for a database that a later release has migrated.
var ErrNewer = errors.New("the database belongs to a newer release of planward")

// migrationLock is the key of a PostgreSQL advisory lock: "planward" in ASCII.
const migrationLock = 0x706c616e77617264

func (s *Store) migrate(ctx context.Context) error {
	unlock, err := s.lockMigrations(ctx)
	if err != nil {
		return fmt.Errorf("connect to the database: %w", err)
	}
	defer unlock()
	if err := transact(ctx, s.db, func(tx *sql.Tx) error { return migrateSchema(ctx, tx) }); err != nil {
		return fmt.Errorf("migrate the database: %w", err)
	}
	migrator, err := rivermigrate.New(s.driver, &rivermigrate.Config{Logger: s.queueLogger()})
	if err == nil {
		_, err = migrator.Migrate(ctx, rivermigrate.DirectionUp, nil)
	}
	return wrap("migrate the job queue", err)
}

// lockMigrations makes replicas that start together take turns. The lock lives
// in a transaction of its own, so it ends with the process that holds it.
func (s *Store) lockMigrations(ctx context.Context) (unlock func(), err error) {
	if !s.postgres {
		return func() {}, nil
	}
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	unlock = func() { _ = tx.Rollback() }
	if _, err := tx.ExecContext(ctx, `SELECT pg_advisory_xact_lock($1)`, int64(migrationLock)); err != nil {
		unlock()
		return nil, err
	}
	return unlock, nil
}

func migrateSchema(ctx context.Context, tx *sql.Tx) error {
	files, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	if _, err := tx.ExecContext(ctx,
		`CREATE TABLE IF NOT EXISTS schema_versions (version BIGINT PRIMARY KEY)`); err != nil {
		return err
	}
	var version int
	if err := tx.QueryRowContext(ctx,
		`SELECT coalesce(max(version), 0) FROM schema_versions`).Scan(&version); err != nil {
		return err
	}
	if version > len(files) {
		return fmt.Errorf("%w (schema %d; this one knows %d): run that release, or restore a backup from before the "+
			"upgrade", ErrNewer, version, len(files))
	}
	for ; version < len(files); version++ {
		script, err := migrations.ReadFile(files[version])
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, string(script)); err != nil {
			return fmt.Errorf("%s: %w", files[version], err)
		}
		if _, err := tx.ExecContext(ctx, `INSERT INTO schema_versions (version) VALUES ($1)`, version+1); err != nil {
			return err
		}
	}
	return nil
}
