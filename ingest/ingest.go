// Package ingest keeps the asset records true to the source, and queues the
// analysis of whatever changed.
package ingest

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/ingest/source"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/pace"
	"github.com/blobworld/blobworld/internal/store"
)

// batchSize is the most assets that are read or written at once.
const batchSize = 500

// Ingest is the role. Any number may run.
type Ingest struct {
	Bus          *events.Bus
	Store        *store.Store
	Source       source.Source
	ScanInterval time.Duration // 0 to suit the size of the source
	Log          *slog.Logger
}

// Run works until ctx ends.
func (in Ingest) Run(ctx context.Context) error {
	feeder := &feeder{Ingest: in, bell: pace.NewBell()}
	scans := &schedule{Ingest: in, bell: pace.NewBell(), found: feeder.bell}
	notices := events.Pace{Workers: 2, Batch: 100, Linger: 20 * time.Millisecond}

	var loops sync.WaitGroup
	loops.Go(func() { feeder.run(ctx) })
	loops.Go(func() { in.Bus.Hints().Consume(ctx, notices, in.takeHints) })
	switch src := in.Source.(type) {
	case *source.Folder:
		// Scans start once the folder is watched, so no change falls between the two.
		in.watch(ctx, src, scans, func() { loops.Go(func() { scans.run(ctx) }) })
	case source.Bucket:
		loops.Go(func() {
			in.Bus.Notifications().Consume(ctx, notices, func(ctx context.Context, batch [][]byte) error {
				return in.Notified(ctx, src.Name, batch...)
			})
		})
		scans.run(ctx)
	default:
		scans.run(ctx)
	}
	loops.Wait()
	return nil
}

// Apply is the one way that assets are added, changed and removed. When it
// returns, the changes are durable.
func (in Ingest) Apply(ctx context.Context, wants ...store.Want) ([]store.Outcome, error) {
	outcomes, err := in.Store.Want(ctx, wants...)
	var live []asset.Asset
	for _, outcome := range outcomes {
		if outcome.Effect == store.Queued && outcome.Asset.Live {
			live = append(live, outcome.Asset)
		}
	}
	// The rest, and these if NATS is down, are the feeder's.
	if err := in.Bus.PublishJobs(ctx, live); err != nil && ctx.Err() == nil {
		in.Log.Warn("will queue these assets later", "assets", len(live), "error", err)
	}
	return outcomes, err
}

func (in Ingest) takeHints(ctx context.Context, hints []events.Hint) error {
	keys := make([]string, len(hints))
	for i, hint := range hints {
		keys[i] = hint.Key
	}
	return in.reconcile(ctx, keys, events.Live)
}
