package main

import (
	"image"
	"math"

	"github.com/blobworld/blobworld/internal/paint"
)

// pen draws in a subject's own coordinates, which it moves to x, y and scales.
type pen struct {
	img        *image.NRGBA
	x, y, size float64
}

func (p pen) at(x, y float64) paint.Point { return paint.Point{X: p.x + x*p.size, Y: p.y + y*p.size} }

// bars draws capsules given as x, y and radius of one end, then of the other.
func (p pen) bars(brush paint.Brush, bars ...[6]float64) {
	for _, b := range bars {
		paint.Fill(p.img, paint.Capsule(p.at(b[0], b[1]), p.at(b[3], b[4]), b[2]*p.size, b[5]*p.size), brush)
	}
}

// stripes are roughly upright. threshold, from -1 to 1, narrows the dark ones.
func (p pen) stripes(light, dark paint.Color, threshold float64) paint.Brush {
	return func(at paint.Point, _ float64) paint.Color {
		x, y := (at.X-p.x)/p.size, (at.Y-p.y)/p.size
		return light.Mix(dark, 3*(math.Sin(x/2.1+5*paint.Noise(x/25, y/25))-threshold))
	}
}

func tiger(p pen) {
	fur := p.stripes(paint.Color{232, 124, 28}, paint.Color{36, 20, 12}, 0.35).Shaded(0.2)
	p.bars(fur,
		[6]float64{-80, -12, 6, -128, 22, 4},
		[6]float64{-62, 0, 17, -74, 66, 9}, [6]float64{-48, 0, 16, -40, 66, 9},
		[6]float64{38, 0, 15, 28, 66, 9}, [6]float64{50, 0, 15, 66, 64, 9},
		[6]float64{-55, 0, 32, 45, -2, 35},
		[6]float64{74, -42, 8, 74, -42, 8}, [6]float64{102, -42, 8, 102, -42, 8},
		[6]float64{86, -18, 27, 90, -16, 27})
	p.bars(paint.Flat(paint.Color{242, 232, 216}), [6]float64{88, -4, 9, 97, -4, 9})
	p.bars(paint.Flat(paint.Color{20, 14, 10}),
		[6]float64{80, -23, 3, 81, -23, 3}, [6]float64{101, -23, 3, 102, -23, 3}, [6]float64{91, -9, 3, 94, -9, 3})
}

func zebra(p pen) {
	coat := p.stripes(paint.Color{242, 240, 232}, paint.Color{24, 22, 22}, -0.1).Shaded(0.2)
	p.bars(coat,
		[6]float64{-76, -14, 4, -94, 34, 3},
		[6]float64{-56, 0, 16, -62, 86, 6}, [6]float64{-44, 0, 15, -36, 86, 6},
		[6]float64{30, 0, 13, 24, 86, 6}, [6]float64{42, 0, 13, 52, 86, 6},
		[6]float64{-46, 0, 34, 32, 0, 33}, [6]float64{42, -8, 23, 72, -62, 14},
		[6]float64{70, -72, 5, 68, -90, 3}, [6]float64{76, -64, 15, 108, -42, 9})
	p.bars(paint.Flat(paint.Color{24, 22, 22}), [6]float64{108, -42, 9, 110, -40, 8})
}

func balloon(p pen) {
	p.bars(paint.Flat(paint.Color{84, 56, 30}),
		[6]float64{-11, 58, 0.7, -6, 80, 0.7}, [6]float64{11, 58, 0.7, 6, 80, 0.7}, [6]float64{-4, 84, 7, 4, 84, 7})
	red := paint.Color{218, 28, 40}
	paint.Fill(p.img, paint.Polygon(p.at(-43, 28), p.at(43, 28), p.at(12, 64), p.at(-12, 64)), paint.Flat(red.Times(0.8)))
	p.bars(paint.Flat(red).Shaded(0.25), [6]float64{0, 0, 52, 0, 0, 52})
}

func boat(p pen) {
	sail := paint.Flat(paint.Color{248, 246, 236})
	paint.Fill(p.img, paint.Polygon(p.at(2, -125), p.at(66, -12), p.at(2, -12)), sail)
	paint.Fill(p.img, paint.Polygon(p.at(-2, -108), p.at(-2, -12), p.at(-54, -12)), sail)
	hull := paint.Flat(paint.Color{92, 48, 26})
	p.bars(hull, [6]float64{0, -128, 1.5, 0, 0, 2})
	paint.Fill(p.img, paint.Polygon(p.at(-72, -6), p.at(76, -6), p.at(56, 18), p.at(-52, 18)), hull)
}
