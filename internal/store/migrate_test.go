package store

import (
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/planward/planward/internal/testenv"
)

func TestReplicasStartTogether(t *testing.T) {
	location := cluster.Database(t)
	var starts sync.WaitGroup
	for range 6 {
		starts.Go(func() {
			s, err := Open(t.Context(), location, Options{})
			if err == nil {
				err = errors.Join(s.Enqueue(t.Context(), Event{Subject: repo.Pull(1)}), s.Close())
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	starts.Wait()
}

func TestNewerDatabaseIsRefused(t *testing.T) {
	eachDatabase(t, func(t *testing.T, f *fixture) {
		_, err := f.db.Exec(`INSERT INTO schema_versions SELECT max(version) + 1 FROM schema_versions`)
		testenv.Must(t, err)
		if _, err := Open(t.Context(), f.location, Options{}); !errors.Is(err, ErrNewer) {
			t.Errorf("got %v", err)
		}
	})
}

func TestBadLocations(t *testing.T) {
	notes := filepath.Join(t.TempDir(), "notes.txt")
	content := bytes.Repeat([]byte("not a database\n"), 100)
	testenv.Must(t, os.WriteFile(notes, content, 0o600))
	for location, want := range map[string]string{
		"mysql://ada:hunter2@db/x":                                "unknown database scheme",
		"postgres://ada:hunter2%zz@db/x":                          "not valid",
		"postgres://ada:hunter2@" + testenv.FreeAddress(t) + "/x": "connect to the database",
		"host=db user=ada password=hunter2":                       "postgres:// URL",
		filepath.Join(notes, "below"):                             "create the SQLite database",
		notes:                                                     "not a database",
	} {
		_, err := Open(t.Context(), location, Options{})
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s: got %v, want %s", location, err, want)
		}
	}
	testenv.Equal(t, testenv.ReadFile(t, notes), content)
}

// Both databases run the same scripts, so this also guards PostgreSQL's upgrades.
func TestReleasedMigrationsNeverChange(t *testing.T) {
	for name, digest := range map[string]string{"0001_start.sql": "8bcde8e20a8dbf6e"} {
		script, err := migrations.ReadFile("migrations/" + name)
		testenv.Must(t, err)
		testenv.Equal(t, fmt.Sprintf("%.8x", sha256.Sum256(script)), digest)
	}
}

// Each schema has two files in testdata, written by the release that had it: a
// SQLite database, and pg_dump --inserts of one on PostgreSQL. They hold what
// this test reads. Add both with each migration; never write one again.
func TestDatabasesOfEarlierReleases(t *testing.T) {
	scripts, err := migrations.ReadDir("migrations")
	testenv.Must(t, err)
	for i := range scripts {
		schema := i + 1
		t.Run(fmt.Sprint("sqlite/", schema), func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "planward.db")
			testenv.Must(t,
				os.WriteFile(path, testenv.ReadFile(t, fmt.Sprintf("testdata/schema-%d.db.gz", schema)), 0o600))
			wantWhole(t, newFixture(t, path), schema)
		})
		t.Run(fmt.Sprint("postgres/", schema), func(t *testing.T) {
			location := cluster.Database(t)
			db, err := sql.Open("pgx", location)
			testenv.Must(t, err)
			_, err = db.ExecContext(t.Context(),
				string(testenv.ReadFile(t, fmt.Sprintf("testdata/schema-%d.sql.gz", schema))))
			testenv.Must(t, errors.Join(err, db.Close()))
			wantWhole(t, newFixture(t, location), schema)
		})
	}
}

func wantWhole(t *testing.T, f *fixture, schema int) {
	ctx, pull := t.Context(), repo.Pull(1)
	f.advance(time.Hour)

	if schema < 2 { // the rows of before take what is new
		upload := Upload{ID: "9/0", Description: `{"id":"9/0"}`, Plan: []byte{0x1f, 0x8b, 0}}
		testenv.Must(t, f.Remember(ctx, pull, "abc", `{"searching":true}`, []Upload{upload}))
	}
	uploads, err := f.Uploads(ctx, pull, "abc")
	testenv.Must(t, err)
	testenv.Equal(t, uploads, []Upload{{ID: "9/0", Description: `{"id":"9/0"}`, HasPlan: true}})
	packed, err := f.PackedPlan(ctx, pull, "abc", "9/0")
	testenv.Must(t, err)
	testenv.Equal(t, packed, []byte{0x1f, 0x8b, 0})
	watchers, err := f.Watchers(ctx, repo, "abc")
	testenv.Must(t, err)
	testenv.Equal(t, watchers,
		[]Watcher{{Subject{Repo: repo, Kind: PullRequest, Number: 1, SHA: "abc"}, `{"searching":true}`}})
	groups, err := f.MergeGroups(ctx, repo)
	testenv.Must(t, err)
	testenv.Equal(t, groups,
		[]Subject{{Repo: repo, Kind: MergeGroup, SHA: "fed", Branch: "gh-readonly-queue/main/pr-1-abc"}})

	acceptances, err := f.Acceptances(ctx, pull)
	testenv.Must(t, err)
	testenv.Equal(t, acceptances,
		[]Acceptance{{"envs/prod", "blue", "destroy", "aws_s3_bucket.logs", "b1", "ada", "emptied"}})
	pairings, err := f.Pairings(ctx, pull)
	testenv.Must(t, err)
	testenv.Equal(t, pairings, []Pairing{{From: "a.old", To: "a.new", Paired: true, By: "ada"}})
	commands, err := f.Commands(ctx, pull)
	testenv.Must(t, err)
	testenv.Equal(t, commands,
		[]Command{{ID: "comment/5", Kind: CommentCommand, Sender: "ada", CommentID: 5, Text: "/planward review"}})
	verdict, err := f.Verdict(ctx, pull, "abc")
	testenv.Must(t, err)
	testenv.Equal(t, verdict, "failure")

	// One was leased when its process died, one waits in the queue, and one has a deadline.
	reviews := make(chan string, 3)
	f.work(func(_ context.Context, lease *Lease) Outcome {
		reviews <- fmt.Sprint(lease.Subject.Kind, " ", lease.Subject, " ", string(lease.Memo))
		return Outcome{}
	})
	testenv.Equal(t, map[string]bool{receive(t, reviews): true, receive(t, reviews): true, receive(t, reviews): true},
		map[string]bool{`pull acme/infra#1 {"version":1}`: true, "commit acme/infra@def ": true,
			"group acme/infra@fed ": true})
}

func TestOnlyTheLatestCommitKeepsItsPlans(t *testing.T) {
	eachDatabase(t, func(t *testing.T, f *fixture) {
		ctx, pull := t.Context(), repo.Pull(1)
		f.event(pull)
		for _, sha := range []string{"old", "new"} {
			testenv.Must(t, f.Remember(ctx, pull, sha, "{}", []Upload{{ID: "a", Plan: []byte("plan")}, {ID: "b"}}))
		}
		for sha, kept := range map[string]bool{"old": false, "new": true} {
			uploads, err := f.Uploads(ctx, pull, sha)
			testenv.Must(t, err)
			testenv.Equal(t, uploads, []Upload{{ID: "a", HasPlan: kept}, {ID: "b"}})
		}
		testenv.Must(t, f.DropPlans(ctx, pull))
		uploads, err := f.Uploads(ctx, pull, "new")
		testenv.Must(t, err)
		testenv.Equal(t, uploads, []Upload{{ID: "a"}, {ID: "b"}})
	})
}
