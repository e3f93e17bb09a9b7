package plane

import "github.com/blobworld/blobworld/internal/kernel"

// RowFilter is Filter one row at a time, for results that need not be kept.
type RowFilter struct{ horizontal, vertical, padded []float32 }

// NewRowFilter returns a filter of planes w wide, for one goroutine.
func NewRowFilter(w int, horizontal, vertical []float32) *RowFilter {
	return &RowFilter{horizontal, vertical, make([]float32, w+len(horizontal)-1)}
}

// Apply writes row y of the filtered plane to dst.
func (f *RowFilter) Apply(dst []float32, p Plane, y int) {
	margin, vertical := len(f.horizontal)/2, f.vertical
	row := f.padded[margin:][:p.W]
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
		f.padded[i], f.padded[margin+p.W+i] = row[0], row[p.W-1]
	}
	kernel.Combine(dst, f.padded, 1, f.horizontal)
}

// Filter correlates with the outer product of two odd-length filters. The
// border pixels repeat outwards.
func (p Plane) Filter(horizontal, vertical []float32) Plane {
	out, filter := New(p.W, p.H), NewRowFilter(p.W, horizontal, vertical)
	for y := range p.H {
		filter.Apply(out.Row(y), p, y)
	}
	return out
}

// Blur smooths with an n x n binomial window; n is odd.
func (p Plane) Blur(n int) Plane { return p.BlurInto(make([]float32, len(p.Pix)), n) }
