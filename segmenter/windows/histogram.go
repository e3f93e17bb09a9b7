package windows

import (
	"math"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/plane"
)

// bins divides the full circle, so opposite gradients lie bins/2 apart.
const bins = 16

// histograms holds, for each window, the mean gradient magnitude by direction.
type histograms struct {
	w, h int
	all  []float32
}

func (hs histograms) at(window int) *[bins]float32 { return (*[bins]float32)(hs.all[window*bins:]) }

func hypot(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }

// measure fills w x h windows of 1<<shift pixels a side; shift is 1 or 2.
func measure(luma plane.Plane, shift, w, h int) histograms {
	// Scharr's filters (2000) favour no direction, as plain differences do.
	difference, smooth := []float32{-0.5, 0, 0.5}, []float32{3.0 / 16, 10.0 / 16, 3.0 / 16}
	dx, dy := luma.Filter(difference, smooth), luma.Filter(smooth, difference)
	// The pixels of one colour of a chequerboard are enough for the larger windows.
	step := shift
	hs, share := histograms{w, h, make([]float32, w*h*bins)}, float32(step)/float32(int(1)<<(2*shift))
	for y := range luma.H {
		row, across, down := hs.all[(y>>shift)*w*bins:], dx.Row(y), dy.Row(y)
		for x := y % step; x < len(across); x += step {
			row[(x>>shift)*bins+direction(across[x], down[x])] += share * hypot(across[x], down[x])
		}
	}
	return hs
}

// direction is the nearest multiple of 22.5 degrees, found from sign bits
// because branches on a gradient cannot be predicted.
func direction(dx, dy float32) int {
	sign := func(v float32) int { return int(math.Float32bits(v) >> 31) }
	const tan11, tan34 = 0.19891, 0.66818
	x, y := kernel.Abs(dx), kernel.Abs(dy)
	bin := sign(tan11*x-y) + sign(tan34*x-y) + sign(x-tan34*y) + sign(x-tan11*y)
	bin += sign(dx) * (bins/2 - 2*bin)
	return (bin - sign(dy)*2*bin) & (bins - 1)
}

// pooled blends each histogram with those of the windows around it.
func (hs histograms) pooled(taps []float32) histograms {
	rows := plane.Plane{W: hs.w * bins, H: hs.h, Pix: hs.all}.Filter([]float32{1}, taps)
	margin := len(taps) / 2
	padded := make([]float32, (hs.w+2*margin)*bins)
	for y := range hs.h {
		row := rows.Row(y)
		copy(padded[margin*bins:], row)
		for i := range margin {
			copy(padded[i*bins:], row[:bins])
			copy(padded[(margin+hs.w+i)*bins:], row[len(row)-bins:])
		}
		kernel.Combine(row, padded, bins, taps)
	}
	return histograms{hs.w, hs.h, rows.Pix}
}

// dc is a histogram's sum: the mean gradient magnitude.
func dc(h *[bins]float32) (sum float32) {
	for _, value := range h {
		sum += value
	}
	return sum
}

// correlation is the normalised cross-correlation of a histogram with itself
// turned by 180 degrees. An edge has gradients one way only and gives 0; each
// stripe or spot has two sides, and gives 1.
func correlation(h *[bins]float32) float32 {
	var cross, energy float32
	for i := range bins / 2 {
		// Adding the next bin forgives sides that are not quite parallel.
		a, b := h[i]+h[i+1], h[i+bins/2]+h[(i+bins/2+1)%bins]
		cross, energy = cross+2*a*b, energy+a*a+b*b
	}
	return cross / (energy + 1e-12)
}

// harmonic is the size of a histogram's Fourier component with the given number
// of peaks round the circle, as a share of the sum: 2 for parallel edges, 4 for a grid.
func harmonic(h *[bins]float32, peaks int) float32 {
	const c1, c2, c3 = 0.92388, 0.70711, 0.38268
	cosine := [bins]float32{1, c1, c2, c3, 0, -c3, -c2, -c1, -1, -c1, -c2, -c3, 0, c3, c2, c1}
	var re, im float32
	for i, value := range h {
		re += value * cosine[i*peaks&(bins-1)]
		im += value * cosine[(i*peaks+bins/4)&(bins-1)]
	}
	return float32(math.Sqrt(float64(re*re+im*im))) / (dc(h) + 1e-12)
}
