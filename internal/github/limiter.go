package github

import (
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	// defaultPause is GitHub's advice for a limit that names no end. It doubles
	// each time that the limit is met again.
	defaultPause = time.Minute
	maxPause     = 61 * time.Minute // a rate limit's window is an hour
)

// An allowance is how many creations may precede a request, in the last minute
// and the last hour. The zero allowance is that of a request that creates nothing.
type allowance struct {
	perMinute, perHour int
	refusal            error
}

var (
	// checkAllowance is GitHub's limit on creating content. An App that keeps
	// running into it may be banned.
	checkAllowance = allowance{80, 500, ErrRateLimited}
	// commentAllowance leaves part of that to checks, which merges wait for.
	commentAllowance = allowance{60, 350, ErrDeferred}
)

func allowanceOf(method, op string) allowance {
	switch {
	case method != http.MethodPost || op == opToken:
		return allowance{}
	case op == opCreateCheck || op == opCreateStatus:
		return checkAllowance
	}
	return commentAllowance
}

// A limiter keeps one installation within GitHub's limits. It holds back all
// requests while a rate limit lasts, and paces those that create something.
type limiter struct {
	mu        sync.Mutex
	until     time.Time
	lastPause time.Duration

	paced   bool
	creates []time.Time // the latest, oldest first
}

// admit returns nil if a request may be sent now, or else why not and until
// when. It paces creations by sliding windows rather than by spacing them, so
// that an installation within the limits never waits.
func (l *limiter) admit(now time.Time, a allowance) *Error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if now.Before(l.until) {
		return &Error{Kind: ErrRateLimited, until: l.until}
	}
	if a.refusal == nil || !l.paced {
		return nil
	}
	free := now
	for window, allowed := range map[time.Duration]int{time.Minute: a.perMinute, time.Hour: a.perHour} {
		if n := len(l.creates); n >= allowed && l.creates[n-allowed].Add(window).After(free) {
			free = l.creates[n-allowed].Add(window)
		}
	}
	if free.After(now) {
		return &Error{Kind: a.refusal, until: free}
	}
	l.creates = append(l.creates[max(0, len(l.creates)+1-checkAllowance.perHour):], now)
	return nil
}

// limited notes a refusal and returns when to try again.
func (l *limiter) limited(h http.Header) time.Time {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	until, ok := retryAfter(h, now)
	if !ok {
		until, ok = reset(h, now)
	}
	if !ok {
		// Requests that were under way together count as one refusal.
		if now.After(l.until) {
			l.lastPause = min(max(2*l.lastPause, defaultPause), maxPause)
		}
		until = now.Add(l.lastPause)
	}
	l.extend(until, now)
	return l.until
}

// succeeded pauses when a reply has used up the limit, which saves a refusal.
func (l *limiter) succeeded(h http.Header) {
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	if now.After(l.until) {
		l.lastPause = 0
	}
	if until, ok := reset(h, now); ok && h.Get("X-RateLimit-Resource") != "graphql" {
		l.extend(until, now)
	}
}

func (l *limiter) extend(until, now time.Time) {
	if until = now.Add(min(until.Sub(now), maxPause)); until.After(l.until) {
		l.until = until
	}
}

func retryAfter(h http.Header, now time.Time) (time.Time, bool) {
	value := h.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 31); err == nil {
		return now.Add(time.Duration(seconds) * time.Second), true
	}
	at, err := http.ParseTime(value)
	return at, err == nil
}

func reset(h http.Header, now time.Time) (time.Time, bool) {
	epoch, err := strconv.ParseInt(h.Get("X-RateLimit-Reset"), 10, 64)
	if err != nil || remaining(h) != 0 {
		return time.Time{}, false
	}
	// A reset that seems past means that our clock is ahead of GitHub's.
	return now.Add(max(time.Unix(epoch, 0).Sub(now), time.Second)), true
}

// isLimit tells a 403 that limits from one that forbids.
func isLimit(h http.Header, detail string) bool {
	return h.Get("Retry-After") != "" || remaining(h) == 0 ||
		strings.Contains(detail, "rate limit") || strings.Contains(detail, "abuse")
}
