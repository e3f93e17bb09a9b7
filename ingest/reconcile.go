package ingest

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/blobworld/blobworld/ingest/source"
	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/store"
)

const (
	statsAtOnce = 16
	// maxRounds stops the chase of an object that keeps changing. Its next event resumes it.
	maxRounds = 5
)

// occasion says what may come of looking at keys.
type occasion struct {
	live      bool // analyse ahead of a backfill
	mayRemove bool
	// mayTakeOver lets a key become the content of an id that has another key.
	mayTakeOver bool
}

var (
	byEvent = occasion{live: true, mayRemove: true, mayTakeOver: true}
	byScan  = occasion{mayRemove: true}
	// A segmenter misses every object of an unmounted disk, so removals are left to a scan and its brake.
	bySuspicion = occasion{live: true}
)

// reconcile makes the store say of these keys what the source says now. A key
// that the source cannot answer for is left as it is, and holds up no other.
//
// After each write it asks the source again. So when two processes race, the
// one that wrote last also looks last, and corrects itself.
func (in Ingest) reconcile(ctx context.Context, keys []string, why occasion) error {
	var failure error
	for keys := range slices.Chunk(slices.Compact(slices.Sorted(slices.Values(keys))), batchSize) {
		for round, why := 0, why; len(keys) > 0 && round < maxRounds; round++ {
			held, err := in.lookUp(ctx, keys)
			if err != nil {
				return err
			}
			objects, err := in.stat(ctx, held.concerning(keys))
			failure = cmp.Or(failure, err)
			var wants []store.Want
			wants, keys = held.differences(objects, why)
			if _, err := in.Apply(ctx, wants...); err != nil {
				return err
			}
			why.mayTakeOver = false
		}
	}
	return failure
}

// stat gives nil for a key that is surely gone, and leaves out one that the source cannot answer for.
func (in Ingest) stat(ctx context.Context, keys []string) (map[string]*source.Object, error) {
	objects := make(map[string]*source.Object, len(keys))
	var mu sync.Mutex
	var stats errgroup.Group
	stats.SetLimit(statsAtOnce)
	for _, key := range keys {
		stats.Go(func() error {
			object, err := in.Source.Stat(ctx, key)
			mu.Lock()
			defer mu.Unlock()
			if err == nil {
				objects[key] = &object
			} else if errors.Is(err, fs.ErrNotExist) {
				objects[key], err = nil, nil
			}
			return err
		})
	}
	return objects, stats.Wait()
}

// holdings are the assets that some keys bear on.
type holdings struct {
	rules Rules
	byKey map[string][]asset.Asset
	byID  map[string]asset.Asset // of the ids that the rules give those keys
}

func (in Ingest) lookUp(ctx context.Context, keys []string) (h holdings, err error) {
	h = holdings{rules: in.Rules, byKey: map[string][]asset.Asset{}}
	assets, err := in.Store.WithKeys(ctx, keys)
	if err != nil {
		return h, err
	}
	for _, a := range assets {
		h.byKey[a.Content.Key] = append(h.byKey[a.Content.Key], a)
	}
	var ids []string
	for _, key := range keys {
		if id := in.Rules.ID(key); id != "" {
			ids = append(ids, id)
		}
	}
	h.byID, err = in.Store.Assets(ctx, ids)
	return h, err
}

// concerning spares the source from being asked about renditions.
func (h holdings) concerning(keys []string) []string {
	return slices.DeleteFunc(keys, func(key string) bool { return h.byKey[key] == nil && h.rules.ID(key) == "" })
}

// differences returns the writes that make the store agree with the objects, and the keys behind them.
func (h holdings) differences(objects map[string]*source.Object, why occasion) (_ []store.Want, keys []string) {
	wants := map[string]store.Want{}
	want := func(key string, w store.Want) {
		w.Live, keys = why.live, append(keys, key)
		// An id that has moved to another key stays, with its labels.
		if _, taken := wants[w.ID]; !taken || !w.Delete {
			wants[w.ID] = w
		}
	}
	for _, key := range slices.Sorted(maps.Keys(objects)) {
		object, id := objects[key], h.rules.ID(key)
		for _, a := range h.byKey[key] {
			switch pushed := a.Content.Origin == asset.Pushed; {
			case pushed && object != nil && object.Fingerprint != a.Content.Fingerprint:
				a.Content.Fingerprint = object.Fingerprint
				want(key, store.Want{ID: a.ID, Generation: a.Generation, Content: &a.Content})
			case !pushed && why.mayRemove && (object == nil || a.ID != id):
				want(key, store.Want{ID: a.ID, Generation: a.Generation, Delete: true})
			}
		}
		if object == nil || id == "" {
			continue
		}
		a, content := h.byID[id], watched(*object)
		if !a.Exists() || a.Content.Origin == asset.Watched && a.Content != content && (a.Content.Key == key || why.mayTakeOver) {
			want(key, store.Want{ID: id, Content: &content})
		}
	}
	return slices.SortedFunc(maps.Values(wants), func(a, b store.Want) int { return cmp.Compare(a.ID, b.ID) }), slices.Compact(keys)
}

func watched(object source.Object) asset.Content {
	return asset.Content{Origin: asset.Watched, Key: object.Key, Fingerprint: object.Fingerprint}
}

// eachPage walks the assets.
func (in Ingest) eachPage(ctx context.Context, visit func([]asset.Asset) error) error {
	for page := (store.Page{Limit: batchSize}); ; {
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
