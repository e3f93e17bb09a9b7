package photo

import (
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
)

func row(pixels ...uint8) *image.NRGBA {
	return &image.NRGBA{Pix: pixels, Stride: len(pixels), Rect: image.Rect(0, 0, len(pixels)/4, 1)}
}

func TestShrinkAveragesByArea(t *testing.T) {
	got := Shrink(row(0, 0, 0, 255, 90, 90, 90, 255, 240, 240, 240, 255), 2).RGB
	if want := [][3]uint8{{30, 30, 30}, {190, 190, 190}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestQuickPathsGiveThePlainAverage(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 200 {
		img := image.NewNRGBA(image.Rect(0, 0, 1+random.IntN(40), 1+random.IntN(40)))
		for i := range img.Pix {
			if img.Pix[i] = uint8(random.Uint32()); i%4 == 3 && random.IntN(8) >= trial%9 {
				img.Pix[i] = 255
			}
		}
		p := Shrink(img, 1+random.IntN(40))
		columns, rows := spans(img.Rect.Dx(), p.W), spans(img.Rect.Dy(), p.H)
		for i, got := range p.RGB {
			if want, opaque := average(img, columns[i%p.W], rows[i/p.W]); opaque != p.Opaque[i] || opaque && got != want {
				t.Fatalf("trial %d, pixel %d: got %v and %v, want %v and %v", trial, i, got, p.Opaque[i], want, opaque)
			}
		}
	}
}

func TestColorUnderTransparencyChangesNothing(t *testing.T) {
	a, b := New(row(200, 10, 10, 255, 0, 255, 0, 0)), New(row(200, 10, 10, 255, 9, 9, 99, 0))
	if !reflect.DeepEqual(a, b) || !a.Opaque[0] || a.Opaque[1] {
		t.Errorf("got %+v and %+v", a, b)
	}
}

func TestLabOfPrimaries(t *testing.T) {
	lab := New(row(255, 0, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255)).Lab()
	for pixel, want := range [][3]float64{{53.24, 80.09, 67.20}, {32.30, 79.19, -107.86}, {100, 0, 0}} {
		for c := range lab {
			if got := 100 * float64(lab[c].Pix[pixel]); math.Abs(got-want[c]) > 0.3 {
				t.Errorf("pixel %d, channel %d: got %.2f, want %.2f", pixel, c, got, want[c])
			}
		}
	}
}
