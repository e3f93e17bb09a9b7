package skin_test

import (
	"image"
	"math"
	"testing"

	"github.com/blobworld/blobworld/internal/paint"
	"github.com/blobworld/blobworld/segmenter/decode"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/skin"
)

// share is how much of a box, in pixels at the size of analysis, is taken for skin.
func share(img *image.NRGBA, box image.Rectangle) float64 {
	p := photo.New(img)
	count := 0
	for i, value := range skin.Measure(p).Mask() {
		if value != 0 && image.Pt(i%p.W, i/p.W).In(box) {
			count++
		}
	}
	return float64(count) / float64(box.Dx()*box.Dy())
}

func TestColorOf(t *testing.T) {
	// With the offset of 16 these are 256, 128 and 32.
	got := skin.ColorOf([3]uint8{240, 112, 16})
	for i, pair := range [][2]float64{{float64(got.Intensity), 7}, {float64(got.Red), 1}, {float64(got.Yellow), 2.5}} {
		if math.Abs(pair[0]-pair[1]*math.Ln2) > 1e-5 {
			t.Errorf("value %d of %v is not %v ln 2", i, got, pair[1])
		}
	}
}

func TestFlatColors(t *testing.T) {
	for color, want := range map[paint.Color]float64{
		{235, 195, 170}: 1, {200, 150, 120}: 1, {140, 95, 70}: 1,
		{255, 255, 255}: 0, {128, 128, 128}: 0, {0, 0, 0}: 0, {90, 140, 210}: 0, {80, 140, 60}: 0, {220, 30, 30}: 0, {250, 220, 30}: 0,
	} {
		if img := paint.New(20, 20, paint.Flat(color)); share(img, img.Rect) != want {
			t.Errorf("%v: want a share of %v", color, want)
		}
	}
}

func TestTextureRaisesAmplitude(t *testing.T) {
	// Intensity alternates by ln 2 from column to column, and a 3-tap binomial leaves its mean.
	img := paint.New(20, 20, func(p paint.Point, _ float64) paint.Color { return paint.Color{0, float64(48 + int(p.X)%2*64), 0} })
	if got := skin.Measure(photo.New(img)).Amplitude.At(10, 10); math.Abs(float64(got)-math.Ln2/2) > 1e-4 {
		t.Errorf("got %v, want %v", got, math.Ln2/2)
	}
}

func TestAPortrait(t *testing.T) {
	picture, err := decode.File("../../testdata/photos/astronaut.jpg", 384)
	if err != nil {
		t.Fatal(err)
	}
	if face := share(picture.Pixels, image.Rect(72, 32, 96, 60)); face < 0.7 {
		t.Errorf("%.2f of the face is skin", face)
	}
	if helmet := share(picture.Pixels, image.Rect(115, 140, 180, 190)); helmet > 0.05 {
		t.Errorf("%.2f of the helmet is skin", helmet)
	}
}
