package rank

import (
	"math"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
)

// Placed is a term that a particular region meets, so it can stand in a relation.
type Placed interface {
	Expression
	// DistancesAt gives the term's distance if it had to be met by each region in
	// turn. None is below Distance.
	DistancesAt(photo blob.Signature, distances []float64)
	ExplainAt(photo blob.Signature, region int) query.Match
}

// Arrangement is how one region lies to another.
type Arrangement int

// The arrangements.
const (
	LeftOf Arrangement = iota
	RightOf
	Above
	Below
	Near
)

// ParseArrangement finds an arrangement by its name in the query language.
func ParseArrangement(name string) (Arrangement, bool) {
	index := slices.Index([]string{"left_of", "right_of", "above", "below", "near"}, name)
	return Arrangement(index), index >= 0
}

// Relation asks for two regions that share no pixel, one for each term, in an
// arrangement. A pair scores as the worst of the three, and a photo as its best pair.
type Relation struct {
	Term          string
	Arrangement   Arrangement
	First, Second Placed
}

func (r *Relation) best(photo blob.Signature) (first, second int, distance float64) {
	var room [2][blob.MaxRegions]float64
	firsts, seconds := room[0][:photo.Regions()], room[1][:photo.Regions()]
	r.First.DistancesAt(photo, firsts)
	r.Second.DistancesAt(photo, seconds)
	first, second, distance = -1, -1, unreachable
	for i, a := range firsts {
		for j := 0; a < distance && j < len(seconds); j++ {
			if seconds[j] >= distance || !photo.Region(i).Apart(photo.Region(j)) {
				continue
			}
			if d := max(a, seconds[j], r.Arrangement.distance(photo.Region(i), photo.Region(j))); d < distance {
				first, second, distance = i, j, d
			}
		}
	}
	return first, second, distance
}

// Distance implements Expression.
func (r *Relation) Distance(photo blob.Signature) float64 {
	_, _, distance := r.best(photo)
	return distance
}

// Explain implements Expression: the two terms, then the arrangement alone.
func (r *Relation) Explain(photo blob.Signature) []query.Match {
	first, second, _ := r.best(photo)
	own := query.Match{Term: r.Term, Regions: []query.MatchedRegion{}}
	if first < 0 {
		return append(explainEach([]Expression{r.First, r.Second}, photo), own)
	}
	own.Score = Score(r.Arrangement.distance(photo.Region(first), photo.Region(second)))
	for _, index := range []int{first, second} {
		own.Regions = append(own.Regions, query.MatchedRegion{Blob: index + 1, Box: photo.Region(index).Box(), Share: 0.5, Score: round(own.Score)})
	}
	return []query.Match{r.First.ExplainAt(photo, first), r.Second.ExplainAt(photo, second), own}
}

func (a Arrangement) distance(first, second *blob.Descriptor) float64 {
	switch a {
	case LeftOf:
		return precedes(first, second, 0)
	case RightOf:
		return precedes(second, first, 0)
	case Above:
		return precedes(first, second, 1)
	case Below:
		return precedes(second, first, 1)
	default:
		return separation(first, second)
	}
}

// precedes is met in full once the centroids are a quarter of the two regions'
// extents apart along the axis, and the line between them is within about 60° of it.
func precedes(first, second *blob.Descriptor, axis int) float64 {
	from, to, a, b := first.Centroid(), second.Centroid(), first.Box(), second.Box()
	along, across := float64(to[axis]-from[axis]), math.Abs(float64(to[1-axis]-from[1-axis]))
	needed := max(float64(a[axis+2]-a[axis]+b[axis+2]-b[axis])/4, across/2, 0.01)
	shortfall := 4 * max(1-along/needed, 0)
	return shortfall * shortfall
}

// separation grows with the gap between the boxes and, since a sprawling
// region's box touches everything, with that between discs of the same areas.
func separation(first, second *blob.Descriptor) float64 {
	const boxGap, discGap = 0.08, 0.2
	from, to, a, b := first.Centroid(), second.Centroid(), first.Box(), second.Box()
	boxes := math.Hypot(float64(max(a[0]-b[2], b[0]-a[2], 0)), float64(max(a[1]-b[3], b[1]-a[3], 0))) / boxGap
	radii := math.Sqrt(float64(first.Area())/math.Pi) + math.Sqrt(float64(second.Area())/math.Pi)
	discs := max(math.Hypot(float64(to[0]-from[0]), float64(to[1]-from[1]))-radii, 0) / discGap
	return boxes*boxes + discs*discs
}
