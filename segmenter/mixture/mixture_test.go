package mixture

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
)

func rows(points []Point) Points {
	var axes [3][]float32
	for _, point := range points {
		for i, value := range point {
			axes[i] = append(axes[i], float32(value))
		}
	}
	return NewPoints(axes[0], axes[1], axes[2])
}

// exactLikelihood works in double precision, from the means and covariances alone.
func exactLikelihood(m Mixture, points []Point) (mean float64) {
	densities := make([]float64, len(points))
	for _, g := range m {
		var covariance mat.Cholesky
		covariance.Factorize(mat.NewSymDense(3, slices.Concat(g.Covariance[0][:], g.Covariance[1][:], g.Covariance[2][:])))
		for i, point := range points {
			distance := stat.Mahalanobis(mat.NewVecDense(3, point[:]), mat.NewVecDense(3, g.Mean[:]), &covariance)
			densities[i] += g.Weight * math.Exp(-(distance*distance+covariance.LogDet()+3*math.Log(2*math.Pi))/2)
		}
	}
	for _, density := range densities {
		mean += math.Log(density) / float64(len(points))
	}
	return mean
}

func TestRecoversAKnownMixture(t *testing.T) {
	// 70% with x = 0.1u and y = 0.06u + 0.04v, so that xx = 0.01, xy = 0.006 and yy = 0.0052.
	random := rand.New(rand.NewPCG(1, 1))
	points, groups := make([]Point, 20000), make([]int, 20000)
	for i := range points {
		u, v, w := random.NormFloat64(), random.NormFloat64(), random.NormFloat64()
		if points[i] = (Point{0.1 * u, 0.06*u + 0.04*v, 0.5 + 0.05*w}); i%10 >= 7 {
			points[i] = Point{0.2 + 0.03*u, -0.1 + 0.03*v, 0.6 + 0.03*w}
		}
		if points[i][0] > 0.05 { // a wrong border, as colour names give
			groups[i] = 1
		}
	}
	m := Start(rows(points), groups, 2).Fit(rows(points), 100, 1e-7)
	for name, pair := range map[string][3]float64{
		"weight": {m[0].Weight, 0.7, 0.01}, "first mean": {m[0].Mean[2], 0.5, 0.003}, "second mean": {m[1].Mean[0], 0.2, 0.003},
		"xx": {m[0].Covariance[0][0], 0.01, 4e-4}, "xy": {m[0].Covariance[0][1], 0.006, 3e-4},
		"yy": {m[0].Covariance[1][1], 0.0052, 3e-4}, "second zz": {m[1].Covariance[2][2], 0.0009, 1e-4},
	} {
		if math.Abs(pair[0]-pair[1]) > pair[2] {
			t.Errorf("%s is %.4f, want %.4f", name, pair[0], pair[1])
		}
	}
}

func TestLikelihoodOfOneGaussian(t *testing.T) {
	// The corners of a cube of side 2 have unit covariance, and each lies √3 from the mean.
	var points []Point
	for i := range 8 {
		points = append(points, Point{float64(i & 1 * 2), float64(i & 2), float64(i & 4 / 2)})
	}
	_, got := Start(rows(points), make([]int, 8), 1).Step(rows(points))
	if want := -1.5*math.Log(2*math.Pi) - 1.5; math.Abs(got-want) > 1e-6 {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLikelihoodNeverFalls(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for trial := range 60 {
		// Few levels give the repeated and coplanar colours of flat and grey pictures.
		levels, k := 1+random.IntN(12), 1+random.IntN(6)
		points, groups := make([]Point, 1+random.IntN(200)), []int{}
		for i := range points {
			for axis := trial % 3; axis < 3; axis++ {
				points[i][axis] = float64(random.IntN(levels)) / float64(levels)
			}
			groups = append(groups, random.IntN(k))
		}
		m, previous := Start(rows(points), groups, k), math.Inf(-1)
		for step := range 25 {
			likelihood := exactLikelihood(m, points)
			if m, _ = m.Step(rows(points)); !(likelihood >= previous-1e-6) {
				t.Fatalf("trial %d, step %d: fell from %v to %v", trial, step, previous, likelihood)
			}
			previous = likelihood
		}
	}
}
