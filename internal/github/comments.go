package github

import (
	"context"
	"slices"
	"strings"

	gh "github.com/google/go-github/v62/github"
)

// A Comment is one that this App wrote on a pull request.
type Comment struct {
	ID   int64
	Body string
}

type commentReply struct {
	ID   int64    `json:"id"`
	Body string   `json:"body"`
	User *gh.User `json:"user"`
	App  *struct {
		ID int64 `json:"id"`
	} `json:"performed_via_github_app"`
}

// OwnComments lists this App's comments on a pull request that have the
// marker as a line, oldest first. Anyone can copy a marker, so the author must match too.
func (r *Repo) OwnComments(ctx context.Context, number int, marker string) ([]Comment, error) {
	return r.ownComments(ctx, "list comments", r.path("issues/%d/comments", number), func(body string) bool {
		return slices.Contains(strings.Split(strings.ReplaceAll(body, "\r\n", "\n"), "\n"), marker)
	})
}

// OwnInlineComments lists this App's comments on a pull request's diff.
func (r *Repo) OwnInlineComments(ctx context.Context, number int) ([]Comment, error) {
	comments, err := r.ownComments(ctx, "list review comments", r.path("pulls/%d/comments", number), func(string) bool { return true })
	return comments, ignore(err, ErrNotFound)
}

func (r *Repo) ownComments(ctx context.Context, op, path string, match func(body string) bool) ([]Comment, error) {
	replies, err := list(ctx, r, op, func(ctx context.Context, c *gh.Client, page gh.ListOptions) ([]commentReply, *gh.Response, error) {
		replies, resp, err := getJSON[[]commentReply](ctx, c, path+"?"+pageQuery(page))
		return slices.DeleteFunc(replies, func(c commentReply) bool { return !match(c.Body) }), resp, err
	})
	if err != nil {
		return nil, err
	}
	var own []Comment
	for _, c := range replies {
		ok, err := r.wrote(ctx, c)
		if err != nil {
			return nil, err
		}
		if ok {
			own = append(own, Comment{c.ID, c.Body})
		}
	}
	return own, nil
}

func (r *Repo) wrote(ctx context.Context, c commentReply) (bool, error) {
	if c.App != nil {
		return c.App.ID == r.app.id, nil
	}
	author := c.User.GetLogin()
	if c.User.GetType() != "Bot" && !strings.HasSuffix(author, "[bot]") {
		return false, nil
	}
	login, err := r.app.botLogin(ctx)
	// Without our own name, only the bot that runs the author's code can be ruled out.
	return author == login || login == "" && author != "github-actions[bot]", err
}

// CreateComment posts a comment, and returns its id. The body must have the
// marker as a line, and no earlier comment of this App may.
func (r *Repo) CreateComment(ctx context.Context, number int, marker, body string) (int64, error) {
	return write(ctx, r, "create comment", func(ctx context.Context, c *gh.Client) (int64, *gh.Response, error) {
		comment, resp, err := c.Issues.CreateComment(ctx, r.Owner, r.Name, number, &gh.IssueComment{Body: &body})
		return comment.GetID(), resp, err
	}, func(ctx context.Context) (int64, bool, error) {
		own, err := r.OwnComments(ctx, number, marker)
		if len(own) == 0 {
			return 0, false, err
		}
		return own[0].ID, true, nil
	})
}

// EditComment replaces a comment's body.
func (r *Repo) EditComment(ctx context.Context, id int64, body string) error {
	_, err := ask(ctx, r, "edit comment", func(ctx context.Context, c *gh.Client) (*gh.IssueComment, *gh.Response, error) {
		return c.Issues.EditComment(ctx, r.Owner, r.Name, id, &gh.IssueComment{Body: &body})
	})
	return err
}

// DeleteComment removes a comment, if it is still there.
func (r *Repo) DeleteComment(ctx context.Context, id int64) error {
	_, err := ask(ctx, r, "delete comment", func(ctx context.Context, c *gh.Client) (struct{}, *gh.Response, error) {
		resp, err := c.Issues.DeleteComment(ctx, r.Owner, r.Name, id)
		return struct{}{}, resp, err
	})
	return ignore(err, ErrNotFound)
}

// React puts a reaction, such as "+1", on a comment if it is still there.
// GitHub keeps one of a kind from each user, so a repeat is harmless.
func (r *Repo) React(ctx context.Context, comment int64, reaction string) error {
	_, err := ask(ctx, r, "create reaction", func(ctx context.Context, c *gh.Client) (*gh.Reaction, *gh.Response, error) {
		return c.Reactions.CreateIssueCommentReaction(ctx, r.Owner, r.Name, comment, reaction)
	})
	return ignore(err, ErrNotFound)
}

// An InlineComment is a remark on lines of the new side of a diff. They must
// lie in one hunk, or GitHub rejects the whole review.
type InlineComment struct {
	Path        string
	First, Last int
	Body        string
}

// CreateReview posts comments on a commit's diff, as one review that neither
// approves nor blocks. Their bodies must differ from all that the App has posted.
func (r *Repo) CreateReview(ctx context.Context, number int, commit, body string, comments []InlineComment) error {
	review := &gh.PullRequestReviewRequest{
		CommitID: &commit, Body: &body, Event: new("COMMENT"),
		Comments: convert(comments, func(c InlineComment) *gh.DraftReviewComment {
			draft := &gh.DraftReviewComment{Path: &c.Path, Body: &c.Body, Line: &c.Last, Side: new("RIGHT")}
			if c.First < c.Last {
				draft.StartLine, draft.StartSide = &c.First, draft.Side
			}
			return draft
		}),
	}
	_, err := write(ctx, r, "create review", func(ctx context.Context, c *gh.Client) (*gh.PullRequestReview, *gh.Response, error) {
		return c.PullRequests.CreateReview(ctx, r.Owner, r.Name, number, review)
	}, func(ctx context.Context) (*gh.PullRequestReview, bool, error) {
		own, err := r.OwnInlineComments(ctx, number)
		return nil, slices.ContainsFunc(own, func(posted Comment) bool {
			return slices.ContainsFunc(comments, func(c InlineComment) bool {
				return strings.TrimSpace(c.Body) == strings.TrimSpace(posted.Body)
			})
		}), err
	})
	return err
}
