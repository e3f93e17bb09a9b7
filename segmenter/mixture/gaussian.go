package mixture

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/blobworld/blobworld/internal/kernel"
)

// minVariance keeps a flat colour from collapsing a Gaussian. Raising small
// eigenvalues to a floor is the exact M-step under that constraint, so the
// likelihood still never falls; adding a ridge would not keep that promise.
const minVariance = 0.015 * 0.015

// Gaussian is one weighted component.
type Gaussian struct {
	Weight     float64
	Mean       Point
	Covariance [3][3]float64
	// coefficients give log(Weight * density) from the monomials.
	coefficients [termCount]float64
}

// logDensities writes log(Weight * density) for each point.
func (g *Gaussian) logDensities(dst []float32, points Points) {
	var coefficients [termCount]float32
	for t, c := range g.coefficients {
		coefficients[t] = float32(c)
	}
	kernel.Combine(dst, points, points.Len(), coefficients[:])
}

// statistics are weighted sums of the monomials.
type statistics [termCount]float64

func weigh(points Points, weights []float32) (s statistics) {
	for t := range s {
		s[t] = float64(kernel.Dot(weights, points.term(t)))
	}
	return s
}

func (s *statistics) gaussian(total float64) Gaussian {
	g, mean := Gaussian{Weight: s[0] / total}, Point{s[1] / s[0], s[2] / s[0], s[3] / s[0]}
	g.Mean = Point{mean[0], mean[1], mean[2] + midValue}
	scatter := mat.NewSymDense(3, nil)
	for i := range 3 {
		for j := i; j < 3; j++ {
			scatter.SetSym(i, j, s[productTerm(i, j)]/s[0]-mean[i]*mean[j])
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
		offset := u[0]*mean[0] + u[1]*mean[1] + u[2]*mean[2]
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
