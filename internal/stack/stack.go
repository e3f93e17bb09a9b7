// Package stack connects to the services, or embeds them, and runs the roles.
package stack

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/blobworld/blobworld/announce"
	"github.com/blobworld/blobworld/indexer"
	"github.com/blobworld/blobworld/ingest"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/health"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi"
	"github.com/blobworld/blobworld/queryapi/client"
	"github.com/blobworld/blobworld/segmenter"
)

// Stack is one process's running roles.
type Stack struct {
	Services
	// Client calls this process's API, if it serves one.
	Client client.Client

	rules   ingest.Rules
	webhook *announce.Webhook
	stop    context.CancelFunc
	wait    func() error
}

// Start runs a role, or All, until ctx ends or Close is called. For a library of
// one's own, Config{Folder: ..., Data: ...} is enough; Client.WaitUntilIdle then
// returns when it is indexed.
func Start(ctx context.Context, config Config, role Role) (*Stack, error) {
	if err := config.check(role); err != nil {
		return nil, err
	}
	rules, err := config.Rules.Compile()
	if err != nil {
		return nil, err
	}
	if config.CORSOrigins, err = queryapi.ParseOrigins(config.CORSOrigins); err != nil {
		return nil, err
	}
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	s := &Stack{rules: rules}
	if config.WebhookURL != "" {
		if s.webhook, err = announce.NewWebhook(config.WebhookURL, config.WebhookSecrets); err != nil {
			return nil, err
		}
	}
	err = s.open(ctx, config, role)
	if err == nil && role.has(Ingest, QueryAPI) {
		err = checkMode(ctx, s.Store, config.Rules.Push)
	}
	if err != nil {
		return nil, errors.Join(err, s.close())
	}
	if role.has(Ingest) {
		// So the status never says idle before this process's first scan. With a full disk, searches still work.
		if err := s.Store.ReportScan(ctx, store.Scan{Started: time.Now()}); err != nil {
			config.Log.Warn("cannot write to the store", "error", err)
		}
	}
	ctx, s.stop = context.WithCancel(ctx)
	roles := s.run(ctx, config, role)
	s.wait = sync.OnceValue(func() error { return errors.Join(roles.Wait(), s.close()) })
	return s, nil
}

func (s *Stack) run(ctx context.Context, c Config, role Role) *errgroup.Group {
	group, ctx := errgroup.WithContext(ctx)
	metrics := health.NewRegistry(c.Version, string(role))
	metrics.MustRegister(s.Bus.Metrics())
	if s.probes != nil {
		group.Go(func() error { return s.serveProbes(ctx, metrics) })
	}
	if role.has(Ingest) {
		group.Go(func() error {
			return s.ingest(c).Run(ctx)
		})
	}
	decoding := make(chan struct{})
	if role.has(Segmenter) {
		group.Go(func() error {
			return segmenter.Segmenter{
				Bus: s.Bus, Source: s.Source, Files: s.Files, Workers: c.Workers, MaxMemory: int64(c.WorkerMemory) << 20, Log: c.Log,
				Listening: decoding,
			}.Run(ctx)
		})
	}
	if role.has(Indexer) {
		group.Go(func() error {
			return indexer.Indexer{Bus: s.Bus, Store: s.Store, Files: s.Files, Metrics: metrics, Log: c.Log}.Run(ctx)
		})
		for _, announcer := range s.announcers(c) {
			group.Go(func() error {
				announcer.Run(ctx)
				return nil
			})
		}
	}
	if role.has(QueryAPI) {
		s.Client = client.Client{URL: localURL(s.listener.Addr().(*net.TCPAddr)), APIKey: c.APIKey}
		group.Go(func() error {
			if role == All { // or the first requests with a photo would find no segmenter
				select {
				case <-decoding:
				case <-ctx.Done():
				}
			}
			return queryapi.Server{
				Bus: s.Bus, Store: s.Store, Files: s.Files, Push: c.Rules.Push, Bucket: c.Bucket,
				APIKey: c.APIKey, CORSOrigins: c.CORSOrigins, Version: c.Version, Metrics: metrics, Log: c.Log,
			}.Run(ctx, s.listener)
		})
	}
	return group
}

func (s *Stack) ingest(c Config) ingest.Ingest {
	return ingest.Ingest{Writer: ingest.Writer{Bus: s.Bus, Store: s.Store, Log: c.Log}, Source: s.Source, Rules: s.rules, ScanInterval: c.ScanInterval}
}

func (s *Stack) announcers(c Config) (all []announce.Announcer) {
	if s.webhook != nil {
		all = append(all, announce.Announcer{Name: "webhook", Store: s.Store, Send: s.webhook.Send, Log: c.Log})
	}
	if c.NATS.URL != "" { // nobody can listen to an embedded one
		all = append(all, announce.Announcer{Name: "nats", Store: s.Store, Send: s.Bus.Announce, Log: c.Log})
	}
	return all
}

// checkMode refuses to watch a source that has been pushed to, and the reverse.
func checkMode(ctx context.Context, s *store.Store, push bool) error {
	head, err := s.Head(ctx)
	switch {
	case push && head.Origins[asset.Watched] > 0:
		return store.ErrWatched
	case !push && head.Origins[asset.Pushed] > 0:
		return store.ErrPushed
	}
	return err
}

// Wait returns when the roles have stopped, with the error of any that failed.
func (s *Stack) Wait() error { return s.wait() }

// Close stops the roles and waits for them.
func (s *Stack) Close() error {
	s.stop()
	return s.wait()
}

func localURL(address *net.TCPAddr) string {
	if address.IP.IsUnspecified() {
		return "http://127.0.0.1:" + strconv.Itoa(address.Port)
	}
	return "http://" + address.String()
}
