package github

import (
	"context"
	"net/http"
	"net/url"

	gh "github.com/google/go-github/v62/github"
)

// AddLabel puts a label on a pull request. GitHub creates one that is new.
func (r *Repo) AddLabel(ctx context.Context, number int, label string) error {
	_, err := retry(ctx, r, "add label", func(ctx context.Context, c *gh.Client) (struct{}, *gh.Response, error) {
		// go-github sends a bare list, which GitHub no longer documents.
		req, err := c.NewRequest(http.MethodPost, r.path("issues/%d/labels", number),
			map[string][]string{"labels": {label}})
		if err != nil {
			return struct{}{}, nil, err
		}
		resp, err := c.Do(ctx, req, nil)
		return struct{}{}, resp, err
	})
	return err
}

// RemoveLabel takes a label off a pull request, if it is still there.
func (r *Repo) RemoveLabel(ctx context.Context, number int, label string) error {
	_, err := retry(ctx, r, "remove label", func(ctx context.Context, c *gh.Client) (struct{}, *gh.Response, error) {
		resp, err := c.Issues.RemoveLabelForIssue(ctx, r.Owner, r.Name, number, url.PathEscape(label))
		return struct{}{}, resp, err
	})
	return ignore(err, ErrNotFound)
}
