package tiles

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/plane"
	"github.com/blobworld/blobworld/segmenter/texture"
)

const (
	// A distinctive patch is patchSide pixels square.
	patchRadius = 4
	patchSide   = 2*patchRadius + 1
	// reach is how far away its copies are sought, in the pixels of its level.
	reach = 19
	// shortestStep is the least distance between copies; finer ones are a texture.
	shortestStep = 4
	// leastCornerness is that of a corner about 15 grey levels deep.
	leastCornerness = 2e-5
	// leastLikeness is the correlation at which a patch may be a copy.
	leastLikeness = 0.7
)

// level is one size of the photo, with room to search it.
type level struct {
	luma, full plane.Plane
	scale      float32 // photo pixels to one of its own
	// spread is the root of the summed squared deviations of the patch at each pixel.
	spread                plane.Plane
	window, rows, product []float32
}

func newLevel(luma, full plane.Plane, scale float32) *level {
	ones := slices.Repeat([]float32{1}, patchSide)
	sum, spread := luma.Filter(ones, ones), luma.Times(luma).Filter(ones, ones)
	for i, total := range sum.Pix {
		spread.Pix[i] = float32(math.Sqrt(math.Abs(float64(spread.Pix[i] - total*total*(1.0/(patchSide*patchSide))))))
	}
	const side = 2*reach + patchSide
	return &level{
		luma: luma, full: full, scale: scale, spread: spread,
		window: make([]float32, side*side), rows: make([]float32, patchSide*side*side), product: make([]float32, side*side),
	}
}

// seeds returns the most distinctive patch of each block, the strongest first.
func (l *level) seeds(block int) []image.Point {
	corners := texture.Cornerness(l.luma)
	var seeds []image.Point
	for top := patchRadius; top < corners.H-patchRadius; top += block {
		for left := patchRadius; left < corners.W-patchRadius; left += block {
			best, most := image.Point{}, float32(leastCornerness)
			for y := top; y < min(top+block, corners.H-patchRadius); y++ {
				for x, value := range corners.Row(y)[left:min(left+block, corners.W-patchRadius)] {
					if value > most {
						best, most = image.Pt(left+x, y), value
					}
				}
			}
			if best.X > 0 {
				seeds = append(seeds, best)
			}
		}
	}
	slices.SortStableFunc(seeds, func(a, b image.Point) int { return cmp.Compare(corners.At(b.X, b.Y), corners.At(a.X, a.Y)) })
	return seeds
}

// correlate returns the product of the zero-mean patch at seed with the patch at
// each place in area, in rows that are stride apart.
func (l *level) correlate(seed image.Point, area image.Rectangle) (product []float32, stride int) {
	var patch [patchSide * patchSide]float32
	var mean float32
	for i := range patch {
		patch[i] = l.luma.Pix[(seed.Y-patchRadius+i/patchSide)*l.luma.W+seed.X-patchRadius+i%patchSide]
		mean += patch[i] / float32(len(patch))
	}
	for i := range patch {
		patch[i] -= mean
	}
	// Copied out, the window can be filtered as one long row.
	window := area.Inset(-patchRadius)
	stride = window.Dx()
	for y := range window.Dy() {
		copy(l.window[y*stride:], l.luma.Row(window.Min.Y + y)[window.Min.X:window.Max.X])
	}
	length := (area.Dy()-1)*stride + area.Dx()
	var ones [patchSide]float32
	for k := range patchSide {
		kernel.Combine(l.rows[k*length:][:length], l.window[k*stride:], 1, patch[k*patchSide:][:patchSide])
		ones[k] = 1
	}
	kernel.Combine(l.product[:length], l.rows, length, ones[:])
	return l.product, stride
}

// match is a patch like a seed.
type match struct {
	step     vector
	likeness float32
}

// copies returns the patches like a seed, the nearest first.
func (l *level) copies(seed image.Point) []match {
	area := image.Rectangle{seed, seed.Add(image.Pt(1, 1))}.Inset(-reach).
		Intersect(image.Rect(0, 0, l.luma.W, l.luma.H).Inset(patchRadius))
	product, stride := l.correlate(seed, area)
	own := l.spread.At(seed.X, seed.Y)
	likeness := func(x, y int) float32 {
		return product[y*stride+x] / (own*l.spread.Pix[(area.Min.Y+y)*l.spread.W+area.Min.X+x] + 1e-9)
	}
	var matches []match
	// A copy has at least about half the seed's contrast.
	floor := leastLikeness * own * own / 2
	for y := 1; y < area.Dy()-1; y++ {
		spreads := l.spread.Row(area.Min.Y + y)[area.Min.X:area.Max.X]
		for x, value := range product[y*stride:][:area.Dx()-1] {
			if value < floor || value < leastLikeness*own*spreads[x] || x == 0 {
				continue
			}
			here, west, east, north, south := likeness(x, y), likeness(x-1, y), likeness(x+1, y), likeness(x, y-1), likeness(x, y+1)
			if here <= west || here < east || here <= north || here < south ||
				here < max(likeness(x-1, y-1), likeness(x+1, y-1), likeness(x-1, y+1), likeness(x+1, y+1)) {
				continue
			}
			step := vector{
				float32(area.Min.X+x-seed.X) + (east-west)/(2*(2*here-east-west)),
				float32(area.Min.Y+y-seed.Y) + (south-north)/(2*(2*here-south-north)),
			}
			if step.length() >= shortestStep {
				matches = append(matches, match{step, here})
			}
		}
	}
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(a.step.dot(a.step), b.step.dot(b.step)) })
	return matches
}
