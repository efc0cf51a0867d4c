package github

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	gh "github.com/google/go-github/v62/github"
)

// A Sink takes a download. Each attempt starts with Reset.
type Sink interface {
	io.Writer
	Reset() error
}

// Download writes an artifact, as it was uploaded, to a sink. It fails with
// [ErrTooLarge] past limit bytes, with [ErrNotFound] if the artifact is gone,
// and with [ErrDamaged] if its bytes twice fail to match its digest.
func (r *Repo) Download(ctx context.Context, a Artifact, limit int64, to Sink) error {
	const op = "download artifact"
	if a.Size > limit {
		return &Error{Op: op, Kind: ErrTooLarge}
	}
	mismatched := false
	return r.stream(ctx, op, r.path("actions/artifacts/%d/zip", a.ID), func(body io.Reader) error {
		if err := to.Reset(); err != nil {
			return err
		}
		sum := sha256.New()
		n, err := io.Copy(io.MultiWriter(to, sum), io.LimitReader(body, limit+1))
		switch want, signed := strings.CutPrefix(a.Digest, "sha256:"); {
		case err != nil:
			return err
		case n > limit:
			return &Error{Op: op, Kind: ErrTooLarge}
		case signed && !strings.EqualFold(want, hex.EncodeToString(sum.Sum(nil))):
			if mismatched {
				return &Error{Op: op, Kind: ErrDamaged}
			}
			mismatched = true
			return ErrDamaged // like any plain error, this one is retried
		}
		return nil
	})
}

// stream reads a file that the API hands out through a redirect to storage.
// A retry starts at the API, since the signed URL is valid for a minute.
func (r *Repo) stream(ctx context.Context, op, path string, read func(io.Reader) error) error {
	_, err := retry(ctx, r, op, func(ctx context.Context, c *gh.Client) (struct{}, *gh.Response, error) {
		body, err := r.open(ctx, c, op, path)
		if err != nil {
			return struct{}{}, nil, err
		}
		defer body.Close()
		return struct{}{}, nil, read(body)
	})
	return err
}

func (r *Repo) open(ctx context.Context, c *gh.Client, op, path string) (io.ReadCloser, error) {
	req, err := c.NewRequest(http.MethodGet, path, nil)
	if err != nil {
		return nil, err
	}
	resp, err := c.Client().Do(req.WithContext(context.WithValue(ctx, callInfoKey{}, callInfo{op: op, stream: true})))
	if err != nil {
		return nil, err
	}
	if resp.StatusCode == http.StatusOK {
		return resp.Body, nil
	}
	resp.Body.Close()
	location, err := resp.Location()
	if err != nil {
		return nil, errors.New("the redirect names no address")
	}
	return r.fetchSigned(ctx, op, location.String())
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }

// fetchSigned uses a bare client: storage refuses a request that carries a token.
func (r *Repo) fetchSigned(ctx context.Context, op, signedURL string) (io.ReadCloser, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, signedURL, nil)
	if err != nil {
		return nil, errors.New("the redirect's address is not valid")
	}
	// Otherwise a gzip artifact could be inflated on the way, and fail its digest.
	req.Header.Set("Accept-Encoding", "identity")
	call, start := Call{Op: op + " from storage", Installation: r.Installation, Remaining: -1}, time.Now()
	defer func() {
		call.Duration = time.Since(start)
		r.app.observe(call)
	}()
	resp, err := (&http.Client{Transport: roundTripper(r.app.send)}).Do(req)
	if err != nil {
		return nil, unavailable(op, err)
	}
	if call.Status = resp.StatusCode; resp.StatusCode == http.StatusOK {
		return resp.Body, nil
	}
	resp.Body.Close()
	kind := ErrUnavailable
	if resp.StatusCode == http.StatusNotFound || resp.StatusCode == http.StatusGone {
		kind = ErrNotFound
	}
	return nil, &Error{Op: op, Kind: kind, Status: resp.StatusCode}
}
