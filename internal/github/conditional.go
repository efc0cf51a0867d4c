package github

import (
	"bytes"
	"io"
	"net/http"
	"strings"

	"github.com/sandrolain/httpcache"
)

// replyCacheBytes bounds the replies that are kept for conditional requests.
const replyCacheBytes = 4 << 20

// A replyCache keeps replies by their URL. All installations can share one,
// because a kept reply is used only after GitHub has answered 304 to the
// caller's own token.
type replyCache struct{ *Cache[string, []byte] }

func (c replyCache) Set(url string, reply []byte) { c.Add(url, reply, cap(reply)+len(url)) }
func (c replyCache) Delete(url string)            { c.Remove(url) }

// conditional sends each GET with the ETag of its last reply. GitHub does not
// count a 304 against the rate limit.
func (a *App) conditional(next http.RoundTripper) http.RoundTripper {
	cached := &httpcache.Transport{Transport: next, Cache: a.replies, MarkCachedResponses: true}
	return roundTripper(func(req *http.Request) (*http.Response, error) {
		// Git objects never change, and have caches of their own.
		if req.Method != http.MethodGet || purposeOf(req).stream || strings.Contains(req.URL.Path, "/git/") {
			return next.RoundTrip(req)
		}
		// GitHub calls its replies fresh for a minute, which is too old for a verdict.
		req = req.Clone(req.Context())
		req.Header.Set("Cache-Control", "max-age=0")
		resp, err := cached.RoundTrip(req)
		if err != nil {
			return nil, err
		}
		// A reply is kept once it has been read to its end, which a JSON decoder need not do.
		defer resp.Body.Close()
		body, err := io.ReadAll(resp.Body)
		if err != nil {
			return nil, err
		}
		resp.Body = io.NopCloser(bytes.NewReader(body))
		return resp, nil
	})
}

// unchanged reports whether a reply is an earlier one that GitHub has confirmed.
func unchanged(resp *http.Response) bool { return resp.Header.Get(httpcache.XFromCache) != "" }
