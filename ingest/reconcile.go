package ingest

import (
	"context"
	"errors"
	"io/fs"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/blobworld/blobworld/events"
	"github.com/blobworld/blobworld/ingest/source"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/store"
)

const (
	statsAtOnce = 16
	// maxRounds stops the chase of an object that keeps changing. Its next event resumes it.
	maxRounds = 5
)

// reconcile makes the store say of these keys what the source says now. A key
// that the source cannot answer for is left as it is, and holds up no other.
//
// After each write it asks the source again. So when two processes race, the
// one that wrote last also looks last, and corrects itself.
func (in Ingest) reconcile(ctx context.Context, keys []string, lane events.Lane) error {
	var failure error
	for keys := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(keys))), batchSize) {
		for round := 0; len(keys) > 0 && round < maxRounds; round++ {
			known, err := in.Store.Assets(ctx, keys)
			if err != nil {
				return err
			}
			wants, err := in.differences(ctx, keys, known, lane)
			if err != nil {
				failure = err
			}
			if _, err := in.Apply(ctx, wants...); err != nil {
				return err
			}
			keys = make([]string, len(wants))
			for i, want := range wants {
				keys[i] = want.ID
			}
		}
	}
	return failure
}

func (in Ingest) differences(ctx context.Context, keys []string, known map[string]asset.Asset, lane events.Lane) ([]store.Want, error) {
	wants := make([]store.Want, len(keys))
	var stats errgroup.Group
	stats.SetLimit(statsAtOnce)
	for i, key := range keys {
		a := known[key]
		if a.Exists() && a.Content.Origin != asset.Watched {
			continue
		}
		stats.Go(func() error {
			switch object, err := in.Source.Stat(ctx, key); {
			case errors.Is(err, fs.ErrNotExist):
				if a.Exists() {
					wants[i] = store.Want{ID: key, Delete: true}
				}
			case err != nil:
				return err
			case a.Content != watched(object):
				wants[i] = wantObject(object, lane)
			}
			return nil
		})
	}
	err := stats.Wait()
	return slices.DeleteFunc(wants, func(w store.Want) bool { return w.ID == "" }), err
}

func watched(object source.Object) asset.Content {
	return asset.Content{Origin: asset.Watched, Key: object.Key, Fingerprint: object.Fingerprint}
}

func wantObject(object source.Object, lane events.Lane) store.Want {
	return store.Want{ID: object.Key, Content: new(watched(object)), Live: lane == events.Live}
}

// eachPage walks the assets whose ids have a prefix.
func (in Ingest) eachPage(ctx context.Context, prefix string, visit func([]asset.Asset) error) error {
	for page := (store.Page{Prefix: prefix, Limit: batchSize}); ; {
		assets, err := in.Store.List(ctx, page)
		if err != nil || len(assets) == 0 {
			return err
		}
		if err := visit(assets); err != nil {
			return err
		}
		page.After = assets[len(assets)-1].ID
	}
}
