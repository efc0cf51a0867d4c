package server

import (
	"context"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/planward/planward/internal/github"
	"github.com/planward/planward/internal/store"
	"github.com/planward/planward/internal/webhook"
)

// metrics are public names. Every label comes from a fixed set, or is an
// installation's id: none is text from a request, a repository or a plan.
type metrics struct {
	registry     *prometheus.Registry
	health       *health
	deliveries   *prometheus.CounterVec
	deliveryTime prometheus.Histogram
	redeliveries prometheus.Counter
	reviews      *prometheus.CounterVec
	reviewTime   prometheus.Histogram
	calls        *prometheus.CounterVec
	callTime     prometheus.Histogram
	remaining    *prometheus.GaugeVec
}

func newMetrics(st *store.Store, h *health, version string) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(),
		collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), queueCollector{st, h})
	with := promauto.With(registry)
	counters := func(name, help string, labels ...string) *prometheus.CounterVec {
		return with.NewCounterVec(prometheus.CounterOpts{Name: name, Help: help}, labels)
	}
	gauges := func(name, help, label string) *prometheus.GaugeVec {
		return with.NewGaugeVec(prometheus.GaugeOpts{Name: name, Help: help}, []string{label})
	}
	seconds := func(name, help string, buckets ...float64) prometheus.Histogram {
		return with.NewHistogram(prometheus.HistogramOpts{Name: name, Help: help, Buckets: buckets})
	}
	gauges("planward_build_info", "Always 1, with the server's version.", "version").WithLabelValues(version).Set(1)
	m := &metrics{
		registry: registry, health: h,
		deliveries: counters("planward_webhook_deliveries_total", "Webhooks received.", "event", "result"),
		deliveryTime: seconds("planward_webhook_duration_seconds", "Time to answer a webhook.", .005, .01, .025, .05,
			.1, .25, 1, 5),
		redeliveries: counters("planward_redeliveries_total",
			"Failed deliveries that GitHub was asked to send again.").WithLabelValues(),
		reviews: counters("planward_reviews_total",
			"Reviews of a pull request, commit or merge group, by how they ended.", "result"),
		reviewTime: seconds("planward_review_duration_seconds", "Time of one review.", .1, .25, .5, 1, 2.5, 5, 10, 30,
			60, 120, 300),
		calls: counters("planward_github_requests_total", "Requests to GitHub. Status 0 means no reply.",
			"operation", "status"),
		callTime: seconds("planward_github_request_duration_seconds", "Time until GitHub's reply begins.", .05, .1,
			.25, .5, 1, 2.5, 5, 10),
		remaining: gauges("planward_github_rate_limit_remaining", "Requests left this hour, as GitHub last said.",
			"installation"),
	}
	// A series that starts at 1 shows no increase, so an alert would miss its first event.
	for _, r := range results {
		m.reviews.WithLabelValues(string(r))
	}
	return m
}

func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4})
}

func (m *metrics) observeDelivery(event string, result webhook.Result, took time.Duration) {
	m.deliveries.WithLabelValues(event, string(result)).Inc()
	m.deliveryTime.Observe(took.Seconds())
	if result == webhook.Unavailable {
		m.health.forgetProbe()
	}
}

func (m *metrics) observeCall(call github.Call) {
	m.calls.WithLabelValues(call.Op, strconv.Itoa(call.Status)).Inc()
	m.callTime.Observe(call.Duration.Seconds())
	if call.Remaining >= 0 && call.Installation != 0 {
		m.remaining.WithLabelValues(strconv.FormatInt(call.Installation, 10)).Set(float64(call.Remaining))
	}
}

// queueCollector reads the database at each scrape. When it cannot, the
// queue's series are absent, not zero.
type queueCollector struct {
	store  *store.Store
	health *health
}

var (
	databaseUp = prometheus.NewDesc("planward_database_up", "1 if the database takes writes.", nil, nil)
	queueDepth = prometheus.NewDesc("planward_queue_depth", "Subjects with unanswered events, across all replicas.",
		nil, nil)
	queueOldest = prometheus.NewDesc("planward_queue_oldest_seconds", "The longest wait among them.", nil, nil)
)

func (queueCollector) Describe(out chan<- *prometheus.Desc) {
	out <- databaseUp
	out <- queueDepth
	out <- queueOldest
}

func (c queueCollector) Collect(out chan<- prometheus.Metric) {
	up := 0.0
	if c.health.databaseUp() {
		up = 1
	}
	out <- prometheus.MustNewConstMetric(databaseUp, prometheus.GaugeValue, up)
	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	if backlog, err := c.store.Backlog(ctx); err == nil {
		out <- prometheus.MustNewConstMetric(queueDepth, prometheus.GaugeValue, float64(backlog.Depth))
		out <- prometheus.MustNewConstMetric(queueOldest, prometheus.GaugeValue, backlog.Oldest.Seconds())
	}
}
