package planted

import (
	"image"
	"math"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/paint"
	"github.com/blobworld/blobworld/segmenter/color"
)

// Counts gives the number of marks of each kind; their ends are left at zero.
type Counts map[blob.Mark]int

// Dots returns a scene with dots of three kinds, strewn without touching on a mottled ground.
func Dots(seed uint64) (*image.NRGBA, Counts) {
	d := newDice(seed, 4)
	img, inks := d.ground()
	counts := Counts{}
	type disc struct {
		at     paint.Point
		radius float64
	}
	var placed []disc
	for i, size := range []blob.MarkSize{blob.Large, blob.Medium, blob.Small} {
		ink := inks[i*d.IntN(2)] // some sizes share a colour
		for range [...]int{20 + d.IntN(80), 8 + d.IntN(20), 2 + d.IntN(5)}[size] {
			radius := [...]float64{d.between(1.4, 2.5), d.between(3.6, 6), d.between(8.5, 14)}[size]
			at, stretch := d.point(radius+4), d.between(1, 1.2)
			if slices.ContainsFunc(placed, func(o disc) bool { return math.Hypot(o.at.X-at.X, o.at.Y-at.Y) < 1.2*(o.radius+radius)+2 }) {
				continue
			}
			placed = append(placed, disc{at, radius})
			paint.Fill(img, paint.Ellipse(at, radius*stretch, radius/stretch, d.between(0, math.Pi)), d.ink(ink))
			counts[blob.Mark{Color: uint8(ink), Size: size}]++
		}
	}
	return d.grain(img, 4), counts
}

// Lines returns a scene with lines of two kinds, which do not touch.
func Lines(seed uint64) (*image.NRGBA, Counts) {
	d := newDice(seed, 5)
	img, inks := d.ground()
	counts := Counts{}
	var placed []paint.Shape
	for i, size := range []blob.MarkSize{blob.MarkSize(d.IntN(3)), blob.MarkSize(d.IntN(2))} {
		kind := blob.Mark{Color: uint8(inks[i*d.IntN(2)]), Size: size, Orientation: blob.Orientation(d.IntN(4))}
		for try := 0; try < 60 && counts[kind] < 14-4*int(size); try++ {
			width := [...]float64{d.between(1.6, 2.8), d.between(4.2, 6.5), d.between(8.5, 12)}[size]
			length, direction := d.between(1, 1.6)*max(22, 6*width), float64(kind.Orientation)*math.Pi/4+d.between(-0.25, 0.25)
			from := d.point(width + 3)
			touches := false
			for along := 0.0; along <= length; along++ {
				at := from.Toward(direction, along)
				touches = touches || min(at.X, at.Y, Width-at.X, Height-at.Y) < width+3 || slices.ContainsFunc(placed, func(s paint.Shape) bool {
					depth, _ := s.Depth(at)
					return depth > -width-4
				})
			}
			if !touches {
				placed = append(placed, paint.Capsule(from, from.Toward(direction, length), width/2, width/2))
				paint.Fill(img, placed[len(placed)-1], d.ink(color.Channel(kind.Color)))
				counts[kind]++
			}
		}
	}
	return d.grain(img, 4), counts
}

// ground returns a background and, in random order, the colours that show on it.
func (d dice) ground() (*image.NRGBA, []color.Channel) {
	ground := [...]color.Channel{color.Green, color.Blue, color.Brown, color.Gray, color.Black, color.White}[d.IntN(6)]
	var inks []color.Channel
	for _, c := range d.Perm(color.Channels) {
		if color.Channel(c) != ground {
			inks = append(inks, color.Channel(c))
		}
	}
	return paint.New(Width, Height, d.mottled(example(ground).Times(0.88), example(ground).Times(1.05), 9, 9)), inks
}

func (d dice) ink(c color.Channel) paint.Brush {
	return paint.Flat(example(c).Times(d.between(0.94, 1.04)))
}

func example(c color.Channel) paint.Color {
	rgb := c.Example()
	return paint.Color{float64(rgb[0]), float64(rgb[1]), float64(rgb[2])}
}

// Tally compares counts over many scenes.
type Tally struct {
	// Kinds counts the planted kinds, and Close those whose count was within 15%.
	Kinds, Close int
	// Planted counts the marks. Wrong sums the errors of the counts of all kinds
	// in the planted colours, so a mark of the wrong size counts twice.
	Planted, Wrong int
}

// Add compares one scene.
func (t *Tally) Add(want Counts, marks []blob.Mark) {
	got, inks := Counts{}, map[uint8]bool{}
	for _, m := range marks {
		got[blob.Mark{Color: m.Color, Size: m.Size, Orientation: m.Orientation}]++
	}
	for kind, count := range want {
		wrong := max(got[kind]-count, count-got[kind])
		t.Kinds, t.Planted, t.Wrong, inks[kind.Color] = t.Kinds+1, t.Planted+count, t.Wrong+wrong, true
		if 100*wrong <= 15*count {
			t.Close++
		}
	}
	for kind, count := range got {
		if want[kind] == 0 && inks[kind.Color] {
			t.Wrong += count
		}
	}
}
