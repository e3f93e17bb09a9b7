// Package moments sums pixel positions into the centroid and scatter matrix of
// section 4.1 of Carson et al., "Region-Based Image Querying", 1997.
package moments

import (
	"math"

	"github.com/blobworld/blobworld/segmenter/components"
)

// Sums are the raw moments of a set of pixels. Pixel x, y is the unit square
// with its top left corner there, so even one pixel has a shape.
type Sums struct {
	N, X, Y, XX, XY, YY int64
	// Left, Top, Right and Bottom bound the set; the last two are exclusive.
	Left, Top, Right, Bottom int
}

// AddRun adds the pixels from, ..., to-1 of row y, of which there is at least one.
func (s *Sums) AddRun(from, to, y int) {
	a, b, row := int64(from), int64(to), int64(y)
	n, x := b-a, (a+b-1)*(b-a)/2
	xx := ((b-1)*b*(2*b-1) - (a-1)*a*(2*a-1)) / 6
	if s.N == 0 {
		s.Left, s.Top, s.Right, s.Bottom = from, y, to, y+1
	}
	s.N, s.X, s.Y, s.XX, s.XY, s.YY = s.N+n, s.X+x, s.Y+n*row, s.XX+xx, s.XY+x*row, s.YY+n*row*row
	s.Left, s.Top, s.Right, s.Bottom = min(s.Left, from), min(s.Top, y), max(s.Right, to), max(s.Bottom, y+1)
}

// Merge adds a disjoint set.
func (s *Sums) Merge(t *Sums) {
	switch {
	case t.N == 0:
	case s.N == 0:
		*s = *t
	default:
		s.N, s.X, s.Y, s.XX, s.XY, s.YY = s.N+t.N, s.X+t.X, s.Y+t.Y, s.XX+t.XX, s.XY+t.XY, s.YY+t.YY
		s.Left, s.Top, s.Right, s.Bottom = min(s.Left, t.Left), min(s.Top, t.Top), max(s.Right, t.Right), max(s.Bottom, t.Bottom)
	}
}

// OfLabels returns the sums of each label from 0 to count-1 in a picture w
// wide. Negative labels are passed over.
func OfLabels(labels []int32, w, count int) []Sums {
	sums, room := make([]Sums, count), make([]int32, w)
	for y := range len(labels) / w {
		row, from := labels[y*w:][:w], 0
		for _, to := range components.RunEnds(room, row) {
			if row[from] >= 0 {
				sums[row[from]].AddRun(from, int(to), y)
			}
			from = int(to)
		}
	}
	return sums
}

// Ellipse is a centroid X, Y and a scatter matrix, in pixels.
type Ellipse struct{ X, Y, XX, XY, YY float64 }

// Ellipse returns c = Σx / N and S = Σ(x-c)(x-c)ᵀ / N. The set must not be empty.
func (s *Sums) Ellipse() Ellipse {
	const pixelVariance = 1.0 / 12
	n := float64(s.N)
	x, y := float64(s.X)/n, float64(s.Y)/n
	return Ellipse{
		X: x + 0.5, Y: y + 0.5,
		XX: float64(s.XX)/n - x*x + pixelVariance, XY: float64(s.XY)/n - x*y, YY: float64(s.YY)/n - y*y + pixelVariance,
	}
}

// Eigenvalues returns λ1 ≥ λ2. A solid ellipse's half axes are 2√λ.
func (e Ellipse) Eigenvalues() (major, minor float64) {
	mean, half := (e.XX+e.YY)/2, math.Hypot((e.XX-e.YY)/2, e.XY)
	return mean + half, mean - half
}

// Anisotropy is 1 - λ2/λ1: 0 for a disc, near 1 for a line.
func (e Ellipse) Anisotropy() float64 {
	major, minor := e.Eigenvalues()
	return 1 - minor/major
}

// Orientation is the long axis's angle from the x axis towards y, in [0, π).
func (e Ellipse) Orientation() float64 {
	return math.Mod(math.Atan2(2*e.XY, e.XX-e.YY)/2+math.Pi, math.Pi)
}
