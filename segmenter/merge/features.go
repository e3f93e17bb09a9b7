package merge

import (
	"math"

	"github.com/blobworld/blobworld/internal/kernel"
)

// What the model reads of one region. Nothing changes when the photo is mirrored.
const (
	meanL = iota
	meanA
	meanB
	meanContrast
	centerX // read only through differences
	centerY
	traitCount = 23
)

// summarize works out a region's traits and the square roots of its histograms.
func (g *graph) summarize(r *region) {
	s, e := &r.sums, r.moments.Ellipse()
	n, w, h := float32(r.moments.N), g.width, g.height
	kernel.Roots(r.roots[:], r.bins[:], 1/n)
	l, a, b := s[sumL]/n, s[sumA]/n, s[sumB]/n
	x, y, outer := float32(e.X)/w, float32(e.Y)/h, s[outerLength]+1
	r.traits = [traitCount]float32{
		l, a, b, s[sumContrast] / n, x, y, kernel.Abs(x - 0.5),
		kernel.Log2(n / (w * h)), kernel.Sqrt(n / (w * h)),
		kernel.Sqrt(s[sumLL]/n - l*l), kernel.Sqrt(s[sumChroma2]/n - a*a - b*b),
		kernel.Log2((outer + s[frameLength]) / kernel.Sqrt(n)), s[frameLength] / (outer + s[frameLength]),
		kernel.Sqrt(float32(e.XX)) / w, kernel.Sqrt(float32(e.YY)) / h,
		kernel.Log2(kernel.Sqrt(float32(e.XX*e.YY-e.XY*e.XY)) / n),
		s[outerStep] / outer, kernel.Sqrt(s[outerCoarse] / outer),
		s[innerStep] / (s[innerLength] + 1), kernel.Sqrt(s[innerCoarse] / (s[innerLength] + 1)),
		r.joinLogit,
		hellinger(r.roots[chromaBins:textureBins], g.whole.roots[chromaBins:]),
		hellinger(r.roots[textureBins:grainBins], g.whole.roots[textureBins:]),
	}
}

func appendTraits(features []float32, traits *[traitCount]float32) []float32 {
	return append(append(features, traits[:centerX]...), traits[centerY:]...)
}

// root is the square root of a number that cannot be negative.
func root(x float32) float32 { return float32(math.Sqrt(float64(x))) }

// hellinger is the distance between two histograms, given their square roots.
func hellinger(a, b []float32) float32 { return kernel.Sqrt(1 - kernel.Dot(a, b)) }

// pairFeatures is what the model reads of two neighbours and their border.
func (g *graph) pairFeatures(features []float32, b *border) []float32 {
	small, large := &g.regions[b.between[0]], &g.regions[b.between[1]]
	if small.moments.N > large.moments.N {
		small, large = large, small
	}
	apart := func(from, to int) float32 { return hellinger(small.roots[from:to], large.roots[from:to]) }
	differ := func(trait int) float32 { return kernel.Abs(small.traits[trait] - large.traits[trait]) }
	s, each := &b.sums, 1/b.sums[length]
	x, y := s[sumX]*each, s[sumY]*each
	xx, xy, yy := s[sumXX]*each-x*x, s[sumXY]*each-x*y, s[sumYY]*each-y*y
	spread := kernel.Sqrt((xx-yy)*(xx-yy) + 4*xy*xy)
	features = append(features,
		apart(supportBins, lightBins), apart(lightBins, chromaBins), apart(chromaBins, textureBins),
		apart(textureBins, grainBins), apart(grainBins, binCount),
		root(differ(meanL)), root(differ(meanA)), root(differ(meanB)), differ(meanContrast), differ(centerX),
		kernel.Log2(s[length]), s[length]/(small.sums[outerLength]+1), s[length]/(large.sums[outerLength]+1),
		root(s[lightStep]*each), root(s[colorStep]*each), s[rootStep]*each, s[relativeStep]*each,
		s[supportChange]*each, s[anisotropy]*each, s[level]*each,
		kernel.Sqrt(spread/(kernel.Abs(xx+yy)+1)), kernel.Log2(s[length]/(kernel.Sqrt(xx+yy)+1)), // straightness, raggedness
		g.whole.traits[meanContrast], g.wholeStep,
	)
	for _, sum := range s[firstMapped:][:mappedCues] {
		features = append(features, root(sum*each))
	}
	return appendTraits(appendTraits(features, &small.traits), &large.traits)
}

// Guess is a Judge that reads the histograms alone, to start training from.
func Guess(_ *Tree, _, _ int32, features []float32) float32 {
	return 4 - 2*(features[0]+features[1]+features[2]+features[3])
}
