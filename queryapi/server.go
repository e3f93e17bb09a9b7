// Package queryapi serves the REST API. The packages below it hold the query
// language, the ranking index and the Go client.
package queryapi

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"golang.org/x/sync/errgroup"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/internal/files"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi/access"
	"github.com/blobworld/blobworld/queryapi/concept"
	"github.com/blobworld/blobworld/queryapi/follow"
)

// MinKeyLength keeps an API key from being guessed.
const MinKeyLength = 16

// shutdownGrace is how long requests in progress may take to finish.
const shutdownGrace = 5 * time.Second

// Server is the role. Any number may run, each with its own copy of the index.
type Server struct {
	Bus    *events.Bus
	Store  *store.Store
	Files  files.Files
	APIKey string // empty only on loopback
	// CORSOrigins are the sites that may call the API, from ParseOrigins.
	CORSOrigins []string
	Push        bool   // assets are named through the API, and the source is not watched
	Bucket      string // whose notifications are taken
	Version     string
	Metrics     *prometheus.Registry // of this process
	Log         *slog.Logger
}

// service is a running Server.
type service struct {
	Server
	authority *access.Authority
	rules     map[string]rule // by method and route
	gates     gates
	follower  *follow.Follower
	concepts  *concept.Shelf
	desk      events.Desk
	analyses  *memo[*blob.Document]   // of photos that were sent, by their hash
	pictures  *memo[[]events.Picture] // stages and previews, by task and job
}

// Listen opens an address for Run. Without a key it must be a loopback one.
func Listen(ctx context.Context, address, apiKey string) (net.Listener, error) {
	if apiKey != "" && len(apiKey) < MinKeyLength {
		return nil, fmt.Errorf("the API key must have at least %d characters", MinKeyLength)
	}
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return nil, fmt.Errorf("the address to listen on should look like 127.0.0.1:8080: %w", err)
	}
	if apiKey == "" && !isLoopback(host) {
		return nil, fmt.Errorf("listening on %s would show the photos to other machines: set --api-key, or listen on 127.0.0.1", address)
	}
	return new(net.ListenConfig).Listen(ctx, "tcp", address)
}

// Run serves on a listener from Listen until ctx ends.
func (s Server) Run(ctx context.Context, listener net.Listener) error {
	running := &service{
		concepts: concept.NewShelf(s.Store),
		Server:   s, follower: follow.New(s.Store, s.Log), desk: events.Desk{Bus: s.Bus, Files: s.Files},
		authority: access.New(s.Store, s.APIKey), rules: map[string]rule{}, gates: newGates(),
		analyses: newMemo[*blob.Document](64), pictures: newMemo[[]events.Picture](16),
	}
	server := &http.Server{
		Handler: running.router(), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
		WriteTimeout: uploadTimeout + events.QuestionTimeout + time.Minute,
		ErrorLog:     slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn),
	}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		running.follower.Run(ctx)
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
		defer cancel()
		if server.Shutdown(grace) != nil {
			return server.Close()
		}
		return nil
	})
	group.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return fmt.Errorf("serve the API: %w", err)
		}
		return nil
	})
	return group.Wait()
}
