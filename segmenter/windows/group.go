package windows

import (
	"math"
	"slices"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/color"
	"github.com/blobworld/blobworld/segmenter/components"
	"github.com/blobworld/blobworld/segmenter/plane"
)

// look is what keeps two adjacent textures apart: colour, contrast and grain,
// averaged over more than a stripe or spot, and scaled so that 1 is a clear difference.
type look [6]float32

const (
	hueScale, valueScale, contrastScale, grainScale = 10, 2, 7.5, 0.7
	contrastAxis                                    = 3
	// leastWindows is the size of the smallest region.
	leastWindows = 24
)

func looks(inside []bool, own histograms, colors *color.Field) []look {
	var planes [len(look{})]plane.Plane
	for axis, cone := range colors.Cone {
		planes[axis] = cone.Reduce().Reduce()
	}
	weight := plane.New(own.w, own.h)
	for axis := 3; axis < len(planes); axis++ {
		planes[axis] = plane.New(own.w, own.h)
	}
	for i, in := range inside {
		if in {
			h := own.at(i)
			sum, diagonal := dc(h)+1e-6, float32(math.Sqrt2/2)
			axis := func(bin int) float32 { return h[bin] + h[bin+8] - h[bin+4] - h[bin+12] }
			weight.Pix[i], planes[contrastAxis].Pix[i] = 1, float32(math.Sqrt(float64(sum)))
			planes[4].Pix[i] = (axis(0) + diagonal*(axis(1)-axis(3))) / sum
			planes[5].Pix[i] = (axis(2) + diagonal*(axis(1)+axis(3))) / sum
		}
	}
	const pool = 7
	all, total := make([]look, len(inside)), weight.Blur(pool)
	for axis, scale := range (look{hueScale, hueScale, valueScale, contrastScale, grainScale, grainScale}) {
		for i, sum := range planes[axis].Times(weight).Blur(pool).Pix {
			all[i][axis] = scale * sum / (total.Pix[i] + 1e-6)
		}
	}
	return all
}

func (a *look) distance(b *look) (squared float32) {
	for axis, value := range a {
		squared += (value - b[axis]) * (value - b[axis])
	}
	return squared
}

// group joins adjacent windows, the most alike first, while the mean looks of
// their regions agree (after Nock and Nielsen, "Statistical Region Merging", 2004).
func group(inside []bool, w int, means []look) (labels []int32, count int) {
	// The pairs are sorted by counting, on the leading bits of their distances.
	const ranks = 512
	type ranked struct{ rank, a, b uint16 }
	unsorted, starts := make([]ranked, 0, 2*len(inside)), new([ranks + 1]int32)
	pair := func(i, j int) {
		if inside[i] && inside[j] {
			rank := min(int(ranks/2+24*kernel.Log2(means[i].distance(&means[j])+1e-3)), ranks-1)
			unsorted = append(unsorted, ranked{uint16(rank), uint16(i), uint16(j)})
			starts[rank+1]++
		}
	}
	for i := range inside {
		if i%w > 0 {
			pair(i, i-1)
		}
		if i >= w {
			pair(i, i-w)
		}
	}
	for rank := range ranks {
		starts[rank+1] += starts[rank]
	}
	pairs := make([]ranked, len(unsorted))
	for _, pair := range unsorted {
		pairs[starts[pair.rank]] = pair
		starts[pair.rank]++
	}

	sets, sizes := components.NewSets(len(inside)), slices.Repeat([]float32{1}, len(inside))
	// The first pass finds tight cores, so that no chain of small steps links unlike textures.
	for _, pass := range []struct{ tolerance, absorbed float32 }{{0.3, 0}, {1, 0}, {1, leastWindows}} {
		apart := pairs[:0]
		for _, pair := range pairs {
			a, b := sets.Find(int32(pair.a)), sets.Find(int32(pair.b))
			if a == b {
				continue
			}
			// The mean colour of bold stripes or spots wanders more than that of a fine grain.
			bold := plane.Ramp(min(means[a][contrastAxis], means[b][contrastAxis])/contrastScale, 0.2, 0.3)
			if min(sizes[a], sizes[b]) >= pass.absorbed && means[a].distance(&means[b]) > pass.tolerance*(1+bold) {
				apart = append(apart, pair)
				continue
			}
			root, size := sets.Union(a, b), sizes[a]+sizes[b]
			for axis := range means[root] {
				means[root][axis] = (means[a][axis]*sizes[a] + means[b][axis]*sizes[b]) / size
			}
			sizes[root] = size
		}
		pairs = apart
	}
	labels, count = sets.Number()
	for i, in := range inside {
		if !in {
			labels[i] = components.None
		}
	}
	return labels, count
}
