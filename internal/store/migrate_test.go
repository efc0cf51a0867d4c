package store

import (
	"bytes"
	"context"
	"crypto/sha256"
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
				err = errors.Join(s.Want(t.Context(), Event{Subject: repo.Pull(1)}), s.Close())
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

// Each file in testdata was written by the release with that schema, and holds
// what this test reads. Add one with each migration; never write one again.
func TestDatabasesOfEarlierReleases(t *testing.T) {
	goldens, err := filepath.Glob("testdata/schema-*.db.gz")
	testenv.Must(t, err)
	scripts, err := migrations.ReadDir("migrations")
	testenv.Must(t, err)
	testenv.Equal(t, len(goldens), len(scripts))
	for _, golden := range goldens {
		ctx, path, pull := t.Context(), filepath.Join(t.TempDir(), "planward.db"), repo.Pull(1)
		testenv.Must(t, os.WriteFile(path, testenv.ReadFile(t, golden), 0o600))
		f := newFixture(t, path)
		f.advance(time.Hour)

		acceptances, err := f.Acceptances(ctx, pull)
		testenv.Must(t, err)
		testenv.Equal(t, acceptances, []Acceptance{{"envs/prod", "blue", "destroy", "aws_s3_bucket.logs", "b1", "ada", "emptied"}})
		pairings, err := f.Pairings(ctx, pull)
		testenv.Must(t, err)
		testenv.Equal(t, pairings, []Pairing{{From: "a.old", To: "a.new", Paired: true, By: "ada"}})
		commands, err := f.Commands(ctx, pull)
		testenv.Must(t, err)
		testenv.Equal(t, commands, []Command{{ID: "comment/5", Kind: CommentCommand, Sender: "ada", CommentID: 5, Text: "/planward review"}})
		verdict, err := f.Verdict(ctx, pull, "abc")
		testenv.Must(t, err)
		testenv.Equal(t, verdict, "failure")

		// One was leased when its process died, one waits in the queue, and one has a deadline.
		looks := make(chan string, 3)
		f.work(func(_ context.Context, lease *Lease) Outcome {
			looks <- fmt.Sprint(lease.Subject.Kind, " ", lease.Subject, " ", string(lease.Memo))
			return Outcome{}
		})
		testenv.Equal(t, map[string]bool{receive(t, looks): true, receive(t, looks): true, receive(t, looks): true},
			map[string]bool{`pull acme/infra#1 {"version":1}`: true, "commit acme/infra@def ": true, "group acme/infra@fed ": true})
	}
}
