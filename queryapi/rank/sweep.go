package rank

import (
	"context"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/rank/segment"
)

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

// batchSize photos are sifted together, under one ceiling. Each stage of a sieve starts with a wait for memory.
const batchSize = 4096

// view is the photos of one segment that a search may return.
type view struct {
	*segment.Segment
	admitted slotSet
}

// Rank returns the best hits, nearest first and then by id. It sees the index as
// it was at one moment, and works on every core.
func (x *Index) Rank(ctx context.Context, search *Search) ([]Hit, error) {
	if search.Limit <= 0 {
		return nil, ctx.Err()
	}
	views := x.snapshot(search)
	defer func() {
		for _, v := range views {
			v.Release()
		}
	}()
	best := &top{search: search}
	var next atomic.Int64
	work := func() {
		room := x.workspaces.Get().(*workspace)
		defer x.workspaces.Put(room)
		w := &sweeper{workspace: room, best: best, sieve: newSieve(search.Expression, room), stride: firstStride}
		for ctx.Err() == nil {
			i := int(next.Add(1)) - 1
			if i >= len(views) {
				return
			}
			w.sweep(ctx, views[i])
		}
	}
	var helpers sync.WaitGroup
	defer helpers.Wait() // even a panic must not unmap what they read
	for range min(runtime.GOMAXPROCS(0), len(views)) - 1 {
		helpers.Go(work)
	}
	work()
	helpers.Wait()
	return best.sorted(), ctx.Err()
}

// snapshot returns views that the caller must release.
func (x *Index) snapshot(search *Search) []view {
	clauses := search.clauses()
	x.mu.RLock()
	defer x.mu.RUnlock()
	views := make([]view, len(x.shelves))
	for i, s := range x.shelves {
		if s != nil {
			s.Retain()
			views[i] = view{s.Segment, s.admitted(clauses)}
		}
	}
	for _, id := range search.Exclude {
		if p, ok := x.places.find(id); ok {
			views[p.shelf].admitted.remove(p.slot)
		}
	}
	return slices.DeleteFunc(views, func(v view) bool { return v.Segment == nil })
}

// firstStride is small because nothing can be ruled out until some photos have been scored.
const firstStride = 16

// fewSurvivors are quicker to score than to sift again.
const fewSurvivors = 8

// sweeper is one core's share of a search.
type sweeper struct {
	*workspace
	best   *top
	sieve  sieve
	stride int
}

func (w *sweeper) sweep(ctx context.Context, v view) {
	w.slots = v.admitted.members(w.slots)
	for rest := w.slots; len(rest) > 0 && ctx.Err() == nil; w.stride = min(w.stride+w.stride/2, batchSize) {
		count := min(w.stride, len(rest))
		w.batch(v.Segment, rest[:count])
		rest = rest[count:]
	}
}

func (w *sweeper) batch(s *segment.Segment, slots []uint16) {
	search, last := w.best.search, w.best.last()
	ceiling := search.MaxDistance
	if last != nil {
		ceiling = last.Distance
	}
	if !math.IsInf(ceiling, 1) {
		slots = w.sieve.within(s, slots, ceiling)
	}
	if last != nil && len(slots) > fewSurvivors {
		slots = w.dropTies(s, slots, last)
	}
	for _, slot := range slots {
		photo := s.Signature(slot, &w.buffer)
		if distance := search.Expression.Distance(photo); distance <= ceiling {
			w.best.offer(Hit{ID: string(s.ID(slot)), Distance: distance, Signature: photo})
		}
	}
}

// dropTies keeps a photo whose id comes after the last hit's only if it may be
// nearer than that. Counts and confidences tie in most of a library.
func (w *sweeper) dropTies(s *segment.Segment, slots []uint16, last *Hit) []uint16 {
	earlier, later := slots[:0], w.later[:0]
	for _, slot := range slots {
		if string(s.ID(slot)) < last.ID {
			earlier = append(earlier, slot)
		} else {
			later = append(later, slot)
		}
	}
	if w.later = later; last.Distance <= 0 {
		return earlier
	}
	return append(earlier, w.sieve.within(s, later, math.Nextafter(last.Distance, 0))...)
}
