// Package indexer writes the segmenters' results into the store, and removes
// the files that the store has let go of.
package indexer

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"golang.org/x/sync/errgroup"

	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/files"
	"github.com/blobworld/blobworld/internal/pace"
	"github.com/blobworld/blobworld/internal/store"
)

const (
	// A commit costs the same few disk flushes whatever it holds, so results wait a moment for company.
	batchSize = 256
	linger    = 200 * time.Millisecond

	trashPause   = 2 * time.Second
	scratchLife  = 5 * events.QuestionTimeout
	removeAtOnce = 8
)

// Indexer is the role. Any number may run.
type Indexer struct {
	Bus     *events.Bus
	Store   *store.Store
	Files   files.Files
	Metrics prometheus.Registerer // nil for none
	Log     *slog.Logger
}

// Run works until ctx ends.
func (x Indexer) Run(ctx context.Context) error {
	var loops sync.WaitGroup
	loops.Go(func() { pace.Every(ctx, trashPause, x.Log, "empty the trash", x.emptyTrash) })
	loops.Go(func() { pace.Every(ctx, scratchLife, x.Log, "sweep scratch files", x.sweepScratch) })
	x.Bus.Results().Consume(ctx, events.Pace{Workers: 1, Batch: batchSize, Linger: linger}, x.writer())
	loops.Wait()
	return nil
}

func (x Indexer) writer() func(context.Context, []asset.Result) error {
	waited := promauto.With(x.Metrics).NewHistogramVec(prometheus.HistogramOpts{
		Name: "blobworld_result_delay_seconds", Help: "Time from a change of content to its result, by the result's state.",
		Buckets: prometheus.ExponentialBuckets(2, 3, 10),
	}, []string{"state"})
	return func(ctx context.Context, results []asset.Result) error {
		written, err := x.Store.Settle(ctx, results...)
		if err != nil {
			return err
		}
		x.Log.Debug("wrote results", "written", len(written), "outdated", len(results)-len(written))
		for _, r := range written {
			if r.State == asset.Failed {
				x.Log.Warn("cannot read a photo", "asset", r.Job.ID, "reason", r.Reason)
			}
			waited.WithLabelValues(string(r.State)).Observe(time.Since(time.Unix(r.Job.Asked, 0)).Seconds())
		}
		return nil
	}
}

func (x Indexer) emptyTrash(ctx context.Context) error {
	for {
		names, err := x.Store.Trash(ctx, batchSize)
		if err != nil || len(names) == 0 {
			return err
		}
		if err := x.remove(ctx, names); err != nil {
			return err
		}
		if err := x.Store.ForgetTrash(ctx, names); err != nil {
			return err
		}
	}
}

func (x Indexer) sweepScratch(ctx context.Context) error {
	names, err := x.Files.Older(ctx, files.Scratch, time.Now().Add(-scratchLife))
	if err != nil {
		return err
	}
	for _, name := range names {
		if upload, ok := files.UploadOf(name); ok {
			if err := x.sweepUpload(ctx, name, upload); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	return x.remove(ctx, names)
}

// sweepUpload removes an upload whose write never reached the store.
func (x Indexer) sweepUpload(ctx context.Context, receipt, upload string) error {
	id, err := files.Read(ctx, x.Files, receipt)
	if err != nil {
		return err
	}
	found, err := x.Store.Assets(ctx, []string{string(id)})
	if err != nil || found[string(id)].Content.Key == upload {
		return err
	}
	return x.Files.Remove(ctx, upload)
}

func (x Indexer) remove(ctx context.Context, names []string) error {
	var group errgroup.Group
	group.SetLimit(removeAtOnce)
	for _, name := range names {
		group.Go(func() error { return x.Files.Remove(ctx, name) })
	}
	return group.Wait()
}
