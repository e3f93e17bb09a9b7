package queryapi

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/health"
	"github.com/blobworld/blobworld/queryapi/access"
	"github.com/blobworld/blobworld/queryapi/follow"
)

func (s *service) healthRoutes(e *echo.Echo) {
	s.mount(e, access.Public, "/healthz", health.Alive())
	s.mount(e, access.Public, "/readyz", health.Ready(s.ready))

	library := prometheus.NewRegistry()
	library.MustRegister(libraryCollector{s})
	metrics := health.Metrics(s.Metrics, library)
	s.rules["GET /metrics"] = rule{need: access.Read}
	e.GET("/metrics", func(c echo.Context) error {
		if err := needWholeLibrary(c.Request().Context()); err != nil {
			return echo.NewHTTPError(http.StatusForbidden, err.Error())
		}
		return echo.WrapHandler(metrics)(c)
	})
}

// ready asks only for what a search needs, so replicas stay in service while NATS or S3 is down.
func (s *service) ready(ctx context.Context) error {
	_, _, err := s.current(ctx)
	if err != nil && !errors.Is(err, follow.ErrBehind) {
		return errors.New("the store is out of reach")
	}
	return err
}

// timeRequests labels by route, not by path, so callers cannot add series.
func (s *service) timeRequests() echo.MiddlewareFunc {
	seconds := promauto.With(s.Metrics).NewHistogramVec(prometheus.HistogramOpts{
		Name: "blobworld_request_seconds", Help: "Time to answer an HTTP request.", Buckets: prometheus.ExponentialBuckets(0.001, 2.5, 12),
	}, []string{"route", "status"})
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			start, route := time.Now(), routeOf(c)
			if err := next(c); err != nil {
				c.Error(err)
			}
			if _, known := s.rules[route]; !known {
				route = "other"
			}
			seconds.WithLabelValues(route, strconv.Itoa(c.Response().Status)).Observe(time.Since(start).Seconds())
			return nil
		}
	}
}

// libraryCollector reads the store at each scrape, so every replica reports the same.
type libraryCollector struct{ *service }

// Describe names nothing, since which metrics there are depends on what answers.
func (libraryCollector) Describe(chan<- *prometheus.Desc) {}

func (c libraryCollector) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), storeTimeout)
	defer cancel()
	g := gauges(out)
	err := cmp.Or(c.collectAssets(ctx, g), c.collectSource(ctx, g), c.collectDeliveries(ctx, g))
	for service, up := range map[string]bool{"store": err == nil, "nats": c.Bus.Connected()} {
		g.set("service_up", "1 while this process can reach the service.", oneIf(up), "service", service)
	}
}

func (c libraryCollector) collectAssets(ctx context.Context, g gauges) error {
	head, err := c.Store.Head(ctx)
	if err != nil {
		return err
	}
	for _, state := range []asset.State{asset.Pending, asset.Indexed, asset.Failed, asset.Skipped} {
		g.set("assets", "Assets in each state.", float64(head.Counts[state]), "state", string(state))
	}
	g.set("index_lag_changes", "Changes in the store that this replica's index lacks.", float64(max(0, head.Seq-c.follower.Seq())))

	// A change of labels moves a pending asset back in the log, so the first need not be the oldest.
	pending, err := c.Store.Pending(ctx, 0, 100)
	if err != nil {
		return err
	}
	var oldest time.Duration
	for _, a := range pending {
		oldest = max(oldest, time.Since(time.Unix(a.Asked, 0)))
	}
	g.set("oldest_pending_seconds", "How long the oldest pending asset has waited; 0 if none does.", oldest.Seconds())
	return nil
}

func (c libraryCollector) collectSource(ctx context.Context, g gauges) error {
	status, err := c.workInHand(ctx)
	if err != nil {
		return err
	}
	g.time("last_event_timestamp_seconds", "When the source last reported a change.", status.LastEvent)
	if scan := status.Scan; scan != nil {
		g.time("last_scan_timestamp_seconds", "When the latest scan started.", scan.Started)
		g.set("scan_incomplete", "1 if the latest scan met a problem.", oneIf(scan.Problem != ""))
		g.set("held_removals", "Removals that the brake holds back.", float64(scan.Held))
	}
	return nil
}

func (c libraryCollector) collectDeliveries(ctx context.Context, g gauges) error {
	deliveries, err := c.Store.Deliveries().List(ctx, "")
	for _, d := range deliveries {
		g.set("announcement_retries", "Announcements that were refused, and will be sent again.", float64(len(d.Value.Retries)), "receiver", d.Name)
	}
	return err
}

type gauges chan<- prometheus.Metric

// set takes no label, or one as its name and value.
func (g gauges) set(name, help string, value float64, label ...string) {
	half := len(label) / 2
	g <- prometheus.MustNewConstMetric(prometheus.NewDesc("blobworld_"+name, help, label[:half], nil), prometheus.GaugeValue, value, label[half:]...)
}

func (g gauges) time(name, help string, at time.Time) {
	if !at.IsZero() {
		g.set(name, help, float64(at.UnixMilli())/1000)
	}
}

func oneIf(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}
