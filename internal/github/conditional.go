package github

import (
	"net/http"
	"strings"
)

// GitHub does not count a request against the rate limit if it answers 304 Not
// Modified. So each GET carries the ETag of its last reply, and a 304 is turned
// back into that reply.
//
// This is no HTTP cache. GitHub calls its replies fresh for a minute, which is
// too old for a verdict, so a kept reply is never used without asking. For the
// same reason all installations can share the kept replies: one is used only
// after GitHub has answered 304 to the caller's own token.

// replyCacheBytes bounds the replies that are kept.
const replyCacheBytes = 4 << 20

// notModifiedHeader marks a reply that was rebuilt from a 304.
const notModifiedHeader = "X-Planward-Not-Modified"

// A keptReply is what go-github reads of a reply: its JSON and the links to other pages.
type keptReply struct {
	etag, link string
	body       []byte // shared, and never changed
}

// conditional returns the request with the ETag of its last reply, and that
// reply. Without one, it returns the request as it is and the zero keptReply.
func (a *App) conditional(req *http.Request) (*http.Request, keptReply) {
	if !mayChange(req) {
		return req, keptReply{}
	}
	kept, ok := a.replies.Get(req.URL.String())
	if ok {
		req = req.Clone(req.Context())
		req.Header.Set("If-None-Match", kept.etag)
	}
	return req, kept
}

// keep saves a reply for the next request of the same URL.
func (a *App) keep(req *http.Request, resp *http.Response, body []byte) {
	if etag := resp.Header.Get("ETag"); etag != "" && resp.StatusCode == http.StatusOK && mayChange(req) {
		url := req.URL.String()
		a.replies.Add(url, keptReply{etag, resp.Header.Get("Link"), body}, len(url)+cap(body))
	}
}

// restore turns a 304 into the reply that it confirms, and returns the body.
func (k keptReply) restore(resp *http.Response) []byte {
	resp.StatusCode = http.StatusOK
	resp.Header.Set("Link", k.link)
	resp.Header.Set(notModifiedHeader, "true")
	return k.body
}

// mayChange reports whether a request reads something that is worth asking for
// again. Downloads and Git objects never change, and have caches of their own.
func mayChange(req *http.Request) bool {
	return req.Method == http.MethodGet && !callInfoOf(req).stream && !strings.Contains(req.URL.Path, "/git/")
}

// unchanged reports whether a reply is an earlier one that GitHub has confirmed.
func unchanged(resp *http.Response) bool { return resp.Header.Get(notModifiedHeader) != "" }
