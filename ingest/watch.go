package ingest

import (
	"context"
	"errors"
	"io/fs"

	"github.com/blobworld/blobworld/ingest/source"
)

// watch follows a folder until ctx ends, and leaves to scans what it cannot do.
func (l *listener) watch(ctx context.Context, folder *source.Folder, scans *schedule, started func()) {
	folder.Watch(ctx, source.Watcher{
		Started: started,
		Changed: func(keys []string) {
			l.heard.Ring()
			if err := l.reconcileTrees(ctx, keys); err != nil && ctx.Err() == nil {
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
