package rank

import (
	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
)

// Either is one term in two forms. A photo counts as meeting
// it in the form that it meets better.
type Either [2]*Likeness

// Distance implements Expression.
func (e Either) Distance(photo blob.Signature) float64 {
	return min(e[0].Distance(photo), e[1].Distance(photo))
}

// Explain implements Expression.
func (e Either) Explain(photo blob.Signature) []query.Match {
	return []query.Match{e.ExplainAt(photo, -1)}
}

// DistancesAt implements Placed.
func (e Either) DistancesAt(photo blob.Signature, distances []float64) {
	var room [blob.MaxRegions]float64
	others := room[:len(distances)]
	e[0].DistancesAt(photo, distances)
	e[1].DistancesAt(photo, others)
	for r, other := range others {
		distances[r] = min(distances[r], other)
	}
}

// ExplainAt implements Placed.
func (e Either) ExplainAt(photo blob.Signature, region int) query.Match {
	first, second := e[0].ExplainAt(photo, region), e[1].ExplainAt(photo, region)
	if second.Score > first.Score {
		return second
	}
	return first
}
