package analysis_test

import (
	"encoding/json"
	"image"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/planted"
	"github.com/blobworld/blobworld/internal/testbed"
	"github.com/blobworld/blobworld/segmenter/analysis"
	"github.com/blobworld/blobworld/segmenter/decode"
)

func samplePixels(t *testing.T, name string, side int) *image.NRGBA {
	picture, err := decode.Photo(testbed.Photo(t, name), side)
	require.NoError(t, err)
	return picture.Pixels
}

func sceneryTags(d *blob.Document) []string {
	return slices.DeleteFunc(slices.Clone(d.Tags), func(tag string) bool { return !slices.Contains(blob.ConceptNames(), tag) })
}

func TestLandscapesAreTaggedAndCloseUpsAreNot(t *testing.T) {
	for name, want := range map[string][]string{"lake.jpg": {"sky"}, "mountain-meadow.jpg": {"sky", "mountain"}, "sunset.jpg": {"sky"}} {
		assert.Subset(t, analysis.Analyze(samplePixels(t, name, 384)).Tags, want, name)
	}
	for _, name := range []string{"astronaut.jpg", "brushes.jpg", "cat.jpg", "coffee.jpg", "fig.jpg", "tulips.jpg"} {
		assert.Empty(t, sceneryTags(analysis.Analyze(samplePixels(t, name, 384))), name)
	}
	for _, name := range []string{"black", "grey", "white", "transparent"} {
		assert.Empty(t, sceneryTags(analysis.Analyze(planted.Blank()[name])), name)
	}
}

func TestSandAndSnowAreNotTaggedAsRoad(t *testing.T) {
	for _, name := range []string{"drawn/tiger-beach.jpg", "drawn/tiger-snow.jpg", "drawn/balloon-snow.jpg"} {
		assert.NotContains(t, analysis.Analyze(samplePixels(t, name, 384)).Tags, "road", name)
	}
}

func TestDescriptorsCarryTheConceptsOfTheirRegions(t *testing.T) {
	d := analysis.Analyze(samplePixels(t, "lake.jpg", 384))
	for index := range d.Cells {
		region, _ := d.Region(index + 1)
		concept, confidence := d.Signature.Region(index).Concept()
		require.Equal(t, region.Concept, concept.String())
		require.InDelta(t, region.Confidence, confidence, 0.02)
	}
}

func TestGroupingCopesWithAwkwardPictures(t *testing.T) {
	for name, img := range planted.Awkward() {
		d := analysis.Analyze(img)
		_, err := json.Marshal(d)
		require.NoError(t, err, "%s has a number that is not finite", name)
		for _, b := range d.Blobs {
			require.Contains(t, blob.ConceptNames(), b.Concept, name)
		}
		require.NotEmpty(t, analysis.Stages(img), name)
	}
}

func TestGlanceKnowsAPhotoAtAnotherSize(t *testing.T) {
	glance := analysis.Analyze(samplePixels(t, "lake.jpg", 384)).Glance
	require.True(t, glance.Matches(analysis.Analyze(samplePixels(t, "lake.jpg", 100)).Glance))
	require.False(t, glance.Matches(analysis.Analyze(samplePixels(t, "stream.jpg", 384)).Glance))
}

func TestLongThinBricksInPerspectiveAreAPattern(t *testing.T) {
	patterns := analysis.Analyze(samplePixels(t, "bricks.jpg", 384)).Patterns
	require.NotEmpty(t, patterns)
	require.Greater(t, patterns[0].Confidence, float32(0.5))
}
