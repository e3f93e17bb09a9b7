package windows_test

import (
	"image"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/paint"
	"github.com/blobworld/blobworld/internal/planted"
	"github.com/blobworld/blobworld/segmenter/color"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/windows"
)

var light, dark = paint.Color{220, 215, 200}, paint.Color{40, 35, 30}

func find(img *image.NRGBA) *windows.Result {
	p := photo.New(img)
	luma := p.Luma()
	return windows.Find(p, luma, color.Measure(p))
}

func TestAnEdgeIsABoundaryAndNoTexture(t *testing.T) {
	img := paint.New(192, 144, paint.Flat(light))
	paint.Fill(img, paint.Below(func(x float64) float64 { return 42 + x/4 }), paint.Flat(dark))
	r := find(img)
	for x := range r.W {
		edge := (42 + x) / windows.Side
		if got := [3]windows.Class{r.Class[(edge-2)*r.W+x], r.Class[edge*r.W+x], r.Class[(edge+2)*r.W+x]}; got != [3]windows.Class{1: windows.Boundary} {
			t.Errorf("column %d: %v", x, got)
		}
	}
	if len(r.Regions) > 0 {
		t.Errorf("regions: %+v", r.Regions)
	}
}

func TestClassesAtEveryAngle(t *testing.T) {
	for angle := 0.0; angle < math.Pi; angle += 0.4 {
		one, other := planted.Stripes(light, dark, 8, angle), planted.Stripes(light, dark, 11, angle+math.Pi/2)
		grid := func(p paint.Point, _ float64) paint.Color {
			return light.Times(min(one(p, 1)[0], other(p, 1)[0]) / light[0])
		}
		rings := func(p paint.Point, _ float64) paint.Color {
			return planted.Stripes(light, dark, 7, 0)(paint.Point{X: math.Hypot(p.X-96, p.Y-72) + angle}, 1)
		}
		for want, brushes := range map[blob.TextureClass][]paint.Brush{
			blob.SinglyOriented:   {one},
			blob.MultiplyOriented: {grid, rings},
			blob.Stochastic:       {paint.Mottled(light, dark, 3+angle, 3+angle)},
		} {
			for i, brush := range brushes {
				if r := find(paint.New(192, 144, brush)); len(r.Regions) != 1 || r.Regions[0].Class != want || r.Regions[0].Area < 0.9 {
					t.Errorf("%s %d at %.1f: %+v", want, i, angle, r.Regions)
				}
			}
		}
	}
}

func TestAnAnimalIsOneRegion(t *testing.T) {
	random, coat := rand.New(rand.NewPCG(1, 2)), paint.Color{220, 150, 60}
	body := paint.Ellipse(paint.Point{X: 96, Y: 76}, 62, 34, 0.15)
	for name, ground := range map[string]paint.Brush{
		"plain": paint.Flat(paint.Color{130, 170, 210}),
		"grass": paint.Mottled(paint.Color{50, 100, 40}, paint.Color{120, 170, 80}, 2, 4),
	} {
		striped, spotted := paint.New(192, 144, ground), paint.New(192, 144, ground)
		paint.Fill(striped, body, func(p paint.Point, _ float64) paint.Color {
			return planted.Stripes(coat, dark, 9, 0)(paint.Point{X: p.X + 14*paint.Noise(p.X/30, p.Y/20)}, 1)
		})
		paint.Fill(spotted, body, paint.Flat(coat))
		for i := range 24 * 18 {
			at := paint.Point{X: float64(i%24*8) + 5*random.Float64(), Y: float64(i/24*8) + 5*random.Float64()}
			if depth, _ := body.Depth(at); depth > 2 {
				paint.Fill(spotted, paint.Disc(at, 2.2), paint.Flat(dark))
			}
		}
		for i, img := range []*image.NRGBA{striped, spotted} {
			if overlap := overlapOfMiddleRegion(find(img), body); overlap < 0.75 {
				t.Errorf("animal %d on %s: intersection over union %.2f", i, name, overlap)
			}
		}
	}
}

func overlapOfMiddleRegion(r *windows.Result, shape paint.Shape) float64 {
	var both, either float64
	middle := r.Region[r.H/2*r.W+r.W/2]
	for i, region := range r.Region {
		depth, _ := shape.Depth(paint.Point{X: float64(i%r.W*windows.Side + 2), Y: float64(i/r.W*windows.Side + 2)})
		in := region == middle && middle != 0
		if in && depth > 0 {
			both++
		}
		if in || depth > 0 {
			either++
		}
	}
	return both / either
}

func TestBlankPicturesHaveNoTexture(t *testing.T) {
	for name, img := range planted.Blank() {
		if r := find(img); len(r.Regions) > 0 {
			t.Errorf("%s: %+v", name, r.Regions)
		}
	}
}

func TestAwkwardPictures(t *testing.T) {
	for name, img := range planted.Awkward() {
		r := find(img)
		if !reflect.DeepEqual(r, find(img)) {
			t.Errorf("%s: results differ", name)
		}
		for _, region := range r.Regions {
			if b := region.Box; b[0] >= b[2] || b[1] >= b[3] || name == "holed" && b[0] < 0.48 {
				t.Errorf("%s: box %v", name, b)
			}
		}
		r.DrawClasses(photo.New(img))
		r.DrawRegions(photo.New(img))
	}
}
