package mixture

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// minVariance keeps a flat colour from collapsing a Gaussian. Raising small
// eigenvalues to a floor is the exact M-step under that constraint, so the
// likelihood still never falls; adding a ridge would not keep that promise.
const minVariance = 0.015 * 0.015

const termCount = 10

// monomials returns 1, x, y, z, xx, yy, zz, xy, xz, yz. Both a Gaussian's
// sufficient statistics and its log density are linear in them.
func monomials(p Point) [termCount]float64 {
	x, y, z := p[0], p[1], p[2]
	return [termCount]float64{1, x, y, z, x * x, y * y, z * z, x * y, x * z, y * z}
}

// productTerm returns the place of coordinate i times coordinate j among the monomials.
func productTerm(i, j int) int {
	if i == j {
		return 4 + i
	}
	return 6 + i + j
}

// Gaussian is one weighted component.
type Gaussian struct {
	Weight     float64
	Mean       Point
	Covariance [3][3]float64
	// coefficients give log(Weight * density) from the monomials.
	coefficients [termCount]float64
}

func (g *Gaussian) logDensity(t *[termCount]float64) float64 {
	c := &g.coefficients
	return (c[0] + c[1]*t[1] + c[2]*t[2]) + (c[3]*t[3] + c[4]*t[4] + c[5]*t[5]) + (c[6]*t[6] + c[7]*t[7]) + (c[8]*t[8] + c[9]*t[9])
}

// statistics are weighted sums of the monomials.
type statistics [termCount]float64

func (s *statistics) add(terms *[termCount]float64, weight float64) {
	for i := range s {
		s[i] += weight * terms[i]
	}
}

func (s *statistics) gaussian(total float64) Gaussian {
	g := Gaussian{Weight: s[0] / total, Mean: Point{s[1] / s[0], s[2] / s[0], s[3] / s[0]}}
	scatter := mat.NewSymDense(3, nil)
	for i := range 3 {
		for j := i; j < 3; j++ {
			scatter.SetSym(i, j, s[productTerm(i, j)]/s[0]-g.Mean[i]*g.Mean[j])
		}
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(scatter, true) {
		panic("mixture: a finite symmetric matrix has no eigenvectors")
	}
	var axes mat.Dense
	eigen.VectorsTo(&axes)

	// log N(x) = -(3 log 2π + Σ log λ + Σ (u·x - u·μ)² / λ) / 2 over eigenpairs λ, u.
	g.coefficients[0] = math.Log(g.Weight) - 1.5*math.Log(2*math.Pi)
	for k, variance := range eigen.Values(nil) {
		variance = max(variance, minVariance)
		u := Point{axes.At(0, k), axes.At(1, k), axes.At(2, k)}
		offset := u[0]*g.Mean[0] + u[1]*g.Mean[1] + u[2]*g.Mean[2]
		g.coefficients[0] -= (math.Log(variance) + offset*offset/variance) / 2
		for i := range 3 {
			g.coefficients[1+i] += u[i] * offset / variance
			for j := range 3 {
				g.coefficients[productTerm(i, j)] -= u[i] * u[j] / variance / 2
				g.Covariance[i][j] += u[i] * u[j] * variance
			}
		}
	}
	return g
}
