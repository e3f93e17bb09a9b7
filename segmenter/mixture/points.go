package mixture

import "github.com/blobworld/blobworld/internal/kernel"

// Point is a place in the colour cone.
type Point = [3]float64

const (
	termCount = 10
	// midValue is taken from z, as small monomials lose less to rounding.
	midValue = 0.5
)

// Points holds one row for each of the monomials 1, x, y, z, xx, yy, zz, xy, xz
// and yz. Both a Gaussian's sufficient statistics and its log density are linear in them.
type Points []float32

// NewPoints returns the points with these coordinates.
func NewPoints(x, y, z []float32) Points {
	p := make(Points, termCount*len(x))
	p.set(x, y, z)
	return p
}

// Len counts the points.
func (p Points) Len() int { return len(p) / termCount }

func (p Points) term(t int) []float32 { return p[t*p.Len():][:p.Len()] }

func (p Points) set(x, y, z []float32) {
	kernel.Affine(p.term(0), x, 0, 1)
	copy(p.term(1), x)
	copy(p.term(2), y)
	kernel.Affine(p.term(3), z, 1, -midValue)
	for i := range 3 {
		for j := i; j < 3; j++ {
			kernel.Multiply(p.term(productTerm(i, j)), p.term(1+i), p.term(1+j))
		}
	}
}

// productTerm returns the place of coordinate i times coordinate j among the monomials.
func productTerm(i, j int) int {
	if i == j {
		return 4 + i
	}
	return 6 + i + j
}
