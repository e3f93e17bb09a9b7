package planted

import (
	"image"

	"github.com/blobworld/blobworld/internal/paint"
)

// Landscape returns a clear, overcast or evening sky over a field, a desert or
// the sea, with a few trees on land, and the horizon's height in the middle from 0 to 1.
func Landscape(seed uint64) (img *image.NRGBA, level float64) {
	d := newDice(seed, 6)
	level, slope := d.between(0.15, 0.8), d.between(-0.03, 0.03)
	sky := [...][2]paint.Color{{{70, 120, 210}, {175, 205, 240}}, {{170, 175, 185}, {225, 225, 228}}, {{190, 110, 90}, {250, 180, 90}}}[seed%3]
	clouds := d.mottled(paint.Color{200, 200, 210}, paint.Color{255, 255, 255}, 40, 12)
	img = paint.New(Width, Height, func(p paint.Point, _ float64) paint.Color {
		return sky[0].Mix(sky[1], min(p.Y/Height/level, 1)).Mix(clouds(p, 1), 0.25)
	})
	line := func(x float64) float64 { return level*Height + slope*(x-Width/2) }
	kind := seed / 3 % 3
	paint.Fill(img, paint.Below(line), [...]paint.Brush{
		d.mottled(paint.Color{40, 80, 30}, paint.Color{130, 160, 60}, 4, 2),
		d.mottled(paint.Color{140, 100, 60}, paint.Color{200, 160, 110}, 6, 2),
		d.mottled(paint.Color{50, 100, 160}, paint.Color{75, 125, 185}, 20, 2),
	}[kind])
	if kind != 2 {
		for range d.IntN(4) {
			x := d.between(0, Width)
			paint.Fill(img, paint.Disc(paint.Point{X: x, Y: line(x) - 4}, d.between(4, 9)), paint.Flat(paint.Color{30, 60, 30}))
		}
	}
	return d.grain(img, 2), level
}
