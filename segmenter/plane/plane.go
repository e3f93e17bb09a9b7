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

// Blur smooths with an n x n binomial window; n is odd.
func (p Plane) Blur(n int) Plane {
	taps := Binomial(n)
	return p.Filter(taps, taps)
}

// Filter correlates with the outer product of two odd-length filters. The
// border pixels repeat outwards.
func (p Plane) Filter(horizontal, vertical []float32) Plane {
	out, padded := New(p.W, p.H), make([]float32, p.W+len(horizontal)-1)
	for y := range p.H {
		p.filterRow(out.Row(y), padded, y, horizontal, vertical)
	}
	return out
}

func (p Plane) filterRow(dst, padded []float32, y int, horizontal, vertical []float32) {
	margin := len(horizontal) / 2
	row := padded[margin:][:p.W]
	top, bottom := y-len(vertical)/2, y+len(vertical)/2
	if top < 0 || bottom >= p.H {
		var room [32]float32
		folded := append(room[:0], vertical...)
		for ; top < 0; top, folded = top+1, folded[1:] {
			folded[1] += folded[0]
		}
		for ; bottom >= p.H; bottom, folded = bottom-1, folded[:len(folded)-1] {
			folded[len(folded)-2] += folded[len(folded)-1]
		}
		vertical = folded
	}
	kernel.Combine(row, p.Pix[top*p.W:], p.W, vertical)
	for i := range margin {
		padded[i], padded[margin+p.W+i] = row[0], row[p.W-1]
	}
	kernel.Combine(dst, padded, 1, horizontal)
}

// Reduce is one step of a Gaussian pyramid (Burt and Adelson, 1983): pixel x, y
// of the result is the 5 x 5 binomial mean around 2x, 2y.
func (p Plane) Reduce() Plane {
	taps := Binomial(5)
	out := New((p.W+1)/2, (p.H+1)/2)
	smooth, padded := make([]float32, p.W), make([]float32, p.W+len(taps)-1)
	for y := range out.H {
		p.filterRow(smooth, padded, 2*y, taps, taps)
		row := out.Row(y)
		for x := range row {
			row[x] = smooth[2*x]
		}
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

// Gradient returns the central differences along x and y, in value per pixel.
func (p Plane) Gradient() (dx, dy Plane) {
	difference, keep := []float32{-0.5, 0, 0.5}, []float32{1}
	return p.Filter(difference, keep), p.Filter(keep, difference)
}

// Times multiplies pixel by pixel.
func (p Plane) Times(q Plane) Plane {
	out := New(p.W, p.H)
	for i, value := range q.Pix[:len(p.Pix)] {
		out.Pix[i] = p.Pix[i] * value
	}
	return out
}
