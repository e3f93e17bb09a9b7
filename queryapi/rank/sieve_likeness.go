package rank

import (
	"cmp"
	"math"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/kernel/scan"
	"github.com/blobworld/blobworld/queryapi/rank/segment"
)

// The scan sums in single precision, so sieves allow more than that can be out by.
const (
	relativeError = 1e-4
	absoluteError = 1e-30
	noLimit       = math.MaxFloat32
)

// likenessSieve rests on every dimension adding to a distance, whatever the
// weights: the sum over some dimensions and some parts is a lower bound. It
// raises that bound in stages, and each reads only the photos that are left.
type likenessSieve struct {
	*workspace
	scene       [blob.SceneSize]int16
	sceneWeight float32
	parts       []sievedPart
	sampled     int
	// depth is the number of steps that the first stage takes.
	depth int
}

type sievedPart struct {
	steps []scan.Step
	most  float32
}

func newLikenessSieve(l *Likeness, w *workspace) *likenessSieve {
	v := &likenessSieve{workspace: w, sceneWeight: float32(l.SceneWeight / (blob.MixSteps * blob.MixSteps))}
	for k, value := range l.Scene {
		v.scene[k] = int16(int8(value))
	}
	w.needTerms(len(l.Parts))
	for _, part := range l.Parts {
		var steps []scan.Step
		for b := range blob.Block(blob.Blocks) {
			if l.Weights[b] > 0 {
				steps = append(steps, w.layout.SquareSteps(&part.Target, b, float32(part.Share*l.Weights[b]/(b.Steps()*b.Steps())))...)
			}
		}
		if steps == nil { // only a photo without regions is any distance away
			steps = w.layout.SquareSteps(&part.Target, blob.Size, 0)
		}
		v.parts = append(v.parts, sievedPart{steps, float32(part.Share * unreachable)})
	}
	return v
}

// order puts first the steps that add most to the bounds of a sample, which
// depends on the weights and on where the target is unusual.
func (v *likenessSieve) order(s *segment.Segment, sample []uint16) {
	type trial struct {
		step scan.Step
		gain float32
	}
	v.sampled = len(sample)
	sums, terms := scan.Sums{Totals: v.totals, Limit: noLimit}, v.terms[0]
	for _, part := range v.parts {
		trials := make([]trial, len(part.steps))
		for i, step := range part.steps {
			zero(v.totals, sample)
			zero(terms, sample)
			trials[i].step = step
			for _, slot := range sums.Regions(scan.Squares, sample, terms, s.Strips(), part.steps[i:i+1], part.most) {
				if terms[slot] < part.most {
					trials[i].gain += terms[slot]
				}
			}
		}
		slices.SortStableFunc(trials, func(a, b trial) int { return cmp.Compare(b.gain, a.gain) })
		for i, t := range trials {
			part.steps[i] = t.step
		}
	}
}

func (v *likenessSieve) within(s *segment.Segment, slots []uint16, ceiling float64) []uint16 {
	const smallestSample, largestSample = 32, 128
	if sample := slots[:min(len(slots), largestSample)]; len(sample) >= smallestSample && len(sample) > v.sampled {
		v.order(s, sample)
	}
	sums := scan.Sums{Totals: v.totals, Limit: float32(min(ceiling*(1+relativeError)+absoluteError, noLimit))}
	slots = v.start(sums, s, slots)
	if len(v.parts) == 1 && sums.Limit < v.parts[0].most {
		return v.sifter.Sift(scan.Squares, sums, slots, s.Strips(), v.parts[0].steps)
	}
	return v.inStages(sums, s, slots)
}

// inStages is for several parts, each of which needs its least sum. A stage repeats the arithmetic
// of those before it, so the first is as deep as it takes to drop most photos.
func (v *likenessSieve) inStages(sums scan.Sums, s *segment.Segment, slots []uint16) []uint16 {
	const tooMany, tooFew, deeper = 0.15, 0.02, 2
	v.clearTerms(slots)
	all, entered := len(v.parts[0].steps), float64(len(slots))
	stage := func(steps int) {
		for p := range v.parts {
			slots = v.raise(sums, s, slots, p, steps)
		}
	}
	first := min(max(v.depth, 1), all)
	stage(first)
	if left := float64(len(slots)); left > tooMany*entered {
		v.depth = first + 1
	} else if left < tooFew*entered {
		v.depth = first - 1
	}
	if first+deeper < all {
		stage(first + deeper)
	}
	if first < all {
		stage(all)
	}
	return slots
}

// start bounds the photos by their scenes.
func (v *likenessSieve) start(sums scan.Sums, s *segment.Segment, slots []uint16) []uint16 {
	if v.sceneWeight == 0 {
		zero(v.totals, slots)
		return slots
	}
	return sums.Rows(scan.Squares, slots, s.Scenes(), &v.scene, v.sceneWeight)
}

// clearTerms must come before the first raise.
func (v *likenessSieve) clearTerms(slots []uint16) {
	for part := range v.parts {
		zero(v.terms[part], slots)
	}
}

// raise bounds one part anew, by its first steps.
func (v *likenessSieve) raise(sums scan.Sums, s *segment.Segment, slots []uint16, part, steps int) []uint16 {
	return sums.Regions(scan.Squares, slots, v.terms[part], s.Strips(), v.parts[part].steps[:steps], v.parts[part].most)
}

// beyond needs an upper bound, and so every dimension.
func (v *likenessSieve) beyond(s *segment.Segment, slots []uint16, floor float64) []uint16 {
	sums := scan.Sums{Totals: v.totals, Limit: noLimit}
	slots = v.start(sums, s, slots)
	v.clearTerms(slots)
	for p, part := range v.parts {
		v.raise(sums, s, slots, p, len(part.steps))
	}
	return v.notBelow(slots, float32(floor*(1-relativeError)-absoluteError))
}
