package analysis_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/paint"
	"github.com/blobworld/blobworld/segmenter/analysis"
	"github.com/blobworld/blobworld/segmenter/regions"
)

func blobsOf(t *testing.T, d *blob.Document) *image.Gray {
	blobs, err := d.BlobMap().Image()
	require.NoError(t, err)
	return blobs
}

// overlap is the intersection over union of a shape and the blob at a point.
func overlap(blobs *image.Gray, x, y int, shape paint.Shape) float64 {
	var both, either float64
	for i, id := range blobs.Pix {
		depth, _ := shape.Depth(paint.Point{X: float64(i%blobs.Stride) + 0.5, Y: float64(i/blobs.Stride) + 0.5})
		if inBlob := id == blobs.GrayAt(x, y).Y; inBlob && depth > 0 {
			both, either = both+1, either+1
		} else if inBlob || depth > 0 {
			either++
		}
	}
	return both / either
}

func TestTwoColorsAreTwoBlobsThatMeetAtThePixel(t *testing.T) {
	d := analysis.Segment(paint.New(192, 128, func(p paint.Point, _ float64) paint.Color {
		if p.X < 77 {
			return paint.Color{200, 30, 30}
		}
		return paint.Color{30, 60, 200}
	}))
	require.Len(t, d.Blobs, 2)
	blue, red := d.Blobs[0], d.Blobs[1]
	assert.Equal(t, []string{"blue", "#1e3cc8", "red", "#c81e1e"}, []string{blue.ColorName, blue.Hex, red.ColorName, red.Hex})
	assert.InDelta(t, 77.0/192, red.Area, 1e-6)
	assert.Equal(t, blob.Outline{{{0.401, 0}, {0.401, 1}, {0, 1}, {0, 0}}}, red.Outline)
}

func TestAStripedAnimalIsOneBlob(t *testing.T) {
	body := paint.Ellipse(paint.Point{X: 96, Y: 64}, 55, 34, 0)
	for _, period := range []float64{4, 6, 9} {
		img := paint.New(192, 128, paint.Mottled(paint.Color{90, 140, 60}, paint.Color{105, 150, 65}, 20, 20))
		paint.Fill(img, body, func(p paint.Point, _ float64) paint.Color {
			wave := math.Sin((p.X + 0.2*p.Y + 5*paint.Noise(p.X/25, p.Y/25)) * 2 * math.Pi / period)
			return paint.Color{25, 25, 25}.Mix(paint.Color{235, 230, 225}, 0.5+1.5*wave)
		})
		assert.Greater(t, overlap(blobsOf(t, analysis.Segment(img)), 96, 64, body), 0.9, "stripes every %v pixels", period)
	}
}

func TestASkyGradientIsOneBlob(t *testing.T) {
	img := paint.New(192, 128, func(p paint.Point, _ float64) paint.Color {
		return paint.Color{60, 110, 200}.Mix(paint.Color{185, 210, 240}, p.Y/90)
	})
	ground := paint.Below(func(x float64) float64 { return 90 + 4*math.Sin(x/20) })
	paint.Fill(img, ground, paint.Mottled(paint.Color{50, 90, 30}, paint.Color{90, 120, 50}, 3, 2))
	sky := paint.Shape{Depth: func(p paint.Point) (float64, float64) {
		depth, radius := ground.Depth(p)
		return -depth, radius
	}}
	assert.Greater(t, overlap(blobsOf(t, analysis.Segment(img)), 96, 10, sky), 0.98)
}

func TestFlatPicturesOfAnyShapeAreOneBlob(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {1, 192}, {192, 1}, {2, 3}, {192, 192}, {1000, 3}} {
		for hex, level := range map[string]float64{"#000000": 0, "#808080": 128, "#ffffff": 255} {
			d := analysis.Segment(paint.New(size.X, size.Y, paint.Flat(paint.Color{level, level, level})))
			require.Len(t, d.Blobs, 1, size)
			assert.Equal(t, []any{hex, float32(1), blob.Box{0, 0, 1, 1}}, []any{d.Blobs[0].Hex, d.Blobs[0].Area, d.Blobs[0].Box}, size)
		}
		assert.Empty(t, analysis.Segment(image.NewNRGBA(image.Rectangle{Max: size})).Blobs, size)
	}
}

func TestBlobsCoverTheOpaquePixelsAndNoOthers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 24 {
		img := image.NewNRGBA(image.Rect(0, 0, 1+random.IntN(96), 1+random.IntN(96)))
		for i := range img.Pix {
			img.Pix[i] = uint8(random.Uint32())
			if i%4 == 3 && random.IntN(5) >= trial%6 { // from no holes to many islands
				img.Pix[i] = 255
			}
		}
		d := analysis.Segment(img)
		require.LessOrEqual(t, len(d.Blobs)+len(d.Regions), regions.Searchable)
		for i, id := range blobsOf(t, d).Pix {
			if opaque := img.Pix[4*i+3] >= 128; opaque != (id != 0) {
				t.Fatalf("trial %d: pixel %d has alpha %d and blob %d", trial, i, img.Pix[4*i+3], id)
			}
		}
	}
}

func TestTheSamePixelsGiveTheSameDocument(t *testing.T) {
	cat := samplePixels(t, "cat.jpg", 384)
	first := analysis.Segment(cat)
	analysis.Segment(samplePixels(t, "lake.jpg", 384))
	assert.Equal(t, first, analysis.Segment(cat))
}
