package planted

import (
	"image"
	"math"

	"github.com/blobworld/blobworld/internal/paint"
)

// motif gives the colour at s, t of a tile, each from -0.5 to 0.5.
type motif func(s, t float64) paint.Color

func newMotif(seed uint64) motif {
	d := newDice(seed, 1)
	ground, ink, second := d.color(140, 255), d.color(0, 110), d.color(0, 255)
	if d.IntN(2) == 0 {
		ground, ink = ink, ground
	}
	size, x, y := d.between(0.18, 0.36), d.between(0, 999), d.between(0, 999)
	choose := func(inked bool) paint.Color {
		if inked {
			return ink
		}
		return ground
	}
	return [...]motif{
		func(s, t float64) paint.Color { return choose(math.Hypot(s, t) < size) },                             // polka dots
		func(s, t float64) paint.Color { return choose(s*t > 0) },                                             // checks
		func(s, t float64) paint.Color { return choose(max(math.Abs(s), math.Abs(t)) > 0.55-size/2) },         // wall tiles
		func(s, t float64) paint.Color { return choose(math.Abs(math.Hypot(s, t)-0.3) < size/3) },             // rings
		func(s, t float64) paint.Color { return choose(t < size && math.Abs(s) < (t+size)/2) },                // triangles
		func(s, t float64) paint.Color { return choose(paint.Noise(x+3*s, y+3*t) > paint.Noise(x, y+0.2*s)) }, // a print
		func(s, t float64) paint.Color { // plaid
			if math.Abs(s) < size {
				return choose(math.Abs(t) < size).Mix(ink, 0.5).Mix(second, 0.2)
			}
			return choose(math.Abs(t) < size).Mix(ground, 0.5)
		},
	}[seed%7]
}

// Lattice returns one view of a repeated motif, and the pixels that it covers.
// The view sets the tile's size (9 to 30 pixels), turn, shear, perspective,
// lighting and noise, and whether it fills the scene or lies on clutter.
func Lattice(motifSeed, viewSeed uint64) (img *image.NRGBA, covered []bool) {
	tile, d := newMotif(motifSeed), newDice(viewSeed, 2)
	period, aspect, shear := 9*math.Pow(30.0/9, d.Float64()), d.between(0.8, 1.25), d.between(-0.25, 0.25)
	sin, cos := math.Sincos(d.between(0, 2*math.Pi))
	// Depth changes by up to 30% each way from the middle to the side.
	tiltY, tiltX := math.Sincos(d.between(0, 2*math.Pi))
	tilt, light := d.between(0.05, 0.3)/(Width/2), d.between(-0.25, 0.25)/(Width/2)
	centre, half := paint.Point{X: Width / 2, Y: Height / 2}, math.Inf(1)
	if d.IntN(2) == 0 {
		centre, half = d.point(55), max(d.between(35, 55), 2.2*period)
	}
	at := func(px, py float64) (paint.Color, bool) {
		x, y := px-centre.X, py-centre.Y
		depth := 1 + tilt*(tiltX*x+tiltY*y)
		u, v := (cos*x+sin*y)/depth, (cos*y-sin*x)/depth
		s, t := (u+shear*v)/period, v/period*aspect
		return tile(s-math.Round(s), t-math.Round(t)).Times(0.9 + light*x), max(math.Abs(u), math.Abs(v)) < half
	}
	img, covered = d.clutter(), make([]bool, Width*Height)
	for i := range covered {
		x, y := float64(i%Width), float64(i/Width)
		if _, covered[i] = at(x+0.5, y+0.5); !covered[i] {
			continue
		}
		var mean paint.Color
		for k := range 4 {
			c, _ := at(x+0.25+float64(k%2)/2, y+0.25+float64(k/2)/2)
			mean = mean.Mix(c, 1/float64(k+1))
		}
		for k, value := range mean {
			img.Pix[4*i+k] = uint8(min(value, 255))
		}
	}
	return d.grain(img, d.between(3, 14)), covered
}

// Unpatterned returns a scene with no lattice: clutter, equal dots strewn at random, or stripes.
func Unpatterned(seed uint64) *image.NRGBA {
	d := newDice(seed, 3)
	img := d.clutter()
	switch ground, ink := d.color(140, 255), d.color(0, 110); seed % 3 {
	case 1:
		img = paint.New(Width, Height, paint.Flat(ground))
		radius := d.between(2, 5)
		for range 120 {
			paint.Fill(img, paint.Disc(d.point(0), radius), paint.Flat(ink))
		}
	case 2:
		img = paint.New(Width, Height, Stripes(ground, ink, d.between(6, 20), d.between(0, math.Pi)))
	}
	return d.grain(img, d.between(3, 14))
}

// Stripes is a wave between two colours that advances in a direction.
func Stripes(a, b paint.Color, period, direction float64) paint.Brush {
	sin, cos := math.Sincos(direction)
	return func(p paint.Point, _ float64) paint.Color {
		return a.Mix(b, min(max(0.5+math.Sin(2*math.Pi*(cos*p.X+sin*p.Y)/period), 0), 1))
	}
}

func (d dice) clutter() *image.NRGBA {
	img := paint.New(Width, Height, d.mottled(d.color(0, 140), d.color(100, 255), d.between(4, 30), d.between(4, 30)))
	for range 14 {
		paint.Fill(img, paint.Ellipse(d.point(0), d.between(4, 30), d.between(3, 14), d.between(0, math.Pi)), paint.Flat(d.color(0, 255)))
	}
	return img
}
