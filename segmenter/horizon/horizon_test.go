package horizon_test

import (
	"image"
	"math"
	"reflect"
	"testing"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/paint"
	"github.com/blobworld/blobworld/internal/planted"
	"github.com/blobworld/blobworld/segmenter/horizon"
	"github.com/blobworld/blobworld/segmenter/photo"
)

func find(img *image.NRGBA) *blob.Horizon { return horizon.Find(photo.New(img)) }

func check(t *testing.T, name any, img *image.NRGBA, level float64) {
	t.Helper()
	if found := find(img); found == nil || found.Confidence < 0.5 || math.Abs(float64(found.Level)-level) > 0.02 {
		t.Errorf("%v: got %+v, want level %.3f", name, found, level)
	}
}

func TestLandAndSeaUnderEverySky(t *testing.T) {
	for seed := range uint64(27) {
		img, level := planted.Landscape(seed)
		check(t, seed, img, level)
	}
}

func TestTheFrameOfASlideIsPassedOver(t *testing.T) {
	img, level := planted.Landscape(0)
	for i := range planted.Width * planted.Height {
		if !image.Pt(i%planted.Width, i/planted.Width).In(img.Rect.Inset(6)) {
			copy(img.Pix[4*i:], []byte{8, 8, 8})
		}
	}
	check(t, "framed", img, level)
}

func TestAPhotoOnItsSide(t *testing.T) {
	img, level := planted.Landscape(0)
	for _, side := range []string{"left", "right"} {
		turned := image.NewNRGBA(image.Rect(0, 0, planted.Height, planted.Width))
		for i := range planted.Width * planted.Height {
			x, y := i%planted.Width, i/planted.Width
			turned.SetNRGBA(map[string]int{"left": y, "right": planted.Height - 1 - y}[side], x, img.NRGBAAt(x, y))
		}
		check(t, side, turned, level)
	}
}

func TestNoHorizon(t *testing.T) {
	pictures := planted.Blank()
	sky, dark := paint.Flat(paint.Color{120, 170, 230}), paint.Flat(paint.Color{50, 50, 40})
	pictures["aeroplane"] = paint.New(192, 144, sky)
	paint.Fill(pictures["aeroplane"], paint.Ellipse(paint.Point{X: 96, Y: 60}, 85, 7, 0), dark)
	pictures["peak"] = paint.New(192, 144, sky)
	paint.Fill(pictures["peak"], paint.Below(func(x float64) float64 { return 10 + 1.3*math.Abs(x-96) }), dark)
	pictures["lawn over a pool"] = paint.New(192, 144, paint.Flat(paint.Color{70, 140, 50}))
	paint.Fill(pictures["lawn over a pool"], paint.Below(func(float64) float64 { return 70 }), sky)
	pictures["cut-out sky"], _ = planted.Landscape(0)
	clear(pictures["cut-out sky"].Pix[:4*planted.Width*planted.Height*85/100])
	for name, img := range pictures {
		if found := find(img); found != nil {
			t.Errorf("%s: %+v", name, found)
		}
	}
}

func TestAwkwardPictures(t *testing.T) {
	for name, img := range planted.Awkward() {
		if found := find(img); found != nil && found.Confidence >= 0.5 || !reflect.DeepEqual(found, find(img)) {
			t.Errorf("%s: %+v", name, found)
		}
	}
}
