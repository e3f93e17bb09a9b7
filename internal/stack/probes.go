package stack

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/blobworld/blobworld/internal/health"
)

// serveProbes is for a role without the API. It tells nothing of the library.
func (s *Services) serveProbes(ctx context.Context, metrics prometheus.Gatherer) error {
	routes := http.NewServeMux()
	routes.Handle("GET /healthz", health.Alive())
	routes.Handle("GET /readyz", health.Ready(s.ready))
	routes.Handle("GET /metrics", health.Metrics(metrics))
	server := &http.Server{Handler: routes, ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(s.probes); !errors.Is(err, http.ErrServerClosed) {
		return fmt.Errorf("serve the probes: %w", err)
	}
	return nil
}

func (s *Services) ready(ctx context.Context) error {
	if !s.Bus.Connected() {
		return errors.New("NATS is out of reach")
	}
	if s.Store != nil {
		if _, err := s.Store.Head(ctx); err != nil {
			return errors.New("the store is out of reach")
		}
	}
	return nil
}
