package rank

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/blobworld/blobworld/blob"
)

// Hit is one ranked photo.
type Hit struct {
	ID        string
	Distance  float64
	Signature blob.Signature
}

// compare is a total order, so pages neither repeat nor drop on ties.
func compare(a, b *Hit) int {
	if order := cmp.Compare(a.Distance, b.Distance); order != 0 {
		return order
	}
	return strings.Compare(a.ID, b.ID)
}

// top keeps the best hits of a search, in order. It is safe for concurrent use.
type top struct {
	search     *Search
	expression Expression
	mu         sync.Mutex
	hits       []*Hit
}

// last returns the hit that a photo must beat to get in, or nil while there is room.
func (t *top) last() *Hit {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.hits) < t.search.Limit {
		return nil
	}
	return t.hits[len(t.hits)-1]
}

// offer copies the signature of a hit that it keeps.
func (t *top) offer(hit Hit) {
	s := t.search
	if hit.Distance > s.MaxDistance || s.After != nil && compare(&hit, s.After) <= 0 {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if at, _ := slices.BinarySearchFunc(t.hits, &hit, compare); at < s.Limit {
		hit.Signature = slices.Clone(hit.Signature)
		t.hits = slices.Insert(t.hits[:min(len(t.hits), s.Limit-1)], at, &hit)
	}
}

func (t *top) sorted() []Hit {
	hits := make([]Hit, len(t.hits))
	for i, hit := range t.hits {
		hits[i] = *hit
	}
	return hits
}
