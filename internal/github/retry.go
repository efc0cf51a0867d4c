package github

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"time"

	gh "github.com/google/go-github/v62/github"
)

const (
	maxAttempts = 6
	// A rate limit that ends this soon is waited out, which keeps the work
	// done so far. A longer one frees the worker for other installations.
	maxLimitWait = 3 * time.Second
	pageSize     = 100
	maxPages     = 100
)

// A request is one attempt at a call, in the shape of go-github's methods.
type request[T any] func(context.Context, *gh.Client) (T, *gh.Response, error)

// A signer supplies credentials: the App's own, or a repository's token.
type signer interface {
	signed(context.Context) (*gh.Client, error)
	// renew forgets the credentials, and reports whether new ones can be had.
	renew() bool
	firstBackoff() time.Duration
}

func (a *App) signed(context.Context) (*gh.Client, error) { return a.own, nil }
func (a *App) renew() bool                                { return false }
func (a *App) firstBackoff() time.Duration                { return a.backoff }

// signed fetches the token ahead of the request, so that a failure to get
// one is never taken for a write that may have happened.
func (r *Repo) signed(ctx context.Context) (*gh.Client, error) {
	if r.token != nil {
		return r.token.client, nil
	}
	s := r.session()
	_, err := s.tokens.Token(ctx)
	return s.client, err
}

func (r *Repo) renew() bool {
	if r.token != nil {
		return false
	}
	r.app.sessions.Remove(r.sessionKey())
	return true
}

func (r *Repo) firstBackoff() time.Duration { return r.app.backoff }

// retry makes a call that is harmless to repeat.
func retry[T any](ctx context.Context, s signer, op string, send request[T]) (T, error) {
	return writeOnce(ctx, s, op, send, nil)
}

// writeOnce makes a call that must take effect once. After an attempt whose
// outcome is unknown, find says whether it did.
func writeOnce[T any](
	ctx context.Context, s signer, op string, send request[T], find func(context.Context) (T, bool, error),
) (T, error) {
	var none T
	unsure, renewed := false, false
	for attempt := 1; ; attempt++ {
		if unsure && find != nil {
			if result, found, err := find(ctx); found || err != nil {
				return result, err
			}
		}
		result, sent, err := attemptOnce(ctx, s, op, send)
		if err == nil {
			return result, nil
		}
		if ctx.Err() != nil {
			return none, context.Cause(ctx)
		}
		var wait time.Duration
		switch {
		case errors.Is(err, ErrUnavailable):
			unsure = unsure || sent
			wait = s.firstBackoff() << (attempt - 1)
			wait += rand.N(wait/2 + 1)
		case errors.Is(err, ErrRateLimited):
			if wait = time.Until(err.until); wait > maxLimitWait {
				return none, err
			}
		case errors.Is(err, ErrUnauthorized) && sent && !renewed && s.renew():
			renewed = true
		default:
			return none, err
		}
		if attempt == maxAttempts {
			return none, err
		}
		select {
		case <-ctx.Done():
			return none, context.Cause(ctx)
		case <-time.After(wait):
		}
	}
}

func attemptOnce[T any](ctx context.Context, s signer, op string, send request[T]) (result T, sent bool, _ *Error) {
	client, err := s.signed(ctx)
	if err != nil {
		return result, false, classify(opToken, err)
	}
	result, _, err = send(context.WithValue(ctx, callInfoKey{}, callInfo{op: op}), client)
	if _, accepted := errors.AsType[*gh.AcceptedError](err); err == nil || accepted {
		return result, true, nil
	}
	return result, true, classify(op, err)
}

func classify(op string, err error) *Error {
	if e, ok := errors.AsType[*Error](err); ok {
		return e
	}
	if e, ok := errors.AsType[*gh.ErrorResponse](err); ok { // a redirect that was not followed
		return &Error{Op: op, Kind: ErrNotFound, Status: e.Response.StatusCode}
	}
	return unavailable(op, err) // a reply that cannot be decoded came from something in between
}

// list reads every page of a list.
func list[T any](
	ctx context.Context, s signer, op string,
	page func(context.Context, *gh.Client, gh.ListOptions) ([]T, *gh.Response, error),
) ([]T, error) {
	var all []T
	opts := gh.ListOptions{PerPage: pageSize}
	for range maxPages {
		next := 0
		items, err := retry(ctx, s, op, func(ctx context.Context, c *gh.Client) ([]T, *gh.Response, error) {
			items, resp, err := page(ctx, c, opts)
			if err == nil {
				next = resp.NextPage
				// A full page stays the same when the list grows, and so does its kept link.
				if next == 0 && len(items) == pageSize && unchanged(resp.Response) {
					next = max(opts.Page, 1) + 1
				}
			}
			return items, resp, err
		})
		if err != nil {
			return nil, err
		}
		if all = append(all, items...); next == 0 {
			return all, nil
		}
		opts.Page = next
	}
	return nil, &Error{Op: op, Kind: ErrTooLarge}
}

// getJSON reads a reply that has fields which go-github v62 lacks.
func getJSON[T any](ctx context.Context, c *gh.Client, path string) (T, *gh.Response, error) {
	var reply T
	req, err := c.NewRequest(http.MethodGet, path, nil)
	if err != nil {
		return reply, nil, err
	}
	resp, err := c.Do(ctx, req, &reply)
	return reply, resp, err
}

// convert maps go-github's values to ours.
func convert[From, To any](items []From, f func(From) To) []To {
	out := make([]To, len(items))
	for i, item := range items {
		out[i] = f(item)
	}
	return out
}

// optional leaves an empty string out of a request.
func optional(s string) *string {
	if s == "" {
		return nil
	}
	return &s
}
