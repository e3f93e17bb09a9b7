package merge

import (
	"slices"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/moments"
)

// Where each histogram starts among a region's bins.
const (
	supportBins = 0
	lightBins   = supportBins + 16
	chromaBins  = lightBins + 16
	textureBins = chromaBins + 96
	grainBins   = textureBins + 48
	binCount    = grainBins + 16
)

// The sums that a region keeps over its pixels and its borders.
const (
	sumL = iota
	sumA
	sumB
	sumLL
	sumChroma2
	sumContrast
	samples     // pixels that the sums above and the bins were taken from
	frameLength // pixels on the edge of the photo
	outerLength
	outerStep
	outerCoarse
	innerLength
	innerStep
	innerCoarse
	regionSums
)

// link leads from a region over a border to a neighbour.
type link struct{ to, border int32 }

type region struct {
	node    int32
	links   []link
	moments moments.Sums
	sums    [regionSums]float32
	// joinLogit is the verdict on the weakest join inside it.
	joinLogit float32
	// judgedArea is its area when all of its borders were last judged.
	judgedArea int64

	bins, roots [binCount]float32
	traits      [traitCount]float32
}

func (r *region) absorb(other *region, shared *border) {
	r.moments.Merge(&other.moments)
	for i, value := range other.sums {
		r.sums[i] += value
	}
	kernel.Add(r.bins[:], other.bins[:])
	r.addBorder(outerLength, shared, -2)
	r.addBorder(innerLength, shared, 1)
	r.joinLogit = min(r.joinLogit, other.joinLogit, shared.logit)
}

// addBorder counts a border, times over, into the outer or the inner sums.
func (r *region) addBorder(first int, b *border, times float32) {
	r.sums[first] += times * b.sums[length]
	r.sums[first+1] += times * b.sums[rootStep]
	r.sums[first+2] += times * (b.sums[firstMapped+levelCues+lightCue] + 2*b.sums[firstMapped+levelCues+colorCue])
}

func (r *region) find(neighbour int32) int {
	return slices.IndexFunc(r.links, func(l link) bool { return l.to == neighbour })
}

func (r *region) unlink(neighbour int32) {
	last := len(r.links) - 1
	r.links[r.find(neighbour)] = r.links[last]
	r.links = r.links[:last]
}
