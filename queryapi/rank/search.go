package rank

import (
	"context"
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

// view is the photos of one segment that a search may return.
type view struct {
	*segment.Segment
	count    int
	admitted slotSet
}

// Rank returns the best hits, nearest first and then by id. It sees the index as
// it was at one moment, and works on every core.
func (x *Index) Rank(ctx context.Context, search *Search) ([]Hit, error) {
	hits, err := x.RankEach(ctx, search, search.Expression)
	return hits[0], err
}

// RankEach is Rank for each of some expressions in place of the search's own.
// They take each batch of photos in turn, so what they both read leaves memory once.
func (x *Index) RankEach(ctx context.Context, search *Search, expressions ...Expression) ([][]Hit, error) {
	hits := make([][]Hit, len(expressions))
	if search.Limit <= 0 {
		return hits, ctx.Err()
	}
	views := x.snapshot(search)
	defer release(views)
	tops := make([]*top, len(expressions))
	for i, e := range expressions {
		tops[i] = &top{search: search, expression: e}
	}
	var next atomic.Int64
	work := func() {
		w := &sweeper{workspace: x.workspaces.Get().(*workspace), stride: firstStride}
		defer x.workspaces.Put(w.workspace)
		for _, best := range tops {
			w.rankings = append(w.rankings, ranking{best, newSieve(best.expression, w.workspace)})
		}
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
	for i, best := range tops {
		hits[i] = best.sorted()
	}
	return hits, ctx.Err()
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
			views[i] = view{s.Segment, s.Len(), s.admitted(clauses)}
		}
	}
	for _, id := range search.Exclude {
		if p, ok := x.places.find(id); ok {
			views[p.shelf].admitted.remove(p.slot)
		}
	}
	return slices.DeleteFunc(views, func(v view) bool { return v.Segment == nil })
}

func release(views []view) {
	for _, v := range views {
		v.Release()
	}
}
