package server

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/webhook"
)

const (
	deliveryMemory = 3 * 24 * time.Hour // how far back GitHub's log goes
	// overlap covers deliveries that reach GitHub's log late, and clocks that differ.
	overlap       = 5 * time.Minute
	maxRedelivery = time.Hour // the longest wait between two requests for one event
)

// A redeliverer has GitHub send failed deliveries again, which it never does
// unasked. Its state is only a cache: the first round reads GitHub's whole
// log. Replicas each run one, since an event that comes twice is harmless.
type redeliverer struct {
	app      *github.App
	log      *slog.Logger
	metrics  *metrics
	interval time.Duration
	backoff  time.Duration

	readTo   time.Time
	pending  map[string]*failedDelivery // by GUID
	failures int                        // rounds in a row
}

// A failedDelivery is an event that has never been acknowledged.
type failedDelivery struct {
	github.Delivery
	asked int
	due   time.Time
}

// round returns how long to wait for the next one.
func (r *redeliverer) round(ctx context.Context) time.Duration {
	err := r.read(ctx)
	if err == nil {
		err = r.ask(ctx)
	}
	if err == nil {
		r.failures = 0
		wait := r.interval
		for _, d := range r.pending {
			wait = min(wait, max(time.Until(d.due), r.backoff))
		}
		return wait
	}
	if r.failures++; r.failures == 1 && ctx.Err() == nil {
		r.log.Warn("failed deliveries cannot be sent again for now", "error", err)
	}
	if until, limited := github.RetryAt(err); limited {
		return max(time.Until(until), r.backoff)
	}
	if errors.Is(err, github.ErrUnavailable) {
		return min(r.after(r.failures), r.interval)
	}
	return r.interval
}

func (r *redeliverer) after(tries int) time.Duration {
	return min(r.backoff<<min(tries-1, 20), maxRedelivery)
}

func (r *redeliverer) read(ctx context.Context) error {
	now := time.Now()
	since := cmp.Or(r.readTo, now.Add(-deliveryMemory))
	deliveries, err := r.app.Deliveries(ctx, since.Add(-overlap))
	if err != nil {
		return err
	}
	if n := len(deliveries); n >= github.MaxDeliveries && deliveries[n-1].At.After(since) {
		r.log.Warn("GitHub's delivery log is past the limit, so older failed deliveries are not sent again",
			"limit", github.MaxDeliveries, "before", deliveries[n-1].At)
	}
	if r.readTo = now; r.pending == nil {
		r.pending = map[string]*failedDelivery{}
	}
	settled := map[string]bool{}
	for _, d := range deliveries {
		// The same body would be refused again.
		refusedForGood := d.Status == http.StatusBadRequest || d.Status == http.StatusRequestEntityTooLarge
		if !d.Failed() || refusedForGood || d.Action != "" && !webhook.Takes(d.Event, d.Action) {
			settled[d.GUID] = true
		} else if r.pending[d.GUID] == nil {
			r.pending[d.GUID] = &failedDelivery{Delivery: d}
		}
	}
	maps.DeleteFunc(r.pending, func(guid string, d *failedDelivery) bool {
		return settled[guid] || now.Sub(d.At) > deliveryMemory
	})
	return nil
}

func (r *redeliverer) ask(ctx context.Context) error {
	byID := func(a, b *failedDelivery) int { return cmp.Compare(a.ID, b.ID) }
	for _, d := range slices.SortedFunc(maps.Values(r.pending), byID) {
		if time.Now().Before(d.due) {
			continue
		}
		d.asked++
		d.due = time.Now().Add(r.after(d.asked))
		err := r.app.Redeliver(ctx, d.ID)
		switch {
		case errors.Is(err, github.ErrNotFound), errors.Is(err, github.ErrRejected):
			r.log.Warn("GitHub will not send a delivery again", "delivery", d.GUID, "error", err)
			d.due = time.Now().Add(maxRedelivery)
		case err != nil:
			return err
		default:
			r.metrics.redeliveries.Inc()
			r.log.Info("asked for a delivery again", "delivery", d.GUID, "event", d.Event, "status", d.Status)
		}
	}
	return nil
}
