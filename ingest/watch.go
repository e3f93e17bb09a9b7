package ingest

import (
	"context"
	"errors"
	"io/fs"

	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/ingest/source"
	"github.com/blobworld/blobworld/internal/asset"
)

// watch follows a folder until ctx ends, and leaves to scans what it cannot do.
func (in Ingest) watch(ctx context.Context, folder *source.Folder, scans *schedule, started func()) {
	folder.Watch(ctx, source.Watcher{
		Started: started,
		Changed: func(keys []string) {
			if err := in.reconcileTrees(ctx, keys); err != nil && ctx.Err() == nil {
				in.Log.Warn("left a change to the next scan", "error", err)
				scans.bell.Ring()
			}
		},
		Missed: func(err error, lasting bool) {
			switch {
			case errors.Is(err, fs.ErrPermission): // a scan could not read it either, and says so
			case !lasting:
				scans.bell.Ring()
			case !scans.deaf.Swap(true):
				in.Log.Warn("cannot watch the whole folder, so scanning it often", "error", err)
				scans.bell.Ring()
			}
		},
	})
}

// reconcileTrees also covers the assets below each key, since a folder that is
// moved away raises one event.
func (in Ingest) reconcileTrees(ctx context.Context, keys []string) error {
	for _, key := range keys {
		err := in.eachPage(ctx, key+"/", func(assets []asset.Asset) error {
			for _, a := range assets {
				keys = append(keys, a.ID)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return in.reconcile(ctx, keys, events.Live)
}
