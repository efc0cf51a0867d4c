package github

import (
	"context"
	"time"

	gh "github.com/google/go-github/v62/github"
)

// A Delivery is one attempt by GitHub to send a webhook.
type Delivery struct {
	ID     int64
	GUID   string // the same for every attempt at one event
	At     time.Time
	Event  string
	Action string
	Status int // the server's answer; 0 if none came
}

// Failed reports whether the server did not take the event.
func (d Delivery) Failed() bool { return d.Status < 200 || d.Status > 299 }

// MaxDeliveries is how many deliveries are read at once, at most.
const MaxDeliveries = maxPages * pageSize

// Deliveries lists the App's webhook deliveries since a time, newest first, up
// to [MaxDeliveries]. It does not ask for failures only, since GitHub's
// filter may miss timeouts and hides the attempt that later succeeded.
func (a *App) Deliveries(ctx context.Context, since time.Time) ([]Delivery, error) {
	var all []Delivery
	opts := gh.ListCursorOptions{PerPage: pageSize}
	for range maxPages {
		var next string
		page, err := retry(ctx, a, "list deliveries",
			func(ctx context.Context, c *gh.Client) ([]*gh.HookDelivery, *gh.Response, error) {
				page, resp, err := c.Apps.ListHookDeliveries(ctx, &opts)
				if err == nil {
					next = resp.Cursor
				}
				return page, resp, err
			})
		if err != nil {
			return nil, err
		}
		for _, d := range page {
			if d.GetDeliveredAt().Before(since) {
				return all, nil
			}
			all = append(all, Delivery{
				ID: d.GetID(), GUID: d.GetGUID(), At: d.GetDeliveredAt().Time,
				Event: d.GetEvent(), Action: d.GetAction(), Status: d.GetStatusCode(),
			})
		}
		if opts.Cursor = next; next == "" {
			break
		}
	}
	return all, nil
}

// Redeliver asks GitHub to send a delivery again.
func (a *App) Redeliver(ctx context.Context, id int64) error {
	_, err := retry(ctx, a, "redeliver",
		func(ctx context.Context, c *gh.Client) (*gh.HookDelivery, *gh.Response, error) {
			return c.Apps.RedeliverHookDelivery(ctx, id)
		})
	return err
}
