package githubtest

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	deliveryTimeout = 10 * time.Second
	maxPayload      = 25 << 20
	deliveryMemory  = 3 * 24 * time.Hour
)

// An Event is one webhook. It keeps its GUID however often it is delivered.
type Event struct {
	GUID         string
	Name, Action string
	Body         []byte
	// ByJob is set if a job's token caused the event. It then starts no workflow.
	ByJob bool

	installation, repo int64
}

// A Delivery is one attempt to send an event.
type Delivery struct {
	Event
	ID         int64
	Status     int // 0 when there was no answer
	Redelivery bool
	At         time.Time
	Took       time.Duration
}

type webhooks struct {
	hookURLs       []string
	nextHook       int
	holding        bool
	byJob          bool // the call being served has a job's token
	underWay       int  // events that API calls caused, not yet answered
	outbox, held   []Event
	deliveries     []Delivery
	eventObservers []func(Event)
}

// SendTo names where webhooks go; several URLs take turns, as behind a load
// balancer. A scenario's step returns once its events have been answered.
// Until this is called, events are held.
func (s *Server) SendTo(urls ...string) { s.change(func() { s.hookURLs = urls }) }

// Disconnect closes the idle connections that webhooks were sent on. A server
// that is shutting down would wait for one that was opened and never used.
func (s *Server) Disconnect() { s.client.CloseIdleConnections() }

// Hold keeps new events for [Server.Held] instead of sending them, or stops that.
func (s *Server) Hold(hold bool) { s.change(func() { s.holding = hold }) }

// Held takes the events that were held, to [Server.Deliver] in any order or not at all.
func (s *Server) Held() []Event {
	return read(s, func() []Event {
		held := s.held
		s.held = nil
		return held
	})
}

// Deliveries returns the log of webhooks sent, in the order of their answers.
func (s *Server) Deliveries() []Delivery {
	return read(s, func() []Delivery { return slices.Clone(s.deliveries) })
}

// Flush waits for the answers to the events that API calls have caused.
func (s *Server) Flush(ctx context.Context) error {
	return s.Await(ctx, func() bool { return read(s, func() bool { return s.underWay == 0 }) })
}

// Sign returns the X-Hub-Signature-256 header for a body.
func Sign(secret string, body []byte) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write(body)
	return "sha256=" + hex.EncodeToString(mac.Sum(nil))
}

// Deliver sends an event, and returns the answer's status, or 0 for none.
func (s *Server) Deliver(event Event) int { return s.deliver(event, false) }

func (s *Server) deliver(event Event, redelivery bool) int {
	url := read(s, func() string {
		if len(s.hookURLs) == 0 {
			return ""
		}
		s.nextHook++
		return s.hookURLs[s.nextHook%len(s.hookURLs)]
	})
	began := time.Now()
	status := s.post(url, event)
	took := time.Since(began)
	s.change(func() {
		s.deliveries = append(s.deliveries, Delivery{event, s.nextID(), status, redelivery, s.now(), took})
	})
	return status
}

func (s *Server) post(url string, event Event) int {
	req, err := http.NewRequest(http.MethodPost, url, bytes.NewReader(event.Body))
	if err != nil {
		return 0
	}
	for name, value := range map[string]string{
		"Content-Type": "application/json", "User-Agent": "GitHub-Hookshot/stand-in",
		"X-GitHub-Event": event.Name, "X-GitHub-Delivery": event.GUID, "X-GitHub-Hook-ID": "1",
		"X-GitHub-Hook-Installation-Target-Type": "integration",
		"X-GitHub-Hook-Installation-Target-ID":   strconv.Itoa(AppID),
		"X-Hub-Signature-256":                    Sign(s.WebhookSecret, event.Body),
	} {
		req.Header.Set(name, value)
	}
	resp, err := s.client.Do(req)
	if err != nil {
		return 0
	}
	defer resp.Body.Close()
	_, _ = io.Copy(io.Discard, resp.Body)
	return resp.StatusCode
}

// deliverLater sends the events that an API call caused, without holding it up.
func (s *Server) deliverLater(events ...Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, event := range events {
		s.deliverUnlessClosed(event, false)
	}
}

func (s *Server) deliverUnlessClosed(event Event, redelivery bool) {
	if !s.closed {
		s.underWay++
		s.sending.Go(func() {
			s.deliver(event, redelivery)
			s.change(func() { s.underWay-- })
		})
	}
}

func (s *Server) emit(name, action string, i *Installation, repo int64, payload object) {
	subscribed := len(s.opts.Events) == 0 || slices.Contains(s.opts.Events, name)
	if i == nil || i.removed || name != "installation" && (i.suspended || !subscribed) {
		return
	}
	payload["action"] = action
	id := make([]byte, 16)
	_, _ = rand.Read(id)
	guid := fmt.Sprintf("%x-%x-%x-%x-%x", id[:4], id[4:6], id[6:8], id[8:10], id[10:])
	event := Event{guid, name, action, mustJSON(payload), s.byJob, i.ID, repo}
	for _, observe := range s.eventObservers {
		observe(event)
	}
	switch {
	case len(event.Body) > maxPayload:
	case s.holding || len(s.hookURLs) == 0:
		s.held = append(s.held, event)
	default:
		s.outbox = append(s.outbox, event)
	}
}

func (r *Repo) emit(name, action, sender string, payload object) {
	if r.Installation == nil {
		return
	}
	payload["repository"], payload["sender"] = r.wire(), r.s.wireUser(sender)
	payload["installation"] = object{"id": r.Installation.ID, "node_id": nodeID("I", r.Installation.ID)}
	r.s.emit(name, action, r.Installation, r.ID, payload)
}

func (s *Server) listDeliveries(c *call) *reply {
	cursor, err := strconv.ParseInt(strings.TrimPrefix(c.query("cursor"), "v1_"), 10, 64)
	size := s.pageSize(c)
	var recent []Delivery // one more than a page, if there are more
	for _, d := range slices.Backward(s.deliveries) {
		if err == nil && d.ID >= cursor || s.now().Sub(d.At) >= deliveryMemory {
			continue
		}
		// As documented, the filter misses deliveries that got no answer.
		if c.filter("status", map[bool]string{true: "failure", false: "success"}[d.Status >= 400]) {
			if recent = append(recent, d); len(recent) > size {
				break
			}
		}
	}
	shown := recent[:min(len(recent), size)]
	r := ok(each(shown, Delivery.wire))
	if len(shown) < len(recent) {
		r.with("Link", s.link(c, "next", "cursor", fmt.Sprint("v1_", shown[len(shown)-1].ID)))
	}
	return r
}

func (s *Server) redeliver(c *call) *reply {
	for _, d := range s.deliveries {
		if d.ID == c.id("delivery_id") && s.now().Sub(d.At) < deliveryMemory {
			s.deliverUnlessClosed(d.Event, true)
			return &reply{status: http.StatusAccepted, body: object{}}
		}
	}
	return notFound()
}

func (d Delivery) wire() object {
	status := "OK"
	switch {
	case d.Status == 0:
		status = "failed to connect to host"
	case d.Status >= 300:
		status = fmt.Sprint("Invalid HTTP Response: ", d.Status)
	}
	return object{
		"id": d.ID, "guid": d.GUID, "delivered_at": stamp(d.At), "redelivery": d.Redelivery,
		"duration": d.Took.Seconds(),
		"status":   status, "status_code": d.Status, "event": d.Name, "action": d.Action,
		"installation_id": d.installation, "repository_id": orNull(d.repo),
	}
}
