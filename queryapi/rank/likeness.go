package rank

import (
	"math"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
)

// Likeness is the paper's atomic query.
type Likeness struct {
	Term    string
	Target  blob.Descriptor
	Weights [blob.Blocks]float64
}

func (l *Likeness) best(photo blob.Signature) (index int, distance float64) {
	index, distance = -1, math.MaxFloat32
	for r := range photo.Regions() {
		d := 0.0
		for b := range blob.Block(blob.Blocks) {
			sum, theirs := 0, photo.Region(r).Block(b)
			for i, mine := range l.Target.Block(b) {
				difference := int(int8(mine)) - int(int8(theirs[i]))
				sum += difference * difference
			}
			d += l.Weights[b] * float64(sum) / (b.Steps() * b.Steps())
		}
		if d < distance {
			index, distance = r, d
		}
	}
	return index, distance
}

// Distance implements Expression.
func (l *Likeness) Distance(photo blob.Signature) float64 {
	_, distance := l.best(photo)
	return distance
}

// Explain implements Expression.
func (l *Likeness) Explain(photo blob.Signature) []query.Match {
	index, distance := l.best(photo)
	match := query.Match{Term: l.Term, Score: Score(distance), Regions: []query.MatchedRegion{}}
	if index >= 0 {
		match.Regions = append(match.Regions, query.MatchedRegion{Blob: index + 1, Box: photo.Region(index).Box(), Share: 1, Score: match.Score})
	}
	return []query.Match{match}
}
