package github

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

const (
	// GitHub ends a request after ten seconds, so a longer silence is a fault.
	stallTimeout  = 15 * time.Second
	maxReplyBytes = 96 << 20
	maxErrorBytes = 64 << 10
)

// The operations that pacing treats apart.
const (
	opToken        = "create token"
	opCreateCheck  = "create check run"
	opCreateStatus = "create status"
)

func newNetwork() *http.Transport {
	return &http.Transport{
		Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true,
		MaxIdleConnsPerHost: 32, IdleConnTimeout: time.Minute,
	}
}

// A callInfo travels in a request's context, from the call to the transport.
type callInfo struct {
	op     string
	stream bool // the body is a file, to be passed on unread
}

type callInfoKey struct{}

func callInfoOf(req *http.Request) callInfo {
	if strings.HasSuffix(req.URL.Path, "/access_tokens") && req.Method == http.MethodPost {
		return callInfo{op: opToken}
	}
	info, _ := req.Context().Value(callInfoKey{}).(callInfo)
	return info
}

// A transport makes one attempt at a request, and turns every failure into
// an [Error]. It lies beneath ghinstallation, so that it sees token requests too.
type transport struct {
	app          *App
	installation int64
	limiter      *limiter
}

func (t *transport) RoundTrip(req *http.Request) (*http.Response, error) {
	info := callInfoOf(req)
	if refusal := t.limiter.admit(time.Now(), allowanceOf(req.Method, info.op)); refusal != nil {
		if req.Body != nil {
			req.Body.Close()
		}
		refusal.Op = info.op
		return nil, refusal
	}
	req, kept := t.app.conditional(req)
	start := time.Now()
	resp, err := t.app.send(req)
	call := Call{Op: info.op, Installation: t.installation, Duration: time.Since(start), Remaining: -1}
	if err != nil {
		t.app.observe(call)
		return nil, unavailable(info.op, err)
	}
	call.Status, call.Remaining = resp.StatusCode, remaining(resp.Header)
	t.app.observe(call)

	if resp.StatusCode >= http.StatusBadRequest {
		defer resp.Body.Close()
		return nil, t.failure(info.op, resp)
	}
	t.limiter.succeeded(resp.Header)
	// go-github would keep a limit of its own, per client and untyped.
	resp.Header.Del("X-RateLimit-Reset")
	if info.stream {
		return resp, nil
	}
	body, err := readWhole(info.op, resp.Body)
	if err != nil {
		return nil, err
	}
	if resp.StatusCode == http.StatusNotModified && kept.etag != "" {
		body = kept.restore(resp)
	} else {
		t.app.keep(req, resp, body)
	}
	resp.Body, resp.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	return resp, nil
}

// send makes a request that ends once the server has been silent too long,
// before or during the body.
func (a *App) send(req *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(req.Context())
	timer := time.AfterFunc(stallTimeout, cancel)
	resp, err := a.network.RoundTrip(req.WithContext(ctx))
	if err != nil {
		if !timer.Stop() {
			err = errors.New("no reply in " + stallTimeout.String())
		}
		cancel()
		return nil, err
	}
	timer.Stop()
	resp.Body = &watchedBody{resp.Body, timer, cancel}
	return resp, nil
}

type watchedBody struct {
	io.ReadCloser
	timer  *time.Timer
	cancel context.CancelFunc
}

func (b *watchedBody) Read(p []byte) (int, error) {
	b.timer.Reset(stallTimeout)
	defer b.timer.Stop()
	return b.ReadCloser.Read(p)
}

func (b *watchedBody) Close() error {
	defer b.cancel()
	return b.ReadCloser.Close()
}

// unavailable describes a network's error without the URL that it quotes.
func unavailable(op string, err error) *Error {
	if u, ok := errors.AsType[*url.Error](err); ok {
		err = u.Err
	}
	return &Error{Op: op, Kind: ErrUnavailable, Detail: redact(err.Error())}
}

// readWhole reads a reply to its end, so that one cut short counts as lost.
func readWhole(op string, reply io.ReadCloser) ([]byte, error) {
	defer reply.Close()
	body, err := io.ReadAll(io.LimitReader(reply, maxReplyBytes+1))
	if err != nil {
		return nil, unavailable(op, err)
	}
	if len(body) > maxReplyBytes {
		return nil, &Error{Op: op, Kind: ErrTooLarge}
	}
	return hideCustomProperties(body), nil
}

// hideCustomProperties renames a key that go-github v62 cannot decode when a
// property is multi-select. Inside a JSON string a quote is always escaped,
// so the pattern cannot match a comment's or a file's text.
func hideCustomProperties(body []byte) []byte {
	const key = `"custom_properties"`
	for rest := body; ; {
		i := bytes.Index(rest, []byte(key))
		if i < 0 {
			return body
		}
		after := rest[i+len(key):]
		if (i == 0 || rest[i-1] != '\\') && bytes.HasPrefix(bytes.TrimLeft(after, " \t\r\n"), []byte(":")) {
			rest[i+1] = '_'
		}
		rest = after
	}
}

func (t *transport) failure(op string, resp *http.Response) *Error {
	e := &Error{Op: op, Status: resp.StatusCode, Detail: errorDetail(resp.Body)}
	detail := strings.ToLower(e.Detail)
	switch status := resp.StatusCode; {
	case status == http.StatusTooManyRequests, status == http.StatusForbidden && isLimit(resp.Header, detail):
		e.Kind, e.until = ErrRateLimited, t.limiter.limited(resp.Header)
	case op != opToken && (status == http.StatusMethodNotAllowed || status == http.StatusNotImplemented):
		e.Kind = ErrNotFound // a server without that call
	case status >= http.StatusInternalServerError, status == http.StatusRequestTimeout:
		e.Kind = ErrUnavailable
		if resp.Header.Get("Retry-After") != "" {
			t.limiter.limited(resp.Header)
		}
	case status == http.StatusUnauthorized:
		e.Kind = ErrUnauthorized
	case op == opToken, status == http.StatusForbidden && strings.Contains(detail, "suspended"):
		e.Kind = ErrNotInstalled
	case status == http.StatusForbidden:
		e.Kind, e.Needs = ErrForbidden, redact(resp.Header.Get("X-Accepted-GitHub-Permissions"))
	case status == http.StatusNotFound, status == http.StatusGone, status == http.StatusUnavailableForLegalReasons:
		e.Kind = ErrNotFound
	default:
		e.Kind = ErrRejected
	}
	return e
}

// errorDetail returns the messages of GitHub's error document. Any other
// body, such as a proxy's page, may echo the request and is left out.
func errorDetail(body io.Reader) string {
	var doc struct {
		Message string
		Errors  []json.RawMessage
	}
	if json.NewDecoder(io.LimitReader(body, maxErrorBytes)).Decode(&doc) != nil {
		return ""
	}
	for _, raw := range doc.Errors {
		var item struct{ Message string }
		if json.Unmarshal(raw, &item.Message) == nil || json.Unmarshal(raw, &item) == nil {
			doc.Message += " " + item.Message
		}
	}
	return redact(doc.Message)
}

func remaining(h http.Header) int {
	n, err := strconv.Atoi(h.Get("X-RateLimit-Remaining"))
	if err != nil {
		return -1
	}
	return n
}
