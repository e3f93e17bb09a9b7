package search

import (
	"math"
	"slices"

	"github.com/blobworld/blobworld/queryapi/rank"
)

const (
	// learnedFrom is how many of its best matches a term learns from.
	learnedFrom = 8
	// copyFactor stiffens the term as it was given, so that only near copies of the example meet it better.
	copyFactor = 4
)

// learning returns a form of the term that learnFromBest will move toward its
// best matches: query expansion (Chum et al., "Total Recall", 2007). The example
// and its copies still come first.
func (c *compiler) learning(term *rank.Likeness) rank.Either {
	given := *term
	given.Parts, given.SceneWeight = slices.Clone(term.Parts), copyFactor*term.SceneWeight
	for b := range given.Weights {
		given.Weights[b] *= copyFactor
	}
	c.learners = append(c.learners, term)
	return rank.Either{term, &given}
}

// learnFromBest looks only at what the search itself may return, so nothing hidden sways it.
func (c *compiler) learnFromBest(index *rank.Index, plan rank.Search) error {
	plan.Limit, plan.MaxDistance = learnedFrom+1, math.Inf(1)
	for _, term := range c.learners {
		plan.Expression = term
		hits, err := index.Rank(c.ctx, &plan)
		if err != nil {
			return err
		}
		var pulls []pull
		for _, hit := range hits {
			if hit.Distance > 0 {
				pulls = append(pulls, pull{hit.Signature, rank.Score(hit.Distance) / 4})
			}
		}
		shift(term, pulls)
	}
	return nil
}
