// Package store is the server's database and job queue, on SQLite or
// PostgreSQL through one code path.
//
// An event only says "review again". Each subject has a row that counts how
// often a review was wanted and how many of those are done, so any number of
// events, in any order, costs at most one more review and none is lost. A
// short, renewed lease keeps one writer per subject, and lets another process
// take over within seconds of a crash.
//
// The database holds identifiers, reviewers' decisions and packed plans, but no
// source. The price is that every review reads GitHub afresh.
package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/riverqueue/river"
	"github.com/riverqueue/river/riverdriver"
	"github.com/riverqueue/river/riverdriver/riverdatabasesql"
	"github.com/riverqueue/river/riverdriver/riversqlite"
	_ "modernc.org/sqlite" // registers the "sqlite" driver
)

// DefaultLease bounds how long a crashed worker holds up its subject.
const DefaultLease = 10 * time.Second

// Options tune a Store. The zero value suits production.
type Options struct {
	Lease  time.Duration
	Logger *slog.Logger     // discards when nil
	Now    func() time.Time // time.Now when nil
}

// A Store is an open, migrated database. It is safe for concurrent use.
type Store struct {
	db       *sql.DB
	postgres bool
	driver   riverdriver.Driver[*sql.Tx]
	jobs     *river.Client[*sql.Tx] // inserts only; see [Store.Work]
	holder   string                 // names this process in leases
	claiming sync.Mutex
	batches  batcher
	lease    time.Duration
	log      *slog.Logger
	now      func() time.Time
}

// Open connects to a postgres:// URL, or else creates or opens the SQLite file
// at that path, and brings the schema up to date.
func Open(ctx context.Context, location string, opts Options) (*Store, error) {
	s := &Store{
		holder: rand.Text(),
		lease:  cmp.Or(opts.Lease, DefaultLease),
		log:    cmp.Or(opts.Logger, slog.New(slog.DiscardHandler)),
		now:    opts.Now,
	}
	if s.now == nil {
		s.now = time.Now
	}
	if err := s.connect(location); err != nil {
		return nil, err
	}
	err := s.migrate(ctx)
	if err == nil {
		s.jobs, err = river.NewClient(s.driver, &river.Config{Logger: s.queueLogger()})
	}
	if err != nil {
		return nil, errors.Join(err, s.db.Close())
	}
	return s, nil
}

// IsPostgres reports whether [Open] takes location for a PostgreSQL URL.
func IsPostgres(location string) bool {
	return strings.HasPrefix(location, "postgres://") || strings.HasPrefix(location, "postgresql://")
}

func (s *Store) connect(location string) error {
	switch {
	case IsPostgres(location):
		return s.connectPostgres(location)
	case strings.Contains(location, "://"):
		scheme, _, _ := strings.Cut(location, "://")
		return fmt.Errorf("unknown database scheme %q: give a SQLite file's path or a postgres:// URL", scheme)
	case strings.Contains(location, "password="), strings.HasPrefix(location, "host="):
		// Taken for a file's name, this would quietly give each replica its own database.
		return errors.New("key=value connection strings are not read: give a postgres:// URL")
	default:
		return s.connectSQLite(location)
	}
}

func (s *Store) connectPostgres(location string) error {
	config, err := pgx.ParseConfig(location)
	if err != nil {
		// The parser's own message quotes the URL, and can miss a password in a malformed one.
		return errors.New("the PostgreSQL URL is not valid: write postgres://USER:PASSWORD@HOST:PORT/DATABASE, " +
			"percent-encode special characters, and check the files that it names")
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, 5*time.Second)
	s.db = stdlib.OpenDB(*config)
	s.db.SetMaxOpenConns(16)
	s.db.SetMaxIdleConns(16)
	s.db.SetConnMaxIdleTime(5 * time.Minute)
	s.postgres, s.driver = true, riverdatabasesql.New(s.db)
	return nil
}

func (s *Store) connectSQLite(path string) error {
	// SQLite would create the file readable by all, and gives its journal the file's mode.
	if _, err := os.Stat(path); err != nil {
		if err := createPrivate(path); err != nil {
			return fmt.Errorf("create the SQLite database: %w", err)
		}
	}
	// Under NORMAL a commit outlives a crash; see [Store.enqueueSynced] for a power cut.
	const options = "?_txlock=immediate&_pragma=busy_timeout(5000)&_pragma=journal_mode(WAL)" +
		"&_pragma=synchronous(NORMAL)&_pragma=foreign_keys(ON)"
	db, err := sql.Open("sqlite", "file:"+(&url.URL{Path: filepath.ToSlash(path)}).EscapedPath()+options)
	if err != nil {
		return fmt.Errorf("open %s: %w", path, err)
	}
	db.SetMaxOpenConns(1) // River's driver needs it; SQLite has one writer anyway
	s.db, s.driver = db, riversqlite.New(db)
	return nil
}

func createPrivate(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// Now returns the time by which the store judges an [Outcome].
func (s *Store) Now() time.Time { return s.now() }

// Close releases the database. Stop any [Queue] first.
func (s *Store) Close() error { return s.db.Close() }

// Probe reports whether the database could take an event now. It writes more
// than an event does, because a full disk still answers reads.
func (s *Store) Probe(ctx context.Context) error {
	for _, padding := range []string{strings.Repeat(rand.Text(), 2048), ""} {
		_, err := s.db.ExecContext(ctx, `INSERT INTO probe (id, padding) VALUES (1, $1)
			ON CONFLICT (id) DO UPDATE SET padding = excluded.padding`, padding)
		if err != nil {
			return fmt.Errorf("write to the database: %w", err)
		}
	}
	return nil
}

// A txBeginner is the pool, or one connection of it.
type txBeginner interface {
	BeginTx(context.Context, *sql.TxOptions) (*sql.Tx, error)
}

func transact(ctx context.Context, on txBeginner, do func(*sql.Tx) error) error {
	tx, err := on.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // fails only when the transaction is already over
	if err := do(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// list runs a query and scans each row into the fields that columns names.
func list[T any](ctx context.Context, s *Store, columns func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := s.db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var row T
		if err := rows.Scan(columns(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// changed reports whether a statement touched any row.
func changed(result sql.Result, err error) (bool, error) {
	if err != nil {
		return false, err
	}
	n, err := result.RowsAffected()
	return n > 0, err
}

// text makes s storable: PostgreSQL refuses NUL and invalid UTF-8.
func text(s string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(s, "\uFFFD"), "\x00", "\uFFFD")
}

func millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

func wrap(doing string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", doing, err)
}
