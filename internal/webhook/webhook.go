// Package webhook takes GitHub's events in: it verifies the signature, stores
// what the event asks for, and answers.
//
// A 202 means that the event is in the database, or needs no work. The package
// cannot call GitHub, so nothing that an unsigned request says has any effect,
// and the answer never waits for a review. Of a payload it keeps only
// identifiers and command lines; workers read the rest afresh.
package webhook

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"mime"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/planward/planward/internal/store"
)

const (
	// MaxBody is the size above which GitHub itself sends nothing.
	MaxBody = 25 << 20
	// A body is held in memory before it can be verified, so bodies above
	// smallBody, which are rare, take turns.
	smallBody   = 512 << 10
	largeAtOnce = 2
	// waitLimit leaves time to answer within GitHub's ten seconds.
	waitLimit = 5 * time.Second
)

// A Result says what became of a delivery. Its values label metrics.
type Result string

// The results.
const (
	Stored       Result = "stored"
	Ignored      Result = "ignored"
	NotAllowed   Result = "not_allowed" // the owner is not on the allow-list
	BadSignature Result = "bad_signature"
	Malformed    Result = "malformed"
	TooLarge     Result = "too_large"
	Unavailable  Result = "unavailable"
)

var statuses = map[Result]int{
	Stored: http.StatusAccepted, Ignored: http.StatusAccepted, NotAllowed: http.StatusAccepted,
	BadSignature: http.StatusUnauthorized, Malformed: http.StatusBadRequest,
	TooLarge: http.StatusRequestEntityTooLarge, Unavailable: http.StatusServiceUnavailable,
}

// Config is what a [Handler] needs. Only Owners is optional.
type Config struct {
	Secret string
	AppID  int64
	Owners []string // the accounts served, in any case; all when empty
	Store  *store.Store
	Logger *slog.Logger
	// Observe is told of each delivery. The event is one that planward
	// takes, or "other", whatever the request claimed.
	Observe func(event string, result Result, took time.Duration)
}

// A Handler serves POST /webhook.
type Handler struct {
	config Config
	large  chan struct{}
}

// New returns a Handler. It refuses an empty secret, which anyone could sign with.
func New(config Config) (*Handler, error) {
	if config.Secret == "" {
		return nil, errors.New("the webhook secret is empty")
	}
	return &Handler{config, make(chan struct{}, largeAtOnce)}, nil
}

func (h *Handler) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	began := time.Now()
	d := delivery{name: req.Header.Get("X-GitHub-Event"), id: fmt.Sprintf("%.64s", req.Header.Get("X-GitHub-Delivery"))}
	if _, taken := actions[d.name]; !taken {
		d.name = "other"
	}
	result, err := h.receive(w, req, &d)
	h.config.Observe(d.name, result, time.Since(began))

	level, answer := slog.LevelInfo, string(result)
	attrs := []any{"delivery", d.id, "event", d.name, "result", result}
	switch {
	case result == Unavailable: // the cause may name the database's host
		level, answer = slog.LevelError, answer+": the event could not be stored; deliver it again"
	case err != nil:
		level, answer = slog.LevelWarn, answer+": "+err.Error()
	case result == Ignored:
		level = slog.LevelDebug
	}
	if err != nil {
		attrs = append(attrs, "error", err)
	}
	if len(d.subjects) > 0 {
		attrs = append(attrs, "subject", strings.Join(d.subjects, " "))
	}
	h.config.Logger.Log(req.Context(), level, "webhook", attrs...)
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.WriteHeader(statuses[result])
	fmt.Fprintln(w, answer)
}

type delivery struct {
	name, id string
	subjects []string // for the log
}

var (
	errSignature = errors.New("X-Hub-Signature-256 is missing or wrong: " +
		"give the App and the server the same webhook secret")
	errTooLarge = fmt.Errorf("the body exceeds %d bytes", MaxBody)
)

func (h *Handler) receive(w http.ResponseWriter, req *http.Request, d *delivery) (Result, error) {
	digits, prefixed := strings.CutPrefix(req.Header.Get("X-Hub-Signature-256"), "sha256=")
	signature, err := hex.DecodeString(digits)
	switch {
	case !prefixed || err != nil || len(signature) != sha256.Size:
		return BadSignature, errSignature
	case req.ContentLength > MaxBody:
		return TooLarge, errTooLarge
	}
	mac := hmac.New(sha256.New, []byte(h.config.Secret))
	source := io.TeeReader(http.MaxBytesReader(w, req.Body, MaxBody), mac)
	body, err := io.ReadAll(io.LimitReader(source, smallBody))
	if err == nil && len(body) == smallBody {
		select {
		case h.large <- struct{}{}:
			defer func() { <-h.large }()
		case <-time.After(waitLimit):
			return Unavailable, errors.New("too many large bodies at once")
		}
		var rest []byte
		rest, err = io.ReadAll(source)
		body = append(body, rest...)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return TooLarge, errTooLarge
	}
	switch {
	case err != nil:
		return Unavailable, fmt.Errorf("read the body: %w", err)
	case !hmac.Equal(mac.Sum(nil), signature):
		return BadSignature, errSignature
	}
	p, err := decode(req.Header.Get("Content-Type"), body)
	if err != nil {
		return Malformed, err
	}
	// The event is stored even if its sender stops waiting.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(req.Context()), waitLimit)
	defer cancel()
	return h.act(ctx, d, p)
}

func decode(contentType string, body []byte) (*payload, error) {
	kind, _, _ := mime.ParseMediaType(contentType)
	if kind == "application/x-www-form-urlencoded" && !json.Valid(body) {
		form, _ := url.ParseQuery(string(body)) // a bad form has no payload, which fails below
		body = []byte(form.Get("payload"))
	}
	var p payload
	err := json.Unmarshal(body, &p)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		p.typeError, err = mismatch, nil // an event that planward does not take may use a name otherwise
	}
	if err != nil {
		return nil, errors.New("the body is not JSON")
	}
	return &p, nil
}

func (h *Handler) act(ctx context.Context, d *delivery, p *payload) (Result, error) {
	switch {
	case !Takes(d.name, p.Action):
		return Ignored, nil
	case p.typeError != nil:
		return Malformed, fmt.Errorf("the field %s has the wrong type", p.typeError.Field)
	case p.Installation.ID <= 0:
		return Malformed,
			errors.New("the event names no installation: send webhooks from the App, not from a repository")
	case strings.HasPrefix(d.name, "installation") && p.Action == "deleted":
		return stored(h.config.Store.Forget(ctx, p.Installation.ID))
	case strings.HasPrefix(d.name, "installation"):
		return stored(h.config.Store.RetryAbandoned(ctx, p.Installation.ID))
	}
	events, err := p.events(d.name, d.id, h.config.AppID)
	for _, event := range events {
		d.subjects = append(d.subjects, event.Subject.String())
	}
	switch {
	case err != nil:
		return Malformed, err
	case len(events) > 0 && !h.allows(events[0].Subject.Repo.Owner):
		return NotAllowed, nil
	}
	switch events, err = h.filter(ctx, d.name, p, events); {
	case err != nil:
		return Unavailable, err
	case len(events) == 0:
		return Ignored, nil
	}
	return stored(h.config.Store.Enqueue(ctx, events...))
}

func (h *Handler) allows(owner string) bool {
	return len(h.config.Owners) == 0 ||
		slices.ContainsFunc(h.config.Owners, func(allowed string) bool { return strings.EqualFold(allowed, owner) })
}

func stored(err error) (Result, error) {
	if err != nil {
		return Unavailable, err
	}
	return Stored, nil
}
