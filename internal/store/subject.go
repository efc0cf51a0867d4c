package store

import (
	"context"
	"database/sql"
	"fmt"
)

// A Repo is a repository and the installation through which it is reached.
// ID is its identity; the other fields follow its latest event.
type Repo struct {
	Installation int64
	ID           int64
	Owner, Name  string
}

// Kind says what a subject is. Its values are stored.
type Kind string

// The kinds of subject.
const (
	PullRequest Kind = "pull"
	// Commit stands in for pull requests that an event did not list, as
	// with forks. Its worker finds them and calls [Store.Enqueue] for each.
	Commit     Kind = "commit"
	MergeGroup Kind = "group"
)

// A Subject is something to review, by one worker at a time.
type Subject struct {
	Repo   Repo
	Kind   Kind
	Number int    // of a PullRequest
	SHA    string // of a Commit or MergeGroup; for a PullRequest, the head that its latest event named

	// Hints that some events carry. An event that lacks one leaves the
	// earlier value in place.
	Branch     string // the head branch, without refs/heads/
	BaseSHA    string // a MergeGroup's parent
	BaseBranch string // a MergeGroup's target, or for a Commit the default branch; without refs/heads/
}

// Pull returns the subject for one of r's pull requests.
func (r Repo) Pull(number int) Subject { return Subject{Repo: r, Kind: PullRequest, Number: number} }

// String names s for logs, as OWNER/NAME#NUMBER or OWNER/NAME@SHA.
func (s Subject) String() string {
	if s.Kind == PullRequest {
		return fmt.Sprintf("%s/%s#%d", s.Repo.Owner, s.Repo.Name, s.Number)
	}
	return fmt.Sprintf("%s/%s@%s", s.Repo.Owner, s.Repo.Name, s.SHA)
}

func (s Subject) id() string {
	if s.Kind == PullRequest {
		return fmt.Sprintf("%d/%s/%d", s.Repo.ID, s.Kind, s.Number)
	}
	return fmt.Sprintf("%d/%s/%s", s.Repo.ID, s.Kind, text(s.SHA))
}

// An Event asks for another review of a subject.
type Event struct {
	Subject  Subject
	Delivery string   // GitHub's delivery id, for logs
	Command  *Command // to carry out during that review, if any
	Suite    Suite    // that the event is about, if any
}

// Enqueue stores events and queues their work in one transaction. Once it has
// returned nil, a review of each subject will start after this call began.
func (s *Store) Enqueue(ctx context.Context, events ...Event) error {
	if !s.postgres {
		return wrap("store the event", s.enqueueSynced(ctx, events))
	}
	return wrap("store the event", transact(ctx, s.db, func(tx *sql.Tx) error { return s.enqueueAll(ctx, tx, events) }))
}

func (s *Store) enqueueAll(ctx context.Context, tx *sql.Tx, events []Event) error {
	for _, event := range events {
		if err := s.enqueue(ctx, tx, event); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) enqueue(ctx context.Context, tx *sql.Tx, event Event) error {
	subject, repo := event.Subject, event.Subject.Repo
	_, err := tx.ExecContext(ctx, `INSERT INTO installations (id) VALUES ($1) ON CONFLICT DO NOTHING`,
		repo.Installation)
	if err != nil {
		return err
	}
	var wanted, done int64
	err = tx.QueryRowContext(ctx, `
		INSERT INTO subjects (id, installation, repo_id, repo_owner, repo_name, kind, number, sha, branch,
			base_sha, base_branch, delivery, wanted, behind_since, touched_at)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, 1, $13, $13)
		ON CONFLICT (id) DO UPDATE SET
			installation = excluded.installation, repo_owner = excluded.repo_owner, repo_name = excluded.repo_name,
			sha          = coalesce(nullif(excluded.sha, ''), subjects.sha),
			branch       = coalesce(nullif(excluded.branch, ''), subjects.branch),
			base_sha     = coalesce(nullif(excluded.base_sha, ''), subjects.base_sha),
			base_branch  = coalesce(nullif(excluded.base_branch, ''), subjects.base_branch),
			behind_since = CASE WHEN subjects.wanted > subjects.done
				THEN subjects.behind_since ELSE excluded.behind_since END,
			delivery = excluded.delivery, wanted = subjects.wanted + 1, not_before = 0, touched_at = excluded.touched_at
		RETURNING wanted, done`,
		subject.id(), repo.Installation, repo.ID, text(repo.Owner), text(repo.Name), string(subject.Kind),
		subject.Number,
		text(subject.SHA), text(subject.Branch), text(subject.BaseSHA), text(subject.BaseBranch),
		text(event.Delivery), millis(s.now())).Scan(&wanted, &done)
	if err != nil {
		return err
	}
	if event.Command != nil {
		if err := addCommand(ctx, tx, subject, *event.Command, wanted); err != nil {
			return err
		}
	}
	if err := addSuite(ctx, tx, subject, event.Suite); err != nil {
		return err
	}
	if wanted > done+1 {
		return nil // it has a job already, or its worker or the sweep will queue one
	}
	_, err = s.jobs.InsertTx(ctx, tx, turn{}, nil)
	return err
}
