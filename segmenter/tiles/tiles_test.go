package tiles_test

import (
	"image"
	"math"
	"reflect"
	"testing"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/paint"
	"github.com/blobworld/blobworld/internal/planted"
	"github.com/blobworld/blobworld/segmenter/color"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/tiles"
)

func find(img *image.NRGBA) *tiles.Result {
	p := photo.New(img)
	luma := p.Luma()
	return tiles.Find(p, luma, color.Measure(p))
}

func sure(r *tiles.Result) bool { return len(r.Patterns) > 0 && r.Patterns[0].Confidence >= 0.5 }

func TestPrecisionAndRecallUnderPerspectiveAndNoise(t *testing.T) {
	const scenes = 42
	var found, invented, units, strays float64
	for seed := range uint64(scenes) {
		img, covered := planted.Lattice(seed, seed)
		if r := find(img); sure(r) {
			found++
			for _, unit := range r.Units {
				units++
				if !covered[int(unit[1]*(planted.Height-1))*planted.Width+int(unit[0]*(planted.Width-1))] {
					strays++
				}
			}
		}
		if sure(find(planted.Unpatterned(seed))) {
			invented++
		}
	}
	if recall, precision := found/scenes, found/(found+invented); recall < 0.85 || precision < 0.85 {
		t.Errorf("recall %.2f, precision %.2f", recall, precision)
	}
	if strays > 0.02*units {
		t.Errorf("%v of %v units lie outside the lattice", strays, units)
	}
}

func TestElementAndRegionOfAGridOfDots(t *testing.T) {
	const step = 14
	img := paint.New(192, 144, paint.Flat(paint.Color{200, 190, 170}))
	for i := range 6 * 8 {
		paint.Fill(img, paint.Disc(paint.Point{X: float64(103 + i%6*step), Y: float64(23 + i/6*step)}, 3.5), paint.Flat(paint.Color{20, 30, 90}))
	}
	r := find(img)
	if len(r.Patterns) != 1 {
		t.Fatalf("%d patterns", len(r.Patterns))
	}
	p := r.Patterns[0]
	for i, corner := range p.Element {
		next := p.Element[(i+1)%4]
		if side := math.Hypot(float64(next[0]-corner[0])*192, float64(next[1]-corner[1])*144); math.Abs(side-step) > 1 {
			t.Errorf("a side of the element is %.1f pixels", side)
		}
	}
	if p.Tiles != 48 || p.Box[0] < 0.45 || p.Area < 0.3 || p.Area > 0.42 {
		t.Errorf("%d tiles in %v, area %v", p.Tiles, p.Box, p.Area)
	}
}

func TestAnotherViewOfAMotifIsNearest(t *testing.T) {
	const motifs = 21
	var views [2][motifs]blob.Traits
	for view := range views {
		for motif := range uint64(motifs) {
			img, _ := planted.Lattice(motif, 100*uint64(view+1)+motif)
			if r := find(img); sure(r) {
				views[view][motif] = r.Traits[0]
			}
		}
	}
	mistakes := 0
	for motif, query := range views[0] {
		for other, traits := range views[1] {
			if other != motif && query.Distance(&traits) <= query.Distance(&views[1][motif]) {
				mistakes++
			}
		}
	}
	if mistakes > 2 {
		t.Errorf("%d times another motif was nearer", mistakes)
	}
}

func TestBlankAndAwkwardPicturesHaveNoPattern(t *testing.T) {
	for _, pictures := range []map[string]*image.NRGBA{planted.Blank(), planted.Awkward()} {
		for name, img := range pictures {
			if r := find(img); sure(r) {
				t.Errorf("%s: %+v", name, r.Patterns)
			}
		}
	}
}

func TestSamePixelsGiveTheSamePatterns(t *testing.T) {
	img, _ := planted.Lattice(5, 5)
	if a, b := find(img), find(img); !sure(a) || !reflect.DeepEqual(a, b) {
		t.Errorf("%+v, then %+v", a.Patterns, b.Patterns)
	}
}
