package github

import (
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	// blindPause is GitHub's advice for a limit that names no end. It doubles
	// each time that the limit is met again.
	blindPause = time.Minute
	maxPause   = 61 * time.Minute // a rate limit's window is an hour
	// createsPerMinute is GitHub's limit on creating content. An App that
	// keeps running into it may be banned.
	createsPerMinute = 80
)

// A pause holds back all of one installation's requests while it is limited.
type pause struct {
	mu    sync.Mutex
	until time.Time
	blind time.Duration

	paced   bool
	creates []time.Time // the latest, oldest first
}

// admit reports whether a request may be sent now, or else when. It paces
// requests that create content by a sliding window rather than by spacing
// them, so that an installation within the limit never waits.
func (p *pause) admit(now time.Time, creates bool) (until time.Time, ok bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if now.Before(p.until) {
		return p.until, false
	}
	if !creates || !p.paced {
		return now, true
	}
	if len(p.creates) == createsPerMinute {
		if free := p.creates[0].Add(time.Minute); now.Before(free) {
			return free, false
		}
		p.creates = p.creates[1:]
	}
	p.creates = append(p.creates, now)
	return now, true
}

// limited notes a refusal and returns when to try again.
func (p *pause) limited(h http.Header) time.Time {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	until, ok := retryAfter(h, now)
	if !ok {
		until, ok = reset(h, now)
	}
	if !ok {
		// Requests that were under way together count as one refusal.
		if now.After(p.until) {
			p.blind = min(max(2*p.blind, blindPause), maxPause)
		}
		until = now.Add(p.blind)
	}
	p.extend(until, now)
	return p.until
}

// succeeded pauses when a reply has used up the limit, which saves a refusal.
func (p *pause) succeeded(h http.Header) {
	p.mu.Lock()
	defer p.mu.Unlock()
	now := time.Now()
	if now.After(p.until) {
		p.blind = 0
	}
	if until, ok := reset(h, now); ok && h.Get("X-RateLimit-Resource") != "graphql" {
		p.extend(until, now)
	}
}

func (p *pause) extend(until, now time.Time) {
	if until = now.Add(min(until.Sub(now), maxPause)); until.After(p.until) {
		p.until = until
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
