package main

import (
	"image"
	"math/rand/v2"

	"github.com/blobworld/blobworld/internal/paint"
)

func sky(top, bottom, cloud paint.Color) *image.NRGBA {
	return paint.New(width, height, func(p paint.Point, _ float64) paint.Color {
		return top.Mix(bottom, p.Y/190).Mix(cloud, 3*paint.Noise(p.X/110+top[0], p.Y/35)-1.8)
	})
}

func daySky() *image.NRGBA {
	return sky(paint.Color{78, 138, 214}, paint.Color{176, 208, 238}, paint.Color{248, 248, 250})
}

// land is the ground under a level, with hills of a given rise and spacing.
func land(level, rise, spacing float64) paint.Shape {
	return paint.Below(func(x float64) float64 { return level - rise*paint.Noise(x/spacing, level) })
}

func grass() paint.Brush {
	return paint.Mottled(paint.Color{66, 108, 38}, paint.Color{128, 162, 68}, 4, 5)
}

func sand() paint.Brush {
	return paint.Mottled(paint.Color{204, 184, 128}, paint.Color{230, 214, 166}, 30, 4)
}

func meadow() *image.NRGBA {
	img := daySky()
	paint.Fill(img, land(125, 60, 40), paint.Mottled(paint.Color{18, 44, 24}, paint.Color{62, 96, 46}, 7, 7))
	paint.Fill(img, land(140, 15, 200), grass())
	return img
}

func flowers() *image.NRGBA {
	img := daySky()
	paint.Fill(img, land(150, 3, 200), grass())
	random := rand.New(rand.NewPCG(1, 1))
	for range 260 {
		at := paint.Point{X: random.Float64() * width, Y: 158 + random.Float64()*160}
		paint.Fill(img, paint.Disc(at, at.Y/65), paint.Flat(paint.Color{250, 222, 30}))
	}
	return img
}

func snow() *image.NRGBA {
	img := daySky()
	paint.Fill(img, land(190, 170, 110), paint.Mottled(paint.Color{84, 92, 112}, paint.Color{160, 168, 186}, 14, 22))
	paint.Fill(img, land(195, 25, 220), paint.Mottled(paint.Color{218, 226, 242}, paint.Color{252, 252, 254}, 60, 12))
	return img
}

func desert() *image.NRGBA {
	img := daySky()
	paint.Fill(img, land(175, 50, 180), sand())
	return img
}

func beach() *image.NRGBA {
	img := daySky()
	paint.Fill(img, land(120, 0, 1), paint.Mottled(paint.Color{18, 84, 136}, paint.Color{62, 146, 182}, 30, 3))
	paint.Fill(img, land(262, 40, 260), sand())
	return img
}

func sunset() *image.NRGBA {
	img := sky(paint.Color{150, 52, 70}, paint.Color{252, 150, 40}, paint.Color{110, 48, 66})
	paint.Fill(img, paint.Disc(paint.Point{X: 130, Y: 160}, 34), paint.Flat(paint.Color{255, 238, 150}))
	paint.Fill(img, land(185, 0, 1), paint.Mottled(paint.Color{34, 28, 58}, paint.Color{110, 62, 72}, 30, 3))
	return img
}
