package regions_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/paint"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/regions"
)

func divide(brush func(p paint.Point) paint.Color) *regions.Division {
	img := paint.New(192, 128, func(p paint.Point, _ float64) paint.Color { return brush(p) })
	return regions.Embedded().Divide(regions.Measure(photo.New(img)))
}

func TestABusyPhotoFillsEveryPlaceWithADifferentRegion(t *testing.T) {
	d := divide(func(p paint.Point) paint.Color {
		tile := int(p.X/24) + 8*int(p.Y/26)
		return paint.Color{float64(tile * 97 % 256), float64(tile * 57 % 256), float64(tile * 151 % 256)}
	})
	require.Len(t, d.Shapes, regions.Searchable)
	var inBlobs []byte
	for i, shape := range d.Shapes {
		if shape.Kind == blob.KindBlob {
			inBlobs = append(inBlobs, shape.Cells...)
		}
		assert.False(t, slices.ContainsFunc(d.Shapes[:i], func(s regions.Shape) bool { return slices.Equal(s.Cells, shape.Cells) }), "region %d", i)
	}
	assert.ElementsMatch(t, slices.Compact(slices.Sorted(slices.Values(d.Layout))), inBlobs, "each cell is in one blob")
}

func TestStripesAcrossColorsAreOneRegion(t *testing.T) {
	colors := []paint.Color{{220, 40, 40}, {40, 190, 60}, {60, 80, 230}, {230, 220, 60}}
	d := divide(func(p paint.Point) paint.Color {
		if quarter := int(p.X / 48); quarter == 1 || quarter == 2 {
			return colors[quarter].Times(0.75 + 0.25*math.Sin(p.X*1.2))
		}
		return colors[int(p.X/48)]
	})
	assert.True(t, slices.ContainsFunc(d.Shapes, func(s regions.Shape) bool {
		has := func(x int) bool { return slices.Contains(s.Cells, d.Layout[64*192+x]) }
		return has(60) && has(130) && !has(20) && !has(170)
	}), "no region holds just the striped middle: %v", d.Shapes)
}

func TestComponentsAreTheLargeConnectedAreasOfOneColor(t *testing.T) {
	img := paint.New(192, 128, func(p paint.Point, _ float64) paint.Color {
		if p.X < 30 || p.X > 140 || math.Hypot(p.X-90, p.Y-64) < 8 {
			return paint.Color{220, 40, 40}
		}
		return paint.Color{60, 80, 230}
	})
	d := regions.Components(regions.Measure(photo.New(img)))
	row := d.Layout[64*192:]
	assert.Equal(t, []uint8{3, 1, 0, 2}, []uint8{row[10], row[50], row[90], row[170]}, "largest first, and the dot is too small")
	assert.Len(t, d.Shapes, 3)
}
