package githubtest

import (
	"cmp"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Call is one request in the log.
type Call struct {
	// Operation is one of [Operations], "POST /graphql", "GET storage" for
	// a download, or empty for a path that the stand-in does not know.
	Operation           string
	Method, Path, Query string // Path is relative to the REST base
	Body                []byte
	Installation        int64 // 0 without a valid token
	Status              int
	At                  time.Time
	Injected            bool // answered by a fault, and not carried out
	Dropped             bool // carried out, but the client got no reply
	Limited             bool // refused because a rate limit was in force
}

// Counted reports whether GitHub counts the call against the hourly limit.
func (c Call) Counted() bool {
	return c.Status != http.StatusNotModified && c.Operation != "GET storage"
}

// An Exchange is a REST call and its reply, for [Server.Observe].
type Exchange struct {
	Call
	Request *http.Request // its body has been read into Body
	Params  map[string]string
	Header  http.Header
	Reply   []byte
}

// A Fault spoils the calls that match it.
type Fault struct {
	Method string // any when empty
	Path   string // a part of the path; any when empty
	Times  int    // how many calls to spoil; all when 0

	Status  int         // the answer, in place of carrying the call out
	Message string      // its text
	Header  http.Header // its headers
	Drop    bool        // instead, carry the call out and close the connection
}

// Chaos gives each call a chance, from 0 to 1, of each fault.
type Chaos struct {
	Seed       uint64
	BadGateway float64
	DropReply  float64
	RateLimit  float64 // limits the whole installation for a second, in any of GitHub's three ways
}

type traffic struct {
	calls             []Call
	hooks             []func(Call)
	exchangeObservers []func(Exchange)
	faults            []*Fault
	chaos             Chaos
	dice              *rand.Rand
}

// Calls returns the log of requests, oldest first.
func (s *Server) Calls() []Call { return read(s, func() []Call { return slices.Clone(s.calls) }) }

// Before runs hook ahead of each API call, unlocked: it may block, or change
// the scenario to stage a race.
func (s *Server) Before(hook func(Call)) { s.change(func() { s.hooks = append(s.hooks, hook) }) }

// Observe shows every REST exchange, injected faults aside, and every event.
func (s *Server) Observe(exchange func(Exchange), event func(Event)) {
	s.change(func() {
		s.exchangeObservers, s.eventObservers = append(s.exchangeObservers, exchange), append(s.eventObservers, event)
	})
}

// Inject adds a fault.
func (s *Server) Inject(fault Fault) { s.change(func() { s.faults = append(s.faults, &fault) }) }

// SetChaos starts random faults.
func (s *Server) SetChaos(chaos Chaos) {
	s.change(func() { s.chaos, s.dice = chaos, rand.New(rand.NewPCG(chaos.Seed, 0)) })
}

// Heal removes all faults, random ones too.
func (s *Server) Heal() { s.change(func() { s.faults, s.dice = nil, nil }) }

// injectFault returns the reply that replaces a call, if any.
func (s *Server) injectFault(c *call, entry *Call) *reply {
	r := s.plannedFault(entry)
	if r == nil && s.dice != nil {
		r = s.randomFault(c, entry)
	}
	entry.Injected = r != nil
	return r
}

func (s *Server) plannedFault(entry *Call) *reply {
	for i, f := range s.faults {
		if f.Method != "" && f.Method != entry.Method || !strings.Contains(entry.Path, f.Path) {
			continue
		}
		if f.Times--; f.Times == 0 {
			s.faults = slices.Delete(s.faults, i, i+1)
		}
		if entry.Dropped = f.Drop; f.Drop {
			return nil
		}
		r := refuse(f.Status, cmp.Or(f.Message, http.StatusText(f.Status)))
		for name, values := range f.Header {
			r.with(name, strings.Join(values, ", "))
		}
		return r
	}
	return nil
}

func (s *Server) randomFault(c *call, entry *Call) *reply {
	switch roll := s.dice.Float64(); {
	case roll < s.chaos.BadGateway:
		return (&reply{status: http.StatusBadGateway, raw: []byte("<html>Bad Gateway</html>")}).with("Content-Type",
			"text/html")
	case roll < s.chaos.BadGateway+s.chaos.DropReply:
		entry.Dropped = true
	case roll < s.chaos.BadGateway+s.chaos.DropReply+s.chaos.RateLimit && c.token != nil:
		u := c.token.usage
		u.block, u.blockedUntil = LimitStyle(s.dice.IntN(3)), s.now().Add(time.Second)
		return u.block.refuse(s.now(), u.blockedUntil)
	}
	return nil
}

// GitHub's rate limits, for each installation.
const (
	hourlyCalls     = 5000
	concurrentCalls = 100
	pointsAMinute   = 900 // a read costs 1 and a write 5
	contentAMinute  = 80
	contentAnHour   = 500
)

// A LimitStyle is one of the ways in which GitHub says "slow down".
type LimitStyle int

// The styles.
const (
	RetryAfter403 LimitStyle = iota
	RetryAfter429
	Exhausted // 403 with nothing remaining and a reset time
)

func (style LimitStyle) refuse(now, until time.Time) *reply {
	if style == Exhausted {
		return refuse(http.StatusForbidden, "API rate limit exceeded for installation").withQuota(hourlyCalls,
			hourlyCalls, until)
	}
	status := map[LimitStyle]int{RetryAfter403: http.StatusForbidden, RetryAfter429: http.StatusTooManyRequests}[style]
	seconds := (until.Sub(now) + time.Second - 1) / time.Second
	return refuse(status, "You have exceeded a secondary rate limit.").with("Retry-After", strconv.Itoa(int(seconds)))
}

func (r *reply) withQuota(limit, used int, reset time.Time) *reply {
	return r.with("X-RateLimit-Limit", strconv.Itoa(limit)).with("X-RateLimit-Remaining", strconv.Itoa(limit-used)).
		with("X-RateLimit-Used", strconv.Itoa(used)).with("X-RateLimit-Resource", "core").
		with("X-RateLimit-Reset", strconv.FormatInt(reset.Add(time.Second-1).Unix(), 10))
}

// RateLimit refuses the installation's calls for a while.
func (i *Installation) RateLimit(d time.Duration, style LimitStyle) {
	i.s.change(func() { i.usage.block, i.usage.blockedUntil = style, i.s.now().Add(d) })
}

type usage struct {
	calls, points, contentMinute, contentHour window
	running                                   int
	block                                     LimitStyle
	blockedUntil                              time.Time
}

type window struct {
	used int
	ends time.Time
}

// spend reports whether cost still fits under limit, and counts it if so.
func (w *window) spend(now time.Time, length time.Duration, cost, limit int) bool {
	if !now.Before(w.ends) {
		*w = window{ends: now.Add(length)}
	}
	if w.used+cost > limit {
		return false
	}
	w.used += cost
	return true
}

// admit counts a call against its installation's limits, or refuses it.
func (s *Server) admit(c *call) *reply {
	u, now := c.token.usage, s.now()
	points, content := 5, 0
	switch c.Method {
	case http.MethodGet:
		points = 1
	case http.MethodPost:
		content = 1
	}
	switch {
	case now.Before(u.blockedUntil):
		return u.block.refuse(now, u.blockedUntil)
	case s.opts.NoRateLimits:
		return nil
	case u.running >= concurrentCalls:
		return RetryAfter403.refuse(now, now.Add(time.Minute))
	case !u.calls.spend(now, time.Hour, 1, c.token.hourlyCalls):
		return Exhausted.refuse(now, u.calls.ends)
	case !u.points.spend(now, time.Minute, points, pointsAMinute):
		return RetryAfter429.refuse(now, u.points.ends)
	case !u.contentMinute.spend(now, time.Minute, content, contentAMinute):
		return RetryAfter403.refuse(now, u.contentMinute.ends)
	case !u.contentHour.spend(now, time.Hour, content, contentAnHour):
		return RetryAfter403.refuse(now, u.contentHour.ends)
	}
	u.running++
	c.admitted = true
	return nil
}

// charge reports the quota on an admitted call's reply. A 304 is free.
func (s *Server) charge(c *call, r *reply) *reply {
	if !c.admitted {
		return r
	}
	calls := &c.token.usage.calls
	if r.status == http.StatusNotModified {
		calls.used--
	}
	return r.withQuota(c.token.hourlyCalls, calls.used, calls.ends)
}

func (s *Server) release(c *call) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if c.admitted {
		c.token.usage.running--
	}
}
