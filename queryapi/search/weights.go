package search

import (
	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/rank"
)

// weights are the user's, by feature.
type weights [rank.Features]float64

// scale is what a weight of 1 gives each block and the scene. It calibrates
// the scores: docs/method.md says how.
type scale struct {
	blocks [blob.Blocks]float64
	scene  float64
}

// paintScale compares the 11 numbers alone. Its figures are the diagonal of the paper's Σ⁻¹.
func paintScale() scale {
	return scale{blocks: [blob.Blocks]float64{
		blob.MeanColor: 20, blob.MeanTexture: 400, blob.Position: 15, blob.Size: 100, blob.Elongation: 0.7,
	}}
}

// paperScale is stricter, as an example is more exact than a description.
func paperScale() scale {
	s := paintScale()
	for b := range s.blocks {
		s.blocks[b] *= 4
	}
	return s
}

func likeScale(like *query.Like) scale {
	s := paintScale()
	// The summaries learned from photographs, and hardly tell one flat colour from another.
	s.blocks[blob.MeanColor], s.blocks[blob.MeanTexture] = 1.5, 0
	s.blocks[blob.ColorMix], s.blocks[blob.TextureMix], s.scene = 0.34, 0.56, 0.58
	if wholePhoto(like) {
		s.blocks[blob.ColorMix], s.blocks[blob.TextureMix], s.scene = 0.15, 0.25, 0.6
	}
	return s
}

func likeWeights() weights {
	return weights{rank.Color: 1, rank.Texture: 1, rank.Shape: 0.1, rank.Context: 1}
}

func fieldsOf(given *query.Weights) [rank.Features]**float64 {
	return [...]**float64{&given.Color, &given.Texture, &given.Position, &given.Shape, &given.Context}
}

// weightsOf puts the given weights in place of the defaults.
func weightsOf(given *query.Weights, w weights, at string) (weights, error) {
	if given == nil {
		return w, nil
	}
	for feature, field := range fieldsOf(given) {
		if *field == nil {
			continue
		}
		if w[feature] = **field; !(w[feature] >= 0 && w[feature] <= query.MaxWeight) {
			return w, query.Errorf(at+"."+rank.Feature(feature).String(), "must be from 0 to %d", query.MaxWeight)
		}
	}
	return w, nil
}

func (w weights) apply(term *rank.Likeness, s scale) {
	for b, factor := range s.blocks {
		term.Weights[b] = factor * w[rank.FeatureOf(blob.Block(b))]
	}
	term.SceneWeight = s.scene * w[rank.Context]
}

func checkWeighted(term *rank.Likeness) error {
	if term.Weights == [blob.Blocks]float64{} && term.SceneWeight == 0 {
		return query.Errorf(term.Term+".weights", "leave nothing to compare; give one of them more than 0")
	}
	return nil
}
