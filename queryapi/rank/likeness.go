package rank

import (
	"math"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
)

// unreachable is the distance of a photo that has no region to meet a term with.
const unreachable = 1e9

// Part is one region that a Likeness looks for.
type Part struct {
	// Source is the region's id in the example photo, or 0 if it was painted.
	Source int
	Share  float64
	Target blob.Descriptor
}

// Likeness is the paper's atomic query: d = Σ w (u - v)² to the photo's best
// region. With several parts it is their weighted mean, each part finding its
// own best region. The distance between the whole photos is added as context.
type Likeness struct {
	Term  string
	Parts []Part
	// Weights apply to squared distances in each block's own unit.
	Weights [blob.Blocks]float64

	Scene       [blob.SceneSize]byte
	SceneWeight float64
}

// SquaredSteps is the squared distance between two runs of signed bytes.
func SquaredSteps(a, b []byte) float64 {
	sum := int32(0)
	for i, value := range b[:len(a)] {
		difference := int32(int8(a[i])) - int32(int8(value))
		sum += difference * difference
	}
	return float64(sum)
}

func (l *Likeness) blockDistance(b blob.Block, target, region *blob.Descriptor) float64 {
	if l.Weights[b] == 0 {
		return 0
	}
	return l.Weights[b] * SquaredSteps(target.Block(b), region.Block(b)) / (b.Steps() * b.Steps())
}

func (l *Likeness) regionDistance(target, region *blob.Descriptor) (distance float64) {
	for b := range blob.Block(blob.Blocks) {
		distance += l.blockDistance(b, target, region)
	}
	return distance
}

func (l *Likeness) sceneDistance(photo blob.Signature) float64 {
	if l.SceneWeight == 0 {
		return 0
	}
	return l.SceneWeight * SquaredSteps(l.Scene[:], photo.Scene()[:]) / (blob.MixSteps * blob.MixSteps)
}

// Best returns the index of the photo's nearest region to a part, or -1 if it has none.
func (l *Likeness) Best(part int, photo blob.Signature) (index int, distance float64) {
	index, distance = -1, unreachable
	for r := range photo.Regions() {
		if d := l.regionDistance(&l.Parts[part].Target, photo.Region(r)); d < distance {
			index, distance = r, d
		}
	}
	return index, distance
}

// from sums the context and the parts from first on.
func (l *Likeness) from(first int, photo blob.Signature) float64 {
	total := l.sceneDistance(photo)
	for part := first; part < len(l.Parts); part++ {
		_, distance := l.Best(part, photo)
		total += l.Parts[part].Share * distance
	}
	return total
}

// Distance implements Expression.
func (l *Likeness) Distance(photo blob.Signature) float64 { return l.from(0, photo) }

// DistancesAt implements Placed. The term is where its first, weightiest part is.
func (l *Likeness) DistancesAt(photo blob.Signature, distances []float64) {
	rest := l.from(1, photo)
	for r := range distances {
		distances[r] = rest + l.Parts[0].Share*l.regionDistance(&l.Parts[0].Target, photo.Region(r))
	}
}

// Explain implements Expression.
func (l *Likeness) Explain(photo blob.Signature) []query.Match {
	return []query.Match{l.ExplainAt(photo, -1)}
}

// ExplainAt implements Placed.
func (l *Likeness) ExplainAt(photo blob.Signature, first int) query.Match {
	match := query.Match{Term: l.Term, Regions: []query.MatchedRegion{}, Features: map[string]float64{}}
	total, byFeature := l.sceneDistance(photo), map[Feature]float64{}
	if l.SceneWeight > 0 {
		byFeature[Context] = total
	}
	for p := range l.Parts {
		part := &l.Parts[p]
		index, distance := l.Best(p, photo)
		if p == 0 && first >= 0 {
			index, distance = first, l.regionDistance(&part.Target, photo.Region(first))
		}
		if total += part.Share * distance; index < 0 {
			continue
		}
		for b, weight := range l.Weights {
			if block := blob.Block(b); weight > 0 {
				byFeature[FeatureOf(block)] += part.Share * l.blockDistance(block, &part.Target, photo.Region(index))
			}
		}
		match.Regions = append(match.Regions, query.MatchedRegion{
			Blob: index + 1, Box: photo.Region(index).Box(), Source: part.Source, Share: round(part.Share), Score: round(Score(distance)),
		})
	}
	for feature, distance := range byFeature {
		match.Features[feature.String()] = Score(distance)
	}
	match.Score = Score(total)
	return match
}

func round(value float64) float64 { return math.Round(value*1e4) / 1e4 }
