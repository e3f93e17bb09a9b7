package marks_test

import (
	"bytes"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/paint"
	"github.com/blobworld/blobworld/internal/planted"
	"github.com/blobworld/blobworld/segmenter/color"
	"github.com/blobworld/blobworld/segmenter/marks"
	"github.com/blobworld/blobworld/segmenter/photo"
)

var green, yellow = paint.Flat(paint.Color{60, 120, 45}), paint.Flat(paint.Color{235, 205, 40})

func find(img *image.NRGBA) (dots, lines []blob.Mark) {
	p := photo.New(img)
	d, l := marks.Find(p, color.Measure(p))
	return slices.Collect(d.All()), slices.Collect(l.All())
}

func TestCountsAreWithin15Percent(t *testing.T) {
	var dots, lines planted.Tally
	for seed := range uint64(25) {
		img, want := planted.Dots(seed)
		found, _ := find(img)
		dots.Add(want, found)
		img, want = planted.Lines(seed)
		_, found = find(img)
		lines.Add(want, found)
	}
	for name, tally := range map[string]planted.Tally{"dots": dots, "lines": lines} {
		if tally.Planted < 200 || 100*tally.Wrong > 5*tally.Planted || 100*tally.Close < 95*tally.Kinds {
			t.Errorf("%s: %+v", name, tally)
		}
	}
}

func TestMarksAreWhereTheyWerePainted(t *testing.T) {
	img := paint.New(192, 96, green)
	paint.Fill(img, paint.Disc(paint.Point{X: 48, Y: 24}, 5), yellow)
	paint.Fill(img, paint.Capsule(paint.Point{X: 100, Y: 80}, paint.Point{X: 160, Y: 20}, 1.2, 1.2), yellow)
	dots, lines := find(img)
	if len(dots) != 1 || len(lines) != 1 {
		t.Fatalf("dots %v, lines %v", dots, lines)
	}
	near := func(p blob.Point, x, y float64) bool { return math.Hypot(float64(p[0])*192-x, float64(p[1])*96-y) < 3 }
	if d := dots[0]; color.Channel(d.Color) != color.Yellow || d.Size != blob.Medium || !near(d.From, 48, 24) {
		t.Errorf("dot %+v", d)
	}
	l := lines[0]
	if l.From[0] > l.To[0] {
		l.From, l.To = l.To, l.From
	}
	if l.Orientation != blob.Rising || l.Size != blob.Small || !near(l.From, 100, 80) || !near(l.To, 160, 20) {
		t.Errorf("line %+v", l)
	}
}

func TestCrossingLinesCountOnceEach(t *testing.T) {
	img := paint.New(192, 144, green)
	for at := 20.0; at < 130; at += 26 {
		paint.Fill(img, paint.Capsule(paint.Point{X: 8, Y: at}, paint.Point{X: 184, Y: at}, 1.2, 1.2), yellow)
		paint.Fill(img, paint.Capsule(paint.Point{X: at + 20, Y: 6}, paint.Point{X: at + 20, Y: 138}, 1.2, 1.2), yellow)
	}
	_, lines := find(img)
	var counts [blob.Orientations]int
	for _, line := range lines {
		if color.Channel(line.Color) == color.Yellow {
			counts[line.Orientation]++
		}
	}
	if counts != [blob.Orientations]int{blob.Horizontal: 5, blob.Vertical: 5} {
		t.Errorf("counts by orientation: %v", counts)
	}
}

func TestEdgesCornersAndFlatAreasAreNoMarks(t *testing.T) {
	pictures := planted.Blank()
	pictures["corners"] = paint.New(192, 144, paint.Flat(paint.Color{}))
	paint.Fill(pictures["corners"], paint.Polygon(paint.Point{X: 50, Y: 25.5}, paint.Point{X: 150, Y: 35}, paint.Point{X: 140, Y: 120}, paint.Point{X: 40, Y: 110}),
		paint.Flat(paint.Color{255, 255, 255}))
	for name, img := range pictures {
		if dots, lines := find(img); len(dots)+len(lines) > 0 {
			t.Errorf("%s: dots %v, lines %v", name, dots, lines)
		}
	}
}

func TestAwkwardPicturesGiveTheSameMarksTwice(t *testing.T) {
	for name, img := range planted.Awkward() {
		p := photo.New(img)
		dots, lines := marks.Find(p, color.Measure(p))
		if d, l := marks.Find(p, color.Measure(p)); !bytes.Equal(d, dots) || !bytes.Equal(l, lines) {
			t.Errorf("%s: results differ", name)
		}
		for dot := range dots.All() {
			if name == "holed" && dot.From[0] < 0.49 {
				t.Fatalf("a dot where the picture is transparent: %+v", dot)
			}
		}
		marks.Draw(p, dots, lines)
	}
}
