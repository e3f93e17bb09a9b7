package rank

import (
	"math"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
)

// Expression is a compiled query. Its Distance is the plain scorer, the
// definition of every ranking (Carson et al., 1997, section 5.1).
//
// Photos are ranked by distance d rather than by score exp(-d/2), which would
// underflow into ties. The fuzzy min and max of scores are max and min of distances.
type Expression interface {
	Distance(photo blob.Signature) float64
	// Explain returns a match for each term below.
	Explain(photo blob.Signature) []query.Match
}

// Score turns a distance into a score from 0 to 1.
func Score(distance float64) float64 { return math.Exp(-distance / 2) }

// DistanceOf is the inverse of Score, kept finite so that it can be summed and sent.
func DistanceOf(score float64) float64 {
	return max(-2*math.Log(max(score, math.SmallestNonzeroFloat64)), 0)
}

// And scores as its worst term.
type And []Expression

// Distance implements Expression.
func (terms And) Distance(photo blob.Signature) float64 {
	worst := 0.0
	for _, term := range terms {
		worst = max(worst, term.Distance(photo))
	}
	return worst
}

// Explain implements Expression.
func (terms And) Explain(photo blob.Signature) []query.Match { return explainEach(terms, photo) }

// Or scores as its best term.
type Or []Expression

// Distance implements Expression.
func (terms Or) Distance(photo blob.Signature) float64 {
	best := math.Inf(1)
	for _, term := range terms {
		best = min(best, term.Distance(photo))
	}
	return best
}

// Explain implements Expression.
func (terms Or) Explain(photo blob.Signature) []query.Match { return explainEach(terms, photo) }

func explainEach(terms []Expression, photo blob.Signature) []query.Match {
	var matches []query.Match
	for _, term := range terms {
		matches = append(matches, term.Explain(photo)...)
	}
	return matches
}

// Not scores 1 less the score of its term.
type Not struct{ Term Expression }

// Distance implements Expression.
func (n Not) Distance(photo blob.Signature) float64 { return complement(n.Term.Distance(photo)) }

// complement returns -2 ln(1 - exp(-d/2)), accurately at both ends (Mächler,
// "Accurately Computing log(1 - exp(-|a|))", 2012). Where even that would
// underflow it falls on as 1/d, so that far photos keep their order.
func complement(distance float64) float64 {
	const far = 1200
	switch {
	case distance < 2*math.Ln2:
		return DistanceOf(-math.Expm1(-distance / 2))
	case distance < far:
		return -2 * math.Log1p(-Score(distance))
	default:
		return 2 * Score(far) * (far / distance)
	}
}

// Explain implements Expression.
func (n Not) Explain(photo blob.Signature) []query.Match {
	matches := n.Term.Explain(photo)
	for i := range matches {
		matches[i].Negated = !matches[i].Negated
	}
	return matches
}
