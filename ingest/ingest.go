// Package ingest keeps the asset records true to the source, and queues the
// analysis of whatever changed.
package ingest

import (
	"context"
	"sync"
	"time"

	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/ingest/source"
	"github.com/blobworld/blobworld/internal/pace"
)

// batchSize is the most assets that are read or written at once.
const batchSize = 500

// orderPause is how often the store is asked for scans and reindexing that the API ordered.
const orderPause = 500 * time.Millisecond

// Ingest is the role. Any number may run.
type Ingest struct {
	Writer
	Source       source.Source
	Rules        Rules
	ScanInterval time.Duration // 0 to suit the size of the source
}

// Run works until ctx ends.
func (in Ingest) Run(ctx context.Context) error {
	feeder := &feeder{Ingest: in, bell: pace.NewBell()}
	scans := &schedule{Ingest: in, bell: pace.NewBell(), found: feeder.bell}
	listener := &listener{Ingest: in, heard: pace.NewBell()}
	notices := events.Pace{Workers: 2, Batch: 100, Linger: 20 * time.Millisecond}

	var loops sync.WaitGroup
	loops.Go(func() { feeder.run(ctx) })
	loops.Go(func() { listener.report(ctx) })
	loops.Go(func() { in.Bus.Hints().Consume(ctx, notices, listener.takeHints) })
	loops.Go(func() { pace.Every(ctx, orderPause, in.Log, "run a scan that was asked for", scans.runOrdered) })
	loops.Go(func() { pace.Every(ctx, orderPause, in.Log, "reindex", in.reindex) })
	switch src := in.Source.(type) {
	case *source.Folder:
		// Scans start once the folder is watched, so no change falls between the two.
		listener.watch(ctx, src, scans, func() { loops.Go(func() { scans.run(ctx) }) })
	case source.Bucket:
		loops.Go(func() {
			in.Bus.Notifications().Consume(ctx, notices, func(ctx context.Context, batch [][]byte) error {
				return listener.takeNotifications(ctx, src.Name, batch...)
			})
		})
		scans.run(ctx)
	default:
		scans.run(ctx)
	}
	loops.Wait()
	return nil
}
