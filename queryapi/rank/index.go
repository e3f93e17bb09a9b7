// Package rank keeps every photo's signature in memory and ranks them for a query.
//
// An Expression's Distance defines a ranking. The index only avoids calling it:
// a sieve, made from the expression, drops the photos that bounds prove too far.
package rank

import (
	"fmt"
	"slices"
	"sync"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/rank/segment"
)

// Entry is what the index holds of one asset.
type Entry struct {
	ID        string
	Signature blob.Signature
	Labels    map[string][]string
	Groups    []string
}

// Index is safe for concurrent use. A search locks it only to note which photos
// it will see, so neither searches nor updates wait for a scan.
type Index struct {
	layout     segment.Layout
	workspaces sync.Pool

	mu sync.RWMutex
	// shelves has nil where one was emptied. Only the open one takes new photos.
	shelves []*shelf
	open    *shelf
	places  directory
}

// NewIndex returns an empty index.
func NewIndex() *Index { return newIndex(segment.DefaultLayout()) }

func newIndex(layout segment.Layout) *Index {
	x := &Index{layout: layout}
	x.workspaces.New = func() any { return newWorkspace(layout) }
	x.places = newDirectory(func(p place) []byte { return x.shelves[p.shelf].ID(p.slot) })
	return x
}

// Put adds or replaces an asset. If the signature is refused, as with
// blob.ErrOtherAnalysis, the asset is no longer in the index.
func (x *Index) Put(entry Entry) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.remove(entry.ID)
	if err := entry.Signature.Check(); err != nil {
		return err
	}
	if len(entry.ID) > x.layout.IDBytes {
		return fmt.Errorf("an id of %d bytes is too long", len(entry.ID))
	}
	last := x.open
	if err := x.add(entry.ID, entry.Signature, tagsOf(entry.Labels, entry.Groups)); err != nil {
		return err
	}
	if last != nil {
		x.tidy(last)
	}
	return nil
}

// Delete removes an asset, if it is there.
func (x *Index) Delete(id string) {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.remove(id)
}

// Len counts the assets.
func (x *Index) Len() int {
	x.mu.RLock()
	defer x.mu.RUnlock()
	return x.places.len()
}

// add stores a photo, and makes that the place of its id.
func (x *Index) add(id string, photo blob.Signature, tags []tag) error {
	if x.open == nil || !x.open.Fits(id, photo) {
		stored, err := segment.New(x.layout, x.places.len() > x.layout.Photos/4)
		if err != nil {
			return err
		}
		number := slices.Index(x.shelves, nil)
		if number < 0 {
			number, x.shelves = len(x.shelves), append(x.shelves, nil)
		}
		x.open = &shelf{Segment: stored, number: uint16(number), tagged: map[tag][]uint16{}}
		x.shelves[number] = x.open
	}
	x.places.set(id, place{x.open.number, x.open.add(id, photo, tags)})
	return nil
}

func (x *Index) remove(id string) {
	if p, ok := x.places.take(id); ok {
		x.shelves[p.shelf].remove(p.slot)
		x.tidy(x.shelves[p.shelf])
	}
}

// tidy moves the photos off a full shelf that has lost too many, and frees it.
// Searches that are under way go on reading it.
func (x *Index) tidy(s *shelf) {
	const mostWaste = 1.0 / 32
	if s == x.open || float64(s.removed) <= mostWaste*float64(s.Len()) {
		return
	}
	var buffer segment.Buffer
	tags := s.tagsBySlot()
	for _, slot := range s.live.members(nil) {
		if x.add(string(s.ID(slot)), s.Signature(slot, &buffer), tags[slot]) != nil {
			return // with no memory to move to, the rest stay
		}
		s.remove(slot)
	}
	x.shelves[s.number] = nil
	s.Release()
}
