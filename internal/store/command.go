package store

import (
	"context"
	"database/sql"
)

// CommandKind says how a person asked for something. Its values are stored.
type CommandKind string

// The kinds of command.
const (
	CommentCommand CommandKind = "comment" // a comment with command lines
	ActionCommand  CommandKind = "action"  // a button on the check
	RerunCommand   CommandKind = "rerun"   // GitHub's re-run of the check or its suite
)

// A Command is a person's request. Nobody has checked their permission yet.
type Command struct {
	// ID is the same each time that GitHub delivers the request, so a
	// finished command is not carried out again.
	ID         string
	Kind       CommandKind
	Sender     string // a login
	CommentID  int64  // of a CommentCommand
	CheckRunID int64  // of an ActionCommand, or a RerunCommand for one check run
	Action     string // an ActionCommand's button identifier
	SHA        string // the commit of the check that was clicked
	// Text is a comment's command lines as its sender wrote them; at GitHub
	// others can edit them. It is erased when the command finishes.
	Text string
}

func addCommand(ctx context.Context, tx *sql.Tx, subject Subject, c Command, position int64) error {
	_, err := tx.ExecContext(ctx, `
		INSERT INTO commands (subject, id, position, kind, sender, comment_id, check_run_id, action, sha, body)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT DO NOTHING`,
		subject.id(), text(c.ID), position, string(c.Kind), text(c.Sender), c.CommentID, c.CheckRunID, text(c.Action),
		text(c.SHA), text(c.Text))
	return err
}

// Commands lists a subject's unfinished commands. Comments come in the order
// in which they were written, whatever the order of their events; clicks
// follow in order of arrival.
func (s *Store) Commands(ctx context.Context, subject Subject) ([]Command, error) {
	commands, err := list(ctx, s, func(c *Command) []any {
		return []any{&c.ID, &c.Kind, &c.Sender, &c.CommentID, &c.CheckRunID, &c.Action, &c.SHA, &c.Text}
	}, `SELECT id, kind, sender, comment_id, check_run_id, action, sha, body FROM commands
		WHERE subject = $1 AND NOT finished ORDER BY comment_id = 0, comment_id, position`, subject.id())
	return commands, wrap("read commands", err)
}

// FinishCommand records that a command has been carried out or refused.
func (s *Store) FinishCommand(ctx context.Context, subject Subject, command Command) error {
	_, err := s.db.ExecContext(ctx, `UPDATE commands SET finished = TRUE, body = '' WHERE subject = $1 AND id = $2`,
		subject.id(), text(command.ID))
	return wrap("finish a command", err)
}
