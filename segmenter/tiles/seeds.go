package tiles

import (
	"cmp"
	"image"
	"slices"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/internal/kernel/sweep"
	"github.com/blobworld/blobworld/segmenter/plane"
)

const (
	// A distinctive patch is patchSide pixels square.
	patchRadius = 4
	patchSide   = 2*patchRadius + 1
	// longestReach is how far away its copies are sought at most, in the pixels of its level.
	longestReach = 19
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
	likely                sweep.Bits
}

func newLevel(luma, full plane.Plane, scale float32) *level {
	ones := slices.Repeat([]float32{1}, patchSide)
	sum, spread := luma.Filter(ones, ones), luma.Times(luma).Filter(ones, ones)
	kernel.Multiply(sum.Pix, sum.Pix, sum.Pix)
	kernel.Affine(sum.Pix, sum.Pix, -1.0/(patchSide*patchSide), 0)
	kernel.Rectify(spread.Pix, spread.Pix, sum.Pix)
	kernel.Roots(spread.Pix, spread.Pix, 1)
	const side = 2*longestReach + patchSide
	return &level{
		luma: luma, full: full, scale: scale, spread: spread,
		window: make([]float32, side*side), rows: make([]float32, patchSide*side*side), product: make([]float32, side*side),
	}
}

// cornerness returns, at half size, λ1λ2 / (λ1 + λ2) of the second-moment matrix,
// which is large only where a patch changes when it is shifted in any direction.
func cornerness(luma plane.Plane) plane.Plane {
	dx, dy := luma.Filter([]float32{0, -1, 1}, []float32{0, 0.5, 0.5}), luma.Filter([]float32{0, 0.5, 0.5}, []float32{0, -1, 1})
	xy := dx.Times(dy).Reduce().Pix
	kernel.Multiply(dx.Pix, dx.Pix, dx.Pix)
	kernel.Multiply(dy.Pix, dy.Pix, dy.Pix)
	xx, yy := dx.Reduce(), dy.Reduce().Pix
	trace := dx.Pix[:len(yy)]
	kernel.Sum(trace, xx.Pix, yy)
	kernel.Affine(trace, trace, 1, 1e-12)
	kernel.Multiply(xy, xy, xy)
	kernel.Multiply(yy, xx.Pix, yy)
	kernel.Subtract(xx.Pix, yy, xy)
	kernel.Divide(xx.Pix, xx.Pix, trace)
	return xx
}

// seeds returns the most distinctive patch of each block, the strongest first.
func (l *level) seeds(block int) []image.Point {
	corners := cornerness(l.luma)
	inside := image.Rect(patchRadius/2, patchRadius/2, (l.luma.W-patchRadius+1)/2, (l.luma.H-patchRadius+1)/2)
	var seeds []image.Point
	for top := inside.Min.Y; top < inside.Max.Y; top += block / 2 {
		for left := inside.Min.X; left < inside.Max.X; left += block / 2 {
			best, most := image.Point{}, float32(leastCornerness)
			for y := top; y < min(top+block/2, inside.Max.Y); y++ {
				for x, value := range corners.Row(y)[left:min(left+block/2, inside.Max.X)] {
					if value > most {
						best, most = image.Pt(left+x, y).Mul(2), value
					}
				}
			}
			if best.X > 0 {
				seeds = append(seeds, best)
			}
		}
	}
	strength := func(seed image.Point) float32 { return corners.At(seed.X/2, seed.Y/2) }
	slices.SortStableFunc(seeds, func(a, b image.Point) int { return cmp.Compare(strength(b), strength(a)) })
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
	return l.product[:length], stride
}

// match is a patch like a seed.
type match struct {
	step     vector
	likeness float32
}

// copies returns the patches like a seed that are within reach, the nearest first.
func (l *level) copies(seed image.Point, reach int) []match {
	area := image.Rectangle{seed, seed.Add(image.Pt(1, 1))}.Inset(-reach).
		Intersect(image.Rect(0, 0, l.luma.W, l.luma.H).Inset(patchRadius))
	product, stride := l.correlate(seed, area)
	own := l.spread.At(seed.X, seed.Y)
	likeness := func(x, y int) float32 {
		return product[y*stride+x] / (own*l.spread.Pix[(area.Min.Y+y)*l.spread.W+area.Min.X+x] + 1e-9)
	}
	var matches []match
	// A copy has at least about half the seed's contrast.
	l.likely = sweep.Above(l.likely, product, leastLikeness*own*own/2)
	for i := range l.likely.All() {
		x, y := int(uint32(i)%uint32(stride)), int(uint32(i)/uint32(stride))
		if x == 0 || y == 0 || x >= area.Dx()-1 || y >= area.Dy()-1 {
			continue
		}
		here := likeness(x, y)
		if here < leastLikeness {
			continue
		}
		west, east, north, south := likeness(x-1, y), likeness(x+1, y), likeness(x, y-1), likeness(x, y+1)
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
	slices.SortStableFunc(matches, func(a, b match) int { return cmp.Compare(a.step.dot(a.step), b.step.dot(b.step)) })
	return matches
}
