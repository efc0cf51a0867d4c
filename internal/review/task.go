package review

import (
	"context"
	"strconv"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/report"
	"github.com/planward/planward/internal/review/gate"
	"github.com/planward/planward/internal/review/gather"
	"github.com/planward/planward/internal/review/publish"
)

// A Task is one pull request or merge group to review, and the means to do so.
type Task struct {
	Subject
	Repo   *github.Repo
	Actor  Actor
	Keeper Keeper
	Memo   Memo // as last saved

	// Event identifies the latest event. Waits between reviews grow until it changes.
	Event string
	// Attempt counts from 1 the tries since the last review that finished.
	Attempt int
}

// A Subject is a pull request, or with no Number a merge group.
type Subject struct {
	Number int
	// Commit is a merge group's, or the head that a pull request's latest event named.
	Commit string

	// The rest describes a merge group. Only Branch is always known.
	Branch     string
	Parent     string // the commit of the queue's previous entry, or of the target branch
	BaseBranch string
}

// String names s within its repository, as #NUMBER or @COMMIT.
func (s Subject) String() string {
	if s.Number == 0 {
		return "@" + s.Commit
	}
	return "#" + strconv.Itoa(s.Number)
}

// An Actor is who planward acts as: the App, or the holder of a token.
type Actor interface {
	// Report brings the required check on the publisher's commit up to date.
	// With newCheck it writes even if nothing has changed.
	Report(ctx context.Context, out *publish.Publisher, v publish.Verdict, newCheck bool) error
	// Retire ends the checks that still wait on earlier heads, and on this one if
	// the pull request is closed.
	Retire(ctx context.Context, out *publish.Publisher, conclusion gate.Conclusion, closed bool) error
	// Conclusion returns how the check stands on another pull request's head.
	Conclusion(ctx context.Context, pr github.PullRequest) (gate.Conclusion, error)
	// StartsWorkflows reports whether GitHub runs workflows for the actor's commits.
	StartsWorkflows(ctx context.Context) (bool, error)
}

// A Keeper holds what a review cannot read from GitHub's pull request: in a
// database, or in a record on GitHub itself. Every method may be repeated.
type Keeper interface {
	// CheckLease fails if this process is no longer the subject's only writer.
	CheckLease(ctx context.Context) error
	SaveMemo(ctx context.Context, memo Memo) error

	// Requests lists, in order, the requests that are not finished.
	Requests(ctx context.Context) ([]Request, error)
	Finish(ctx context.Context, request Request) error

	// Decisions returns what reviewers have decided on any pull request.
	Decisions(ctx context.Context, pull int) (Decisions, error)
	Accept(ctx context.Context, keys []gate.Key, acceptance report.Acceptance) error
	Pair(ctx context.Context, rename report.Rename, paired bool, by string) error

	// History returns what is known of a commit's CI, and Remember adds to it.
	History(ctx context.Context, commit string) (gather.History, error)
	Remember(ctx context.Context, commit string, plans *gather.Plans) error
	// Close lets go of the plans of a pull request that is closed.
	Close(ctx context.Context) error
	// QueueBranches returns the commits of the merge groups seen so far, by branch.
	QueueBranches(ctx context.Context) (map[string]string, error)
}

// A Request is a comment with commands, or a click on the check. Nobody has
// checked its sender's permission yet.
type Request struct {
	ID       string // the same each time that the request is delivered
	Sender   string
	Commands []gate.Command
	Comment  int64  // 0 for a click
	Commit   string // of the check that was clicked
	// Rerun marks GitHub's own re-run, which it offers only to those who may write.
	Rerun bool
	// Late marks a comment that was found afterwards, not delivered. It may be
	// older than the findings, so it covers only those known to have been shown.
	Late bool
}
