package describe

import (
	"math"
	"math/bits"
	"sync"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/plane"
	"github.com/blobworld/blobworld/segmenter/regions"
)

// negative is 1 for a value below zero and 0 otherwise, without a branch.
func negative(value float32) int { return int(math.Float32bits(value) >> 31) }

// strength puts a response on a scale of octaves from 0 to top.
func strength(squared, gain float32, top int) int {
	return min(int(0.55*kernel.Log2(squared*gain+1)), top)
}

// countTexture classes the 3 x 3 neighbourhood of each pixel, with neighbours 2^scale pixels apart.
func (h Histograms) countTexture(p *regions.Pixels, layout []uint8, scale int) {
	level, reach, step := scale, 1, 1
	var lab [3]plane.Plane
	if scale == 0 { // every other pixel each way ranks as well as all
		step = 2
	} else if scale > 1 { // sampled twice as densely as the pyramid, so that small regions get enough samples
		level, reach = scale-1, 2
	}
	for c := range lab {
		if lab[c] = p.Lab[c][level]; reach > 1 {
			lab[c] = lab[c].Blur(5)
		}
	}
	w, weight, patterns := lab[0].W, float32(step*step<<(2*level)), patternClasses()
	for y := 0; y < lab[0].H; y += step {
		up, row, down := lab[0].Row(y-reach), lab[0].Row(y), lab[0].Row(y+reach)
		aUp, aRow, aDown := lab[1].Row(y-reach), lab[1].Row(y), lab[1].Row(y+reach)
		bUp, bRow, bDown := lab[2].Row(y-reach), lab[2].Row(y), lab[2].Row(y+reach)
		for x := 0; x < w; x += step {
			left, right, pixel := max(x-reach, 0), min(x+reach, w-1), y<<level*p.Photo.W+x<<level
			cell := h.Cell(layout[pixel])
			bins, hues := (*[scaleBins]float32)(cell[ColorBins+scale*scaleBins:]), (*[hueScaleBins]float32)(cell[hueScalesAt+scale*hueScaleBins:])
			nw, n, ne, west, centre, east, sw, s, se := up[left], up[x], up[right], row[left], row[x], row[right], down[left], down[x], down[right]

			c := centre + 0.004 // a margin over the noise of flat areas
			pattern := negative(c-n) | negative(c-ne)<<1 | negative(c-east)<<2 | negative(c-se)<<3 |
				negative(c-s)<<4 | negative(c-sw)<<5 | negative(c-west)<<6 | negative(c-nw)<<7
			bins[patternAt+int(patterns[pattern&255])] += weight

			dx, dy := (ne+se-nw-sw)*0.25+(east-west)*0.5, (sw+se-nw-ne)*0.25+(s-n)*0.5
			slope := dx*dx + dy*dy
			direction := int(4 + 3.99*dy/(kernel.Abs(dx)+kernel.Abs(dy)+1e-9))
			bins[edgeAt+8*strength(slope, 1e4, 6)+direction] += weight

			xx, yy, xy := east+west-2*centre, n+s-2*centre, (se+nw-ne-sw)*0.5
			laplacian, stretch := xx+yy, xx-yy
			ridge := stretch*stretch + xy*xy
			form := (1 + 2*negative(stretch*laplacian)) * negative(xy*xy-stretch*stretch) // 1 vertical, 3 horizontal
			form += 2 * negative(stretch*stretch-xy*xy)                                   // diagonal
			form *= negative(0.4*laplacian*laplacian - ridge)                             // 0 for a spot
			bins[curveAt+8*strength(laplacian*laplacian+ridge, 3e3, 5)+4*negative(laplacian)+form] += weight

			ax, ay, bx, by := aRow[right]-aRow[left], aDown[x]-aUp[x], bRow[right]-bRow[left], bDown[x]-bUp[x]
			red, yellow := ax*ax+ay*ay, bx*bx+by*by
			hue := negative(red-yellow) | negative(ax*dx+ay*dy)<<1 | negative(bx*dx+by*dy)<<2
			hues[colorEdgeAt+8*strength(red+yellow, 8e3, 4)+hue] += weight

			tint := 2*negative(0.003-slope-laplacian*laplacian) + negative(laplacian)
			hues[tintAt+4*int(p.Colors.Channel[pixel])+tint] += weight
		}
	}
}

// patternClasses sorts the 256 local binary patterns (Ojala et al., 2002). One
// with at most two changes around the ring shares a class only with its mirror
// image; the others are classed by their changes and their count of ones.
var patternClasses = sync.OnceValue(func() *[256]uint8 {
	var classes [256]uint8
	numbers := map[int]uint8{}
	for pattern := range classes {
		ring := uint8(pattern)
		key := int(min(ring, bits.RotateLeft8(bits.Reverse8(ring), 1)))
		if changes := bits.OnesCount8(ring ^ bits.RotateLeft8(ring, 1)); changes > 2 {
			key = min(changes, 6)<<8 | bits.OnesCount8(ring)
		}
		if _, seen := numbers[key]; !seen {
			numbers[key] = uint8(len(numbers))
		}
		classes[pattern] = numbers[key]
	}
	return &classes
})
