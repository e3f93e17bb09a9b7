package ingest

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"time"

	"github.com/blobworld/blobworld/ingest/source"
	"github.com/blobworld/blobworld/internal/store"
)

// watch follows a folder until ctx ends, and leaves to scans what it cannot do.
func (l *listener) watch(ctx context.Context, folder *source.Folder, scans *schedule, started func()) {
	folder.Watch(ctx, source.Watcher{
		Started: started,
		Changed: func(keys []string, written map[string]time.Time) {
			l.heard.Ring()
			if err := errors.Join(l.reconcileTrees(ctx, keys), l.redoRewritten(ctx, written)); err != nil && ctx.Err() == nil {
				l.Log.Warn("left a change to the next scan", "error", err)
				scans.bell.Ring()
			}
		},
		Missed: func(err error, lasting bool) {
			switch {
			case errors.Is(err, fs.ErrPermission): // a scan could not read it either, and says so
			case !lasting:
				scans.bell.Ring()
			case !scans.deaf.Swap(true):
				l.Log.Warn("cannot watch the whole folder, so scanning it often", "error", err)
				scans.bell.Ring()
			}
		},
	})
}

// reconcileTrees also covers the assets below each key, since a folder that is
// moved away raises one event.
func (in Ingest) reconcileTrees(ctx context.Context, keys []string) error {
	for _, key := range keys {
		below, err := in.Store.KeysBelow(ctx, key+"/")
		if err != nil {
			return err
		}
		keys = append(keys, below...)
	}
	return in.reconcile(ctx, keys, byEvent)
}

// redoRewritten queues the assets whose records are older than the last write
// to their files, though the fingerprints agree.
func (in Ingest) redoRewritten(ctx context.Context, written map[string]time.Time) error {
	for keys := range slices.Chunk(slices.Collect(maps.Keys(written)), batchSize) {
		assets, err := in.Store.WithKeys(ctx, keys)
		if err != nil {
			return err
		}
		var wants []store.Want
		for _, a := range assets {
			if !a.Changed.After(written[a.Content.Key]) {
				wants = append(wants, store.Want{ID: a.ID, Generation: a.Generation, Again: true, Live: true})
			}
		}
		if _, err := in.Apply(ctx, wants...); err != nil {
			return err
		}
	}
	return nil
}
