// Package mixture fits a mixture of full-covariance Gaussians in the colour cone
// by Expectation-Maximization (Dempster, Laird and Rubin, 1977), as in section 4
// of Carson et al., "Region-Based Image Querying", 1997.
package mixture

import "math"

// Point is a place in the colour cone.
type Point = [3]float64

// Mixture is a weighted set of Gaussians.
type Mixture []Gaussian

// Start returns one Gaussian for each group, from 0 to groups-1, that has any
// points. Points with a negative group shape none of them.
func Start(points []Point, group []int, groups int) Mixture {
	sums := make([]statistics, groups)
	for i, point := range points {
		if group[i] >= 0 {
			terms := monomials(point)
			sums[group[i]].add(&terms, 1)
		}
	}
	return maximize(sums)
}

// Step is one round of EM. It returns the improved mixture, and the mean log
// likelihood of the points under m.
func (m Mixture) Step(points []Point) (next Mixture, logLikelihood float64) {
	// A Gaussian this far below the best adds nothing that a float32 colour can show.
	const negligible = -16
	sums, shares := make([]statistics, len(m)), make([]float64, len(m))
	for _, point := range points {
		terms, best := monomials(point), math.Inf(-1)
		for k := range m {
			if shares[k] = m[k].logDensity(&terms); shares[k] > best {
				best = shares[k]
			}
		}
		total := 0.0
		for k, density := range shares {
			shares[k] = 0
			if density-best > negligible {
				shares[k] = math.Exp(density - best)
				total += shares[k]
			}
		}
		for k, share := range shares {
			if share > 0 {
				sums[k].add(&terms, share/total)
			}
		}
		logLikelihood += best + math.Log(total)
	}
	return maximize(sums), logLikelihood / float64(len(points))
}

// Fit steps until the mean log likelihood gains less than tolerance, or for maxSteps.
func (m Mixture) Fit(points []Point, maxSteps int, tolerance float64) Mixture {
	previous := math.Inf(-1)
	for range maxSteps {
		var logLikelihood float64
		if m, logLikelihood = m.Step(points); logLikelihood-previous < tolerance {
			break
		}
		previous = logLikelihood
	}
	return m
}

func maximize(sums []statistics) Mixture {
	total := 0.0
	for _, s := range sums {
		total += s[0]
	}
	m := make(Mixture, 0, len(sums))
	for _, s := range sums {
		if s[0] > 1e-9*total {
			m = append(m, s.gaussian(total))
		}
	}
	return m
}
