package rank

import (
	"cmp"
	"slices"
	"strings"

	"github.com/blobworld/blobworld/blob"
)

// Hit is one ranked photo.
type Hit struct {
	ID        string
	Distance  float64
	Signature blob.Signature
}

// compare is a total order, so pages neither repeat nor drop on ties.
func compare(a, b Hit) int {
	if order := cmp.Compare(a.Distance, b.Distance); order != 0 {
		return order
	}
	return strings.Compare(a.ID, b.ID)
}

// top keeps the best hits of a search, in order.
type top struct {
	search *Search
	hits   []Hit
}

func newTop(search *Search) *top { return &top{search: search} }

// ceiling is the distance above which nothing more can get in.
func (t *top) ceiling() float64 {
	if len(t.hits) < t.search.Limit {
		return t.search.MaxDistance
	}
	return t.hits[len(t.hits)-1].Distance
}

func (t *top) offer(hit Hit) {
	s := t.search
	if hit.Distance > t.ceiling() || s.After != nil && compare(hit, *s.After) <= 0 || slices.Contains(s.Exclude, hit.ID) {
		return
	}
	if at, _ := slices.BinarySearchFunc(t.hits, hit, compare); at < s.Limit {
		t.hits = slices.Insert(t.hits[:min(len(t.hits), s.Limit-1)], at, hit)
	}
}

func (t *top) sorted() []Hit { return t.hits }
