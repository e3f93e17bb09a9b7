package rank_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/rank"
)

func TestLikenessIsTheWeightedMeanOfEachPartsBestRegion(t *testing.T) {
	photo := blob.NewSignature(2, 2)
	photo.Region(0).Set(blob.MeanColor, 1, 0, 0)
	photo.Region(1).Set(blob.Position, 1, 1)
	photo.Scene()[0] = blob.MixSteps / 2
	term := &rank.Likeness{Parts: []rank.Part{{Share: 0.75}, {Share: 0.25}}, SceneWeight: 4}
	term.Weights[blob.MeanColor], term.Weights[blob.Position] = 3, 1
	term.Parts[1].Target.Set(blob.MeanColor, 1, 1, 0)

	// The first part is 3·1 and 1·2 from the regions, the second 3·1 and 3·2 + 1·2; the scene adds 4·0.5².
	const want = 0.75*2 + 0.25*3 + 1
	assert.InDelta(t, want, term.Distance(photo), 1e-12)
	match := term.Explain(photo)[0]
	assert.InDelta(t, math.Exp(-want/2), match.Score, 1e-12)
	assert.Equal(t, []int{2, 1}, []int{match.Regions[0].Blob, match.Regions[1].Blob})
	assert.InDelta(t, math.Exp(-0.75/2), match.Features["color"], 1e-12)
}

func TestNotKeepsTheOrderOfScoresThatUnderflow(t *testing.T) {
	photo, previous := blob.NewSignature(1, 1), math.Inf(1)
	photo.Region(0).Set(blob.MeanColor, 1, 0, 0)
	for distance := 1e-20; distance < 1e7; distance *= 3 {
		term := &rank.Likeness{Parts: []rank.Part{{Share: 1}}, Weights: [blob.Blocks]float64{blob.MeanColor: distance}}
		negated := rank.Not{Term: term}.Distance(photo)
		assert.Less(t, negated, previous, "at %g", distance)
		previous = negated
	}
}

func TestARelationNeedsTwoRegionsThatShareNoPixel(t *testing.T) {
	photo, anything := blob.NewSignature(1, 2), &rank.Likeness{Parts: []rank.Part{{Share: 1}}}
	near, region := &rank.Relation{Arrangement: rank.Near, First: anything, Second: anything}, &blob.Region{Area: 0.1}
	photo.Region(0).Describe(region, []byte{1, 2})
	photo.Region(1).Describe(region, []byte{2})
	assert.Zero(t, rank.Score(near.Distance(photo)))
	photo.Region(1).Describe(region, []byte{3})
	assert.Equal(t, 1.0, rank.Score(near.Distance(photo)))
}
