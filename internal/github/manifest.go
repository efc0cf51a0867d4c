package github

import (
	"context"
	"net/url"

	gh "github.com/google/go-github/v62/github"
)

// Credentials are what GitHub hands over, once, for a new App.
type Credentials struct {
	AppID         int64
	Slug          string
	URL           string // the App's page
	PrivateKey    []byte // PEM
	WebhookSecret string
}

// ConvertManifest ends the manifest flow: it trades the code that GitHub gave
// the browser for the new App's credentials.
func ConvertManifest(ctx context.Context, apiURL, code string) (Credentials, error) {
	const op = "convert manifest"
	a, err := newAnonymous(Config{APIURL: apiURL})
	if err != nil {
		return Credentials{}, err
	}
	defer a.Close()
	a.own = a.client(a.transport(0))
	app, err := retry(ctx, a, op, func(ctx context.Context, c *gh.Client) (*gh.AppConfig, *gh.Response, error) {
		return c.Apps.CompleteAppManifest(ctx, url.PathEscape(code))
	})
	if err != nil {
		return Credentials{}, err
	}
	if app.GetID() == 0 || app.GetPEM() == "" || app.GetWebhookSecret() == "" {
		return Credentials{},
			&Error{Op: op, Kind: ErrRejected, Detail: "the answer lacks the App's id, key or webhook secret"}
	}
	return Credentials{
		AppID: app.GetID(), Slug: app.GetSlug(), URL: app.GetHTMLURL(),
		PrivateKey: []byte(app.GetPEM()), WebhookSecret: app.GetWebhookSecret(),
	}, nil
}
