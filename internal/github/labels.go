package github

import (
	"context"
	"net/url"

	gh "github.com/google/go-github/v62/github"
)

// AddLabel puts a label on a pull request. GitHub creates one that is new.
func (r *Repo) AddLabel(ctx context.Context, number int, label string) error {
	_, err := ask(ctx, r, "add label", func(ctx context.Context, c *gh.Client) ([]*gh.Label, *gh.Response, error) {
		return c.Issues.AddLabelsToIssue(ctx, r.Owner, r.Name, number, []string{label})
	})
	return err
}

// RemoveLabel takes a label off a pull request, if it is still there.
func (r *Repo) RemoveLabel(ctx context.Context, number int, label string) error {
	_, err := ask(ctx, r, "remove label", func(ctx context.Context, c *gh.Client) (struct{}, *gh.Response, error) {
		resp, err := c.Issues.RemoveLabelForIssue(ctx, r.Owner, r.Name, number, url.PathEscape(label))
		return struct{}{}, resp, err
	})
	return ignore(err, ErrNotFound)
}
