package search

import (
	"math"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/rank"
)

const (
	// learnedFrom is how many of its best matches a term learns from.
	learnedFrom = 10
	// Together they outweigh the example by up to pullOfBest, and no one of them by more than pullOfOne.
	pullOfBest, pullOfOne = 6, 1
	// A match pulls e times less for each fading that it is farther than the best, or
	// than plausible. Both are squared distances between unit vectors; chance gives 2.
	fading, plausible = 0.14, 0.9
	// firstContext weakens a region's context at first, so that the same thing in
	// other surroundings is among the best. If they differ, their mean context counts for little.
	firstContext = 0.35
	// copyFactor stiffens the term as it was given, so that only near copies of the example meet it better.
	copyFactor = 8
	// mostStiffness bounds how much learning multiplies the weights.
	mostStiffness = 4
	// A term that weighs the learned summaries less than this has nothing to learn.
	leastSummary = 1e-3
)

// learner is a term that moves toward its best matches before the ranking that
// counts: query expansion (Chum et al., "Total Recall", 2007).
type learner struct {
	term *rank.Likeness
	// context multiplies the scene's weight in the first ranking.
	context float64
	// stiffness has multiplied the term's weights since.
	stiffness float64
}

// learning returns the term in two forms: one that will learn, and one that keeps
// the example and its copies first.
func (c *compiler) learning(term *rank.Likeness, whole bool) rank.Expression {
	if summaryWeight(term) < leastSummary {
		return term
	}
	given, l := *term, &learner{term: term, context: firstContext, stiffness: 1}
	given.Parts = slices.Clone(term.Parts)
	stiffen(&given, copyFactor)
	if whole {
		l.context = 1
	}
	c.learners = append(c.learners, l)
	return rank.Either{term, &given}
}

func summaryWeight(term *rank.Likeness) float64 {
	return term.Weights[blob.ColorMix] + term.Weights[blob.TextureMix] + term.SceneWeight
}

func stiffen(term *rank.Likeness, factor float64) {
	term.SceneWeight *= factor
	for b := range term.Weights {
		term.Weights[b] *= factor
	}
}

// learnFromBest looks only at what the search itself may return, so nothing hidden sways it.
func (c *compiler) learnFromBest(index *rank.Index, plan rank.Search) error {
	if len(c.learners) == 0 {
		return nil
	}
	firsts, expressions := make([]rank.Likeness, len(c.learners)), make([]rank.Expression, len(c.learners))
	for i, l := range c.learners {
		firsts[i], expressions[i] = *l.term, &firsts[i]
		firsts[i].SceneWeight *= l.context
	}
	plan.Limit, plan.MaxDistance = learnedFrom+1, math.Inf(1)
	rankings, err := index.RankEach(c.ctx, &plan, expressions...)
	if err != nil {
		return err
	}
	plan.Limit = contrastedWith
	sample := index.Draw(&plan)
	for i, hits := range rankings {
		others := without(sample, hits)
		// The example itself has nothing to teach.
		if hits = slices.DeleteFunc(hits, func(hit rank.Hit) bool { return hit.Distance == 0 }); len(hits) > 0 {
			c.learners[i].learn(pullsOf(hits[:min(len(hits), learnedFrom)], summaryWeight(&firsts[i])), others)
		}
	}
	return nil
}

func without(sample []rank.Drawn, hits []rank.Hit) (others []blob.Signature) {
	for _, photo := range sample {
		if photo.Signature.Regions() > 0 && !slices.ContainsFunc(hits, func(hit rank.Hit) bool { return hit.ID == photo.ID }) {
			others = append(others, photo.Signature)
		}
	}
	return others
}

func pullsOf(hits []rank.Hit, unit float64) []pull {
	pulls, total, best := make([]pull, len(hits)), 0.0, hits[0].Distance/unit
	for i, hit := range hits {
		pulls[i] = pull{hit.Signature, math.Exp((best - hit.Distance/unit) / fading)}
		total += pulls[i].weight
	}
	trust := math.Exp(-max(best-plausible, 0) / fading)
	for i := range pulls {
		pulls[i].weight = trust * min(pullOfBest*pulls[i].weight/total, pullOfOne)
	}
	return pulls
}

// learn brings the term nearer to the matches and away from the others, which alone
// would flatter the matches. So it then stiffens the term until they score as they did, on average.
func (l *learner) learn(pulls []pull, others []blob.Signature) {
	total := func() (sum float64) {
		for _, pull := range pulls {
			sum += pull.weight * l.term.Distance(pull.photo)
		}
		return sum + math.SmallestNonzeroFloat32
	}
	before := total()
	shift(l.term, pulls)
	contrast(l.term, others)
	l.stiffness = min(max(before/total(), 1), mostStiffness)
	stiffen(l.term, l.stiffness)
}
