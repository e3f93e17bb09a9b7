// Package rank keeps every photo's signature in memory and ranks them for a query.
package rank

import (
	"context"
	"slices"
	"sync"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
)

// Entry is what the index holds of one asset.
type Entry struct {
	ID        string
	Signature blob.Signature
	Labels    map[string][]string
	Groups    []string
}

// Index is safe for concurrent use.
type Index struct {
	mu      sync.RWMutex
	entries map[string]Entry
}

// NewIndex returns an empty index.
func NewIndex() *Index { return &Index{entries: map[string]Entry{}} }

// Put adds or replaces an asset. If the signature is refused, as with
// blob.ErrOtherAnalysis, the asset is no longer in the index.
func (x *Index) Put(entry Entry) error {
	if err := entry.Signature.Check(); err != nil {
		x.Delete(entry.ID)
		return err
	}
	entry.Signature = slices.Clone(entry.Signature)
	x.mu.Lock()
	defer x.mu.Unlock()
	x.entries[entry.ID] = entry
	return nil
}

// Delete removes an asset, if it is there.
func (x *Index) Delete(id string) {
	x.mu.Lock()
	defer x.mu.Unlock()
	delete(x.entries, id)
}

// Len counts the assets.
func (x *Index) Len() int {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return len(x.entries)
}

// Search is one ranking to make.
type Search struct {
	Expression Expression
	Scope      Scope
	Filter     query.Filter
	Exclude    []string
	Limit      int
	// MaxDistance leaves out what is farther.
	MaxDistance float64
	// After, if set, leaves out it and all that ranks before it.
	After *Hit
}

// Rank returns the best hits, nearest first and then by id.
func (x *Index) Rank(ctx context.Context, search *Search) ([]Hit, error) {
	x.mu.RLock()
	defer x.mu.RUnlock()
	best := newTop(search)
	for _, entry := range x.entries {
		if search.admits(entry.Labels, entry.Groups) {
			best.offer(Hit{ID: entry.ID, Distance: search.Expression.Distance(entry.Signature), Signature: entry.Signature})
		}
	}
	return best.sorted(), ctx.Err()
}
