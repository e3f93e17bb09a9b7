// Package mixture fits a mixture of full-covariance Gaussians in the colour cone
// by Expectation-Maximization (Dempster, Laird and Rubin, 1977), as in section 4
// of Carson et al., "Region-Based Image Querying", 1997.
package mixture

import (
	"math"

	"github.com/blobworld/blobworld/internal/kernel"
)

// Mixture is a weighted set of Gaussians.
type Mixture []Gaussian

// Start returns one Gaussian for each group, from 0 to groups-1, that has any
// points. Points with a negative group shape none of them.
func Start(points Points, group []int, groups int) Mixture {
	sums, member := make([]statistics, groups), make([]float32, points.Len())
	for k := range sums {
		for i := range member {
			member[i] = float32(kernel.Bit(group[i] == k))
		}
		sums[k] = weigh(points, member)
	}
	return maximize(sums)
}

// Step is one round of EM. It returns the improved mixture, and the mean log
// likelihood of the points under m.
func (m Mixture) Step(points Points) (next Mixture, logLikelihood float64) {
	return m.step(points, make([]float32, (len(m)+2)*points.Len()))
}

// step needs room for two rows more than there are Gaussians.
func (m Mixture) step(points Points, room []float32) (next Mixture, logLikelihood float64) {
	n := points.Len()
	best, total := room[:n], room[n:2*n]
	shares := func(k int) []float32 { return room[(k+2)*n:][:n] }
	for k := range m {
		if m[k].logDensities(shares(k), points); k == 0 {
			copy(best, shares(k))
		}
		kernel.Max(best, best, shares(k))
	}
	clear(total)
	for k := range m {
		kernel.Subtract(shares(k), shares(k), best)
		kernel.Exp(shares(k), shares(k))
		kernel.Add(total, shares(k))
	}
	sums := make([]statistics, len(m))
	for k := range m {
		kernel.Divide(shares(k), shares(k), total)
		sums[k] = weigh(points, shares(k))
	}
	// Each total is from 1 to len(m), so one logarithm serves for many of them.
	product := 1.0
	for i, value := range total {
		logLikelihood += float64(best[i])
		if product *= float64(value); product > 1e200 {
			logLikelihood, product = logLikelihood+math.Log(product), 1
		}
	}
	return maximize(sums), (logLikelihood + math.Log(product)) / float64(n)
}

// Fit steps until the mean log likelihood gains less than tolerance, or for maxSteps.
func (m Mixture) Fit(points Points, maxSteps int, tolerance float64) Mixture {
	previous, room := math.Inf(-1), make([]float32, (len(m)+2)*points.Len())
	for range maxSteps {
		var logLikelihood float64
		if m, logLikelihood = m.step(points, room); logLikelihood-previous < tolerance {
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
