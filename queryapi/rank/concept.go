package rank

import (
	"math"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
)

// Scenery asks for a built-in concept. A photo scores by the confidence in its
// blobs that have the concept, times whether they cover enough of it.
type Scenery struct {
	Surveyed
	concept blob.Concept
}

// NewScenery asks for at least a share of the photo.
func NewScenery(term string, concept blob.Concept, share float64) *Scenery {
	sure := byChance()
	covered := distances(256, func(root float64) float64 { return enough(root*root/(255*255), share) })
	return &Scenery{concept: concept, Surveyed: Surveyed{Term: term, Of: func(s *blob.Survey) float64 {
		confidence, rootShare := s.Cover(concept)
		return sure[confidence] + covered[rootShare]
	}}}
}

func (s *Scenery) confidence(region *blob.Descriptor) float64 {
	if concept, confidence := region.Concept(); concept == s.concept {
		return confidence
	}
	return 0
}

// DistancesAt implements Placed. A region meets the term no better than its photo does.
func (s *Scenery) DistancesAt(photo blob.Signature, distances []float64) {
	whole := s.Distance(photo)
	for r := range distances {
		if distances[r] = unreachable; s.confidence(photo.Region(r)) > 0 {
			distances[r] = max(whole, DistanceOf(s.confidence(photo.Region(r))))
		}
	}
}

// Explain implements Expression, with every blob that has the concept.
func (s *Scenery) Explain(photo blob.Signature) []query.Match {
	matches, total := s.Surveyed.Explain(photo), 0.0
	var regions []query.MatchedRegion
	for r := range photo.Blobs() {
		if region := photo.Region(r); s.confidence(region) > 0 {
			regions = append(regions, query.MatchedRegion{Blob: r + 1, Box: region.Box(), Share: float64(region.Area()), Score: round(s.confidence(region))})
			total += float64(region.Area())
		}
	}
	for _, region := range regions {
		region.Share = round(region.Share / max(total, math.SmallestNonzeroFloat64))
		matches[0].Regions = append(matches[0].Regions, region)
	}
	return matches
}

// ExplainAt implements Placed.
func (s *Scenery) ExplainAt(photo blob.Signature, region int) query.Match {
	return matchAt(s.Term, photo, region, max(s.Distance(photo), DistanceOf(s.confidence(photo.Region(region)))))
}

func matchAt(term string, photo blob.Signature, region int, distance float64) query.Match {
	return query.Match{Term: term, Score: Score(distance), Regions: []query.MatchedRegion{
		{Blob: region + 1, Box: photo.Region(region).Box(), Share: 1, Score: round(Score(distance))},
	}}
}

// Taught asks for a concept that users taught. A region scores the logistic
// function of its best form's logit, and a photo as its best region.
type Taught struct {
	Term  string
	Forms []blob.Linear
	// Share, unless it is 0, is how much of the photo the region should cover.
	Share float64
}

// TaughtDistance is -2 ln σ(logit), without overflow.
func TaughtDistance(logit float64) float64 {
	return 2 * (max(-logit, 0) + math.Log1p(math.Exp(-math.Abs(logit))))
}

// DistancesAt implements Placed.
func (t *Taught) DistancesAt(photo blob.Signature, distances []float64) {
	for r := range distances {
		distances[r] = math.Inf(-1)
	}
	for f := range t.Forms {
		shared := t.Forms[f].OfPhoto(photo)
		for r, logit := range distances {
			distances[r] = max(logit, shared+t.Forms[f].OfRegion(photo.Region(r)))
		}
	}
	for r, logit := range distances {
		if distances[r] = TaughtDistance(logit); t.Share > 0 {
			distances[r] += DistanceOf(enough(float64(photo.Region(r).Area()), t.Share))
		}
	}
}

func (t *Taught) best(photo blob.Signature) (region int, distance float64) {
	var room [blob.MaxRegions]float64
	t.DistancesAt(photo, room[:photo.Regions()])
	region, distance = -1, unreachable
	for r, d := range room[:photo.Regions()] {
		if d < distance {
			region, distance = r, d
		}
	}
	return region, distance
}

// Distance implements Expression.
func (t *Taught) Distance(photo blob.Signature) float64 {
	_, distance := t.best(photo)
	return distance
}

// Explain implements Expression.
func (t *Taught) Explain(photo blob.Signature) []query.Match {
	region, distance := t.best(photo)
	if region < 0 {
		return []query.Match{{Term: t.Term, Regions: []query.MatchedRegion{}}}
	}
	return []query.Match{matchAt(t.Term, photo, region, distance)}
}

// ExplainAt implements Placed.
func (t *Taught) ExplainAt(photo blob.Signature, region int) query.Match {
	var room [blob.MaxRegions]float64
	t.DistancesAt(photo, room[:photo.Regions()])
	return matchAt(t.Term, photo, region, room[region])
}
