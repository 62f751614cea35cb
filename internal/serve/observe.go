package serve

import (
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

type metrics struct {
	registry  *prometheus.Registry
	requests  *prometheus.CounterVec
	durations *prometheus.HistogramVec
}

func newMetrics(models *registry) *metrics {
	m := &metrics{
		registry: prometheus.NewRegistry(),
		requests: prometheus.NewCounterVec(prometheus.CounterOpts{Name: "niyet_requests_total", Help: "Requests, by route and status."}, []string{"route", "status"}),
		durations: prometheus.NewHistogramVec(prometheus.HistogramOpts{
			Name: "niyet_request_duration_seconds", Help: "The time to answer, by route.", Buckets: prometheus.ExponentialBuckets(25e-6, 4, 10),
		}, []string{"route"}),
	}
	m.registry.MustRegister(m.requests, m.durations, modelCollector{models}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

func (m *metrics) handler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{})
}

// observer looks up a route's usual series once.
func (m *metrics) observer(route string) func(status int, took time.Duration) {
	succeeded, durations := m.requests.WithLabelValues(route, "200"), m.durations.WithLabelValues(route)
	return func(status int, took time.Duration) {
		if durations.Observe(took.Seconds()); status == http.StatusOK {
			succeeded.Inc()
		} else {
			m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
		}
	}
}

// modelCollector reports the models that are loaded now, so that swaps leave no series behind.
type modelCollector struct{ *registry }

func (modelCollector) Describe(chan<- *prometheus.Desc) {}

func (c modelCollector) Collect(metrics chan<- prometheus.Metric) {
	counter := func(name, help string) *prometheus.Desc {
		return prometheus.NewDesc(name, help, []string{"model", "id"}, nil)
	}
	texts, fallbacks := counter("niyet_texts_total", "Texts that a model has read."), counter("niyet_fallbacks_total", "Texts that got nlu_fallback.")
	for _, m := range c.list() {
		metrics <- prometheus.MustNewConstMetric(texts, prometheus.CounterValue, float64(m.texts.Load()), m.name, m.id)
		metrics <- prometheus.MustNewConstMetric(fallbacks, prometheus.CounterValue, float64(m.fallbacks.Load()), m.name, m.id)
	}
}

// logRequest leaves out the path, the query and an error's message: they may hold a user's text, or the token.
func (s *Server) logRequest(r *http.Request, route string, status int, reason string, took time.Duration) {
	level := slog.LevelDebug
	if status >= http.StatusBadRequest {
		level = slog.LevelWarn
	}
	if log := s.config.Log; log.Enabled(r.Context(), level) {
		attributes := []slog.Attr{slog.String("route", route), slog.Int("status", status), slog.Float64("seconds", took.Seconds()), slog.String("client", r.RemoteAddr)}
		if reason != "" {
			attributes = append(attributes, slog.String("reason", reason))
		}
		log.LogAttrs(r.Context(), level, "request", attributes...)
	}
}
