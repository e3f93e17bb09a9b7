// Package planted generates seeded scenes whose patterns, dots, lines and
// horizons are known, for the tests and measurements of what finds them.
package planted

import (
	"image"
	"math/rand/v2"

	"github.com/blobworld/blobworld/internal/paint"
)

// The size of every scene.
const (
	Width  = 192
	Height = 144
)

type dice struct{ *rand.Rand }

func newDice(seed, stream uint64) dice { return dice{rand.New(rand.NewPCG(seed, stream))} }

func (d dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

func (d dice) color(low, high float64) paint.Color {
	return paint.Color{d.between(low, high), d.between(low, high), d.between(low, high)}
}

func (d dice) point(margin float64) paint.Point {
	return paint.Point{X: d.between(margin, Width-margin), Y: d.between(margin, Height-margin)}
}

// mottled is paint.Mottled, from a different part of the noise each time.
func (d dice) mottled(a, b paint.Color, width, height float64) paint.Brush {
	brush, dx, dy := paint.Mottled(a, b, width, height), d.between(0, 5000), d.between(0, 5000)
	return func(p paint.Point, facing float64) paint.Color {
		return brush(paint.Point{X: p.X + dx, Y: p.Y + dy}, facing)
	}
}

// grain adds Gaussian noise of sigma grey levels to each channel.
func (d dice) grain(img *image.NRGBA, sigma float64) *image.NRGBA {
	for i, value := range img.Pix {
		if i%4 != 3 {
			img.Pix[i] = uint8(min(max(float64(value)+sigma*d.NormFloat64(), 0), 255))
		}
	}
	return img
}

// Awkward returns, by name, pictures of the shapes and kinds that break careless code.
func Awkward() map[string]*image.NRGBA {
	d := newDice(1, 0)
	noise := func(w, h int) *image.NRGBA {
		return d.grain(paint.New(w, h, paint.Flat(paint.Color{120, 140, 190})), 70)
	}
	holed := noise(Width, Height)
	for i := range Width * Height {
		if i%Width < Width/2 || i/Width%9 == 0 {
			holed.Pix[4*i+3] = 0
		}
	}
	return map[string]*image.NRGBA{
		"one pixel": noise(1, 1), "tiny": noise(5, 3), "small": noise(19, 17), "one row": noise(192, 1), "one column": noise(1, 192),
		"long": noise(192, 18), "tall": noise(21, 192), "square": noise(192, 192),
		"holed": holed, "transparent": image.NewNRGBA(image.Rect(0, 0, 64, 64)),
	}
}

// Blank returns pictures with nothing in them to find.
func Blank() map[string]*image.NRGBA {
	flat := func(c paint.Color) *image.NRGBA { return paint.New(Width, Height, paint.Flat(c)) }
	return map[string]*image.NRGBA{
		"black": flat(paint.Color{}), "grey": flat(paint.Color{128, 128, 128}), "white": flat(paint.Color{255, 255, 255}),
		"sky":                      flat(paint.Color{120, 170, 230}),
		"between two colour names": newDice(1, 0).grain(flat(paint.Color{204, 204, 204}), 3),
		"transparent":              image.NewNRGBA(image.Rect(0, 0, Width, Height)),
	}
}
