package rank

import (
	"math"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/kernel/scan"
	"github.com/blobworld/blobworld/queryapi/rank/segment"
)

func newTaughtSieve(t *Taught, w *workspace) sieve {
	forms := &sieves{}
	for _, form := range t.Forms {
		forms.members = append(forms.members, member{sieve: &formSieve{w, w.layout.Products(negated(form))}})
	}
	if w.needTerms(1); t.Share > 0 {
		return atLeast{capped{bestOf{forms}}} // a region that is too small only adds to it
	}
	return capped{bestOf{forms}}
}

// negated makes the best region the one with the least sum, which is what the scan finds.
func negated(form blob.Linear) *blob.Linear {
	for _, weights := range [][]float32{form.Region[:], form.Scene[:]} {
		for k := range weights {
			weights[k] = -weights[k]
		}
	}
	form.Bias = -form.Bias
	return &form
}

// formSieve sifts by the TaughtDistance of one form's best logit.
type formSieve struct {
	*workspace
	negated *segment.Products
}

// negatedLogit is the inverse of TaughtDistance, negated: ln(exp(d/2) - 1).
func negatedLogit(distance float64) float64 { return distance/2 + math.Log(-math.Expm1(-distance/2)) }

func (f *formSieve) within(s *segment.Segment, slots []uint16, ceiling float64) []uint16 {
	// Distances underflow to 0, so even that is met by a finite logit.
	limit := negatedLogit(ceiling+absoluteError) - f.negated.Constant
	sums := f.start(s, slots)
	sums.Limit = float32(min(limit+f.slack(limit), noLimit))
	return f.sifter.Sift(scan.Products, sums, slots, s.Strips(), f.negated.Steps)
}

func (f *formSieve) beyond(s *segment.Segment, slots []uint16, floor float64) []uint16 {
	if floor <= absoluteError {
		return slots
	}
	limit := negatedLogit(min(floor, unreachable)) - f.negated.Constant
	return f.notBelow(f.finish(f.start(s, slots), s, slots), float32(limit-f.slack(limit)))
}

func (f *formSieve) slack(limit float64) float64 {
	return f.negated.Error + relativeError*(1+math.Abs(limit))
}

// start sums over the scenes.
func (f *formSieve) start(s *segment.Segment, slots []uint16) scan.Sums {
	sums := scan.Sums{Totals: f.totals, Limit: noLimit}
	sums.Rows(scan.Products, slots, s.Scenes(), &f.negated.Scene, f.negated.SceneWeight)
	return sums
}

// finish adds each photo's best region.
func (f *formSieve) finish(sums scan.Sums, s *segment.Segment, slots []uint16) []uint16 {
	const noRegion = 1e30
	zero(f.terms[0], slots)
	return sums.Regions(scan.Products, slots, f.terms[0], s.Strips(), f.negated.Steps, noRegion)
}
