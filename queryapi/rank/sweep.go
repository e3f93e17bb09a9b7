package rank

import (
	"context"
	"math"

	"github.com/blobworld/blobworld/queryapi/rank/segment"
)

// batchSize photos are sifted together, under one ceiling. Each stage of a sieve starts with a wait for memory.
const batchSize = 8192

// firstStride is small because nothing can be ruled out until some photos have been scored.
const firstStride = 16

// fewSurvivors are quicker to score than to sift again.
const fewSurvivors = 8

// sweeper is one core's share of a search.
type sweeper struct {
	*workspace
	rankings []ranking
	stride   int
}

// ranking is the hits that all cores share, and one core's sieve for them.
type ranking struct {
	best  *top
	sieve sieve
}

func (w *sweeper) sweep(ctx context.Context, v view) {
	w.slots = v.admitted.members(w.slots)
	for rest := w.slots; len(rest) > 0 && ctx.Err() == nil; w.stride = min(w.stride+w.stride/2, batchSize) {
		count := min(w.stride, len(rest))
		for _, r := range w.rankings {
			w.left = append(w.left[:0], rest[:count]...)
			w.batch(r, v.Segment, w.left)
		}
		rest = rest[count:]
	}
}

func (w *sweeper) batch(r ranking, s *segment.Segment, slots []uint16) {
	ceiling, last := r.best.search.MaxDistance, r.best.last()
	if last != nil {
		ceiling = last.Distance
	}
	if !math.IsInf(ceiling, 1) {
		slots = r.sieve.within(s, slots, ceiling)
	}
	if last != nil && len(slots) > fewSurvivors {
		slots = w.dropTies(r.sieve, s, slots, last)
	}
	for _, slot := range slots {
		photo := s.Signature(slot, &w.buffer)
		if distance := r.best.expression.Distance(photo); distance <= ceiling {
			r.best.offer(Hit{ID: string(s.ID(slot)), Distance: distance, Signature: photo})
		}
	}
}

// dropTies keeps a photo whose id comes after the last hit's only if it may be
// nearer than that. Counts and confidences tie in most of a library.
func (w *sweeper) dropTies(v sieve, s *segment.Segment, slots []uint16, last *Hit) []uint16 {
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
	return append(earlier, v.within(s, later, math.Nextafter(last.Distance, 0))...)
}
