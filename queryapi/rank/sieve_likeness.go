package rank

import (
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/kernel/scan"
	"github.com/blobworld/blobworld/queryapi/rank/segment"
)

// The sieve sums in single precision, so it allows more than that can be out by.
const (
	relativeError = 1e-4
	absoluteError = 1e-30
)

// likenessSieve rests on every dimension adding to a distance, whatever the
// weights: the sum over some dimensions and some parts is a lower bound. It
// raises that bound in stages, and each reads only the photos that are left.
type likenessSieve struct {
	scene       [blob.SceneSize]int16
	sceneWeight float32
	stages      []stage

	// The bounds of the photos that are left, by their place in the batch: each
	// one's total, and what each part has added to it.
	places []uint16
	totals []float32
	added  [][]float32
	fresh  []float32
}

// stage bounds one part by some of its dimensions, or by all if it is exact.
type stage struct {
	part  int
	share float32
	steps []scan.Step
	exact bool
}

func newLikenessSieve(l *Likeness, layout segment.Layout) *likenessSieve {
	v := &likenessSieve{
		sceneWeight: float32(l.SceneWeight / (blob.MixSteps * blob.MixSteps)),
		places:      make([]uint16, batchSize), totals: make([]float32, batchSize), fresh: make([]float32, batchSize),
	}
	for k, value := range l.Scene {
		v.scene[k] = int16(int8(value))
	}
	var quick, exact []stage
	for p := range l.Parts {
		v.added = append(v.added, make([]float32, batchSize))
		first, all := stepsOf(l, &l.Parts[p].Target, layout)
		if len(all) == 0 { // with no weights, only a photo without regions is any distance away
			all = layout.Steps(&l.Parts[p].Target, blob.Size, 0)
		} else if len(first) < len(all) {
			quick = append(quick, stage{p, float32(l.Parts[p].Share), first, false})
		}
		exact = append(exact, stage{p, float32(l.Parts[p].Share), all, true})
	}
	v.stages = slices.Concat(quick, exact)
	return v
}

func stepsOf(l *Likeness, target *blob.Descriptor, layout segment.Layout) (first, all []scan.Step) {
	for b := range blob.Block(blob.Blocks) {
		if l.Weights[b] > 0 {
			steps := layout.Steps(target, b, float32(l.Weights[b]/(b.Steps()*b.Steps())))
			first, all = append(first, steps[0]), append(all, steps...)
		}
	}
	return first, all
}

func (v *likenessSieve) within(s *segment.Segment, slots []uint16, ceiling float64) []uint16 {
	limit := float32(ceiling*(1+relativeError) + absoluteError)
	slots = v.start(s, slots, limit)
	for i := 0; i < len(v.stages) && len(slots) > 0; i++ {
		slots = v.raise(&v.stages[i], s, slots, limit)
	}
	return slots
}

// start bounds the photos by their scenes.
func (v *likenessSieve) start(s *segment.Segment, slots []uint16, limit float32) []uint16 {
	totals, places := v.totals[:len(slots)], v.places[:len(slots)]
	if v.sceneWeight > 0 {
		s.SceneDistances(totals, slots, &v.scene, v.sceneWeight)
	} else {
		clear(totals)
	}
	kept := 0
	for i, total := range totals {
		slots[kept], places[kept] = slots[i], uint16(i)
		kept += count(total <= limit)
	}
	if kept > 0 {
		for _, added := range v.added {
			clear(added[:len(slots)])
		}
	}
	return slots[:kept]
}

func (v *likenessSieve) raise(st *stage, s *segment.Segment, slots []uint16, limit float32) []uint16 {
	fresh, places, totals, added, share := v.fresh[:len(slots)], v.places[:len(slots)], v.totals, v.added[st.part], st.share
	s.Nearest(fresh, slots, st.steps, unreachable)
	kept := 0
	for i, place := range places {
		bound := share * fresh[i]
		total := totals[place] + (bound - added[place])
		totals[place], added[place] = total, bound
		slots[kept], places[kept] = slots[i], place
		kept += count(total <= limit)
	}
	return slots[:kept]
}

// count compiles to no branch, which would be mispredicted half the time.
func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// beyond needs an upper bound, and so every dimension.
func (v *likenessSieve) beyond(s *segment.Segment, slots []uint16, floor float64) []uint16 {
	const noLimit = 1e38
	slots = v.start(s, slots, noLimit)
	for i := range v.stages {
		if v.stages[i].exact {
			v.raise(&v.stages[i], s, slots, noLimit)
		}
	}
	limit, kept := float32(floor*(1-relativeError)-absoluteError), 0
	for i, slot := range slots {
		slots[kept] = slot
		kept += count(v.totals[i] >= limit)
	}
	return slots[:kept]
}
