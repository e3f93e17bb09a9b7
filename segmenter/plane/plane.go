// Package plane holds one number a pixel, with separable filters and pyramids.
package plane

import "github.com/blobworld/blobworld/internal/kernel"

// Plane is W x H values in reading order.
type Plane struct {
	W, H int
	Pix  []float32
}

// New returns a plane of zeros.
func New(w, h int) Plane { return Plane{W: w, H: h, Pix: make([]float32, w*h)} }

// Row returns row y, or the nearest row to it.
func (p Plane) Row(y int) []float32 { return p.Pix[min(max(y, 0), p.H-1)*p.W:][:p.W] }

// At returns the value at x, y, or at the nearest pixel to it.
func (p Plane) At(x, y int) float32 { return p.Row(y)[min(max(x, 0), p.W-1)] }

// Binomial returns row n-1 of Pascal's triangle, scaled to sum to 1. It
// approximates a Gaussian of variance (n-1)/4.
func Binomial(n int) []float32 {
	taps := make([]float32, n)
	taps[0] = 1
	for row := 1; row < n; row++ {
		for k := row; k > 0; k-- {
			taps[k] = (taps[k] + taps[k-1]) / 2
		}
		taps[0] /= 2
	}
	return taps
}

// Reduce is one step of a Gaussian pyramid (Burt and Adelson, 1983): pixel x, y
// of the result is the 5 x 5 binomial mean around 2x, 2y.
func (p Plane) Reduce() Plane {
	taps := Binomial(5)
	out := New((p.W+1)/2, (p.H+1)/2)
	smooth, filter := make([]float32, 2*out.W), NewRowFilter(p.W, taps, taps)
	for y := range out.H {
		filter.Apply(smooth[:p.W], p, 2*y)
		kernel.Evens(out.Row(y), smooth)
	}
	return out
}

// Pyramid returns p and its reductions, levels planes in all.
func (p Plane) Pyramid(levels int) []Plane {
	pyramid := []Plane{p}
	for len(pyramid) < levels {
		p = p.Reduce()
		pyramid = append(pyramid, p)
	}
	return pyramid
}

// Times multiplies pixel by pixel.
func (p Plane) Times(q Plane) Plane {
	out := New(p.W, p.H)
	kernel.Multiply(out.Pix, p.Pix, q.Pix)
	return out
}
