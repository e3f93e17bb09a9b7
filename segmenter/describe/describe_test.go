package describe_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/rank"
	"github.com/blobworld/blobworld/segmenter/describe"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/regions"
)

// summarize describes noisy waves that run across the direction dx, dy as one region.
func summarize(seed uint64, tint [3]float64, dx, dy float64) *blob.Descriptor {
	const side = 96
	img, noise := image.NewNRGBA(image.Rect(0, 0, side, side)), rand.New(rand.NewPCG(seed, 0))
	division := &regions.Division{Layout: make([]uint8, side*side), Cells: 1, Shapes: []regions.Shape{{Cells: []byte{1}}}}
	for i := range division.Layout {
		x, y := i%side, i/side
		level := 150 + 60*math.Sin(dx*float64(x)+dy*float64(y)+float64(seed)) + 30*noise.Float64()
		img.SetNRGBA(x, y, color.NRGBA{uint8(level * tint[0]), uint8(level * tint[1]), uint8(level * tint[2]), 255})
		division.Layout[i] = 1
	}
	signature := blob.NewSignature(1, 1)
	describe.Embedded().Summarize(signature, describe.Count(regions.Measure(photo.New(img)), division.Layout, 1), division, side)
	return signature.Region(0)
}

func TestColourAndTextureAreSummarisedApartAndMirroringChangesNeither(t *testing.T) {
	orange, blue := [3]float64{1, 0.55, 0.2}, [3]float64{0.35, 0.65, 1}
	base := summarize(1, orange, 0.7, 0.2)
	apart := func(other *blob.Descriptor, b blob.Block) float64 {
		return rank.SquaredSteps(base.Block(b), other.Block(b)) / (blob.MixSteps * blob.MixSteps)
	}
	mirrored, recoloured, turned := summarize(2, orange, -0.7, 0.2), summarize(3, blue, 0.7, 0.2), summarize(4, orange, 0.2, 0.7)
	for _, b := range []blob.Block{blob.ColorMix, blob.TextureMix} {
		assert.InDelta(t, 1, apart(new(blob.Descriptor), b), 0.05, "unit length")
		assert.Less(t, apart(mirrored, b), 0.05)
	}
	assert.Greater(t, apart(recoloured, blob.ColorMix), 5*apart(recoloured, blob.TextureMix))
	assert.Greater(t, apart(turned, blob.TextureMix), 5*apart(turned, blob.ColorMix))
}
