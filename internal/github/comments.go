package github

import (
	"context"
	"slices"
	"strings"

	gh "github.com/google/go-github/v62/github"

	"github.com/planward/planward/internal/github/event"
)

// A Comment is a comment on a pull request.
type Comment struct {
	ID     int64
	Body   string
	Author string
	Bot    bool // its author is an App
	// Edited is set if the text may have changed since it was written. Anyone
	// with write access can edit it, and the author stays the same.
	Edited   bool
	ThumbsUp int

	app int64 // through which it was written, if GitHub says
}

// HasLine reports whether a line of the comment is exactly the marker.
func (c Comment) HasLine(marker string) bool {
	return slices.Contains(strings.Split(strings.ReplaceAll(c.Body, "\r\n", "\n"), "\n"), marker)
}

type commentReply struct {
	gh.IssueComment
	App struct {
		ID int64 `json:"id"`
	} `json:"performed_via_github_app"`
}

func (c commentReply) comment() Comment {
	author := c.GetUser().GetLogin()
	return Comment{
		ID: c.GetID(), Body: c.GetBody(), Author: author,
		Bot:    event.Account{Login: author, Type: c.GetUser().GetType()}.IsBot(),
		Edited: c.GetUpdatedAt().After(c.GetCreatedAt().Time), ThumbsUp: c.GetReactions().GetPlusOne(), app: c.App.ID,
	}
}

// Comments lists a pull request's conversation, oldest first.
func (r *Repo) Comments(ctx context.Context, number int) ([]Comment, error) {
	return r.comments(ctx, "list comments", r.path("issues/%d/comments", number))
}

func (r *Repo) comments(ctx context.Context, op, path string) ([]Comment, error) {
	return list(ctx, r, op,
		func(ctx context.Context, c *gh.Client, page gh.ListOptions) ([]Comment, *gh.Response, error) {
			replies, resp, err := getJSON[[]commentReply](ctx, c, path+"?"+pageQuery(page))
			return convert(replies, commentReply.comment), resp, err
		})
}

// OwnComments lists planward's comments on a pull request that have the marker
// as a line, oldest first. Anyone can copy a marker, so the author must match too.
func (r *Repo) OwnComments(ctx context.Context, number int, marker string) ([]Comment, error) {
	all, err := r.Comments(ctx, number)
	if err != nil {
		return nil, err
	}
	return r.own(ctx, slices.DeleteFunc(all, func(c Comment) bool { return !c.HasLine(marker) }))
}

// OwnInlineComments lists planward's comments on a pull request's diff.
func (r *Repo) OwnInlineComments(ctx context.Context, number int) ([]Comment, error) {
	all, err := r.comments(ctx, "list review comments", r.path("pulls/%d/comments", number))
	if err != nil {
		return nil, ignore(err, ErrNotFound)
	}
	return r.own(ctx, all)
}

func (r *Repo) own(ctx context.Context, comments []Comment) ([]Comment, error) {
	var own []Comment
	for _, c := range comments {
		ok, err := r.wrote(ctx, c)
		if err != nil {
			return nil, err
		}
		if ok {
			own = append(own, c)
		}
	}
	return own, nil
}

func (r *Repo) wrote(ctx context.Context, c Comment) (bool, error) {
	switch {
	case r.token != nil:
		return r.HasLogin(c.Author), nil
	case c.app != 0:
		return c.app == r.app.id, nil
	case !c.Bot:
		return false, nil
	}
	login, err := r.app.botLogin(ctx)
	// Without our own name, only the bot that runs the author's code can be ruled out.
	return c.Author == login || login == "" && c.Author != ActionsBot, err
}

// CreateComment posts a comment, and returns its id. The body must have the
// marker as a line, and no earlier comment of this App may.
func (r *Repo) CreateComment(ctx context.Context, number int, marker, body string) (int64, error) {
	return writeOnce(ctx, r, "create comment", func(ctx context.Context, c *gh.Client) (int64, *gh.Response, error) {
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
	_, err := retry(ctx, r, "edit comment",
		func(ctx context.Context, c *gh.Client) (*gh.IssueComment, *gh.Response, error) {
			return c.Issues.EditComment(ctx, r.Owner, r.Name, id, &gh.IssueComment{Body: &body})
		})
	return err
}

// DeleteComment removes a comment, if it is still there.
func (r *Repo) DeleteComment(ctx context.Context, id int64) error {
	_, err := retry(ctx, r, "delete comment", func(ctx context.Context, c *gh.Client) (struct{}, *gh.Response, error) {
		resp, err := c.Issues.DeleteComment(ctx, r.Owner, r.Name, id)
		return struct{}{}, resp, err
	})
	return ignore(err, ErrNotFound)
}

// React puts a reaction, such as "+1", on a comment if it is still there.
// GitHub keeps one of a kind from each user, so a repeat is harmless.
func (r *Repo) React(ctx context.Context, comment int64, reaction string) error {
	_, err := retry(ctx, r, "create reaction",
		func(ctx context.Context, c *gh.Client) (*gh.Reaction, *gh.Response, error) {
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
	_, err := writeOnce(ctx, r, "create review",
		func(ctx context.Context, c *gh.Client) (*gh.PullRequestReview, *gh.Response, error) {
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
