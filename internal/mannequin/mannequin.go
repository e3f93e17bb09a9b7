// Package mannequin draws the figure finder's test pictures: bodies of plain
// capsules with no anatomical detail, bare or clothed, and shapes that no body
// could make.
package mannequin

import (
	"bytes"
	"image"
	"image/draw"
	"image/jpeg"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/blobworld/blobworld/internal/paint"
)

// Kind is what a picture shows.
type Kind int

// For one seed and tone, Bare and Clothed differ only in the clothes.
const (
	Bare Kind = iota
	Clothed
	Impossible
)

// Tones counts the skin tones, from lightest to darkest.
const Tones = 10

// monk is the Monk Skin Tone Scale (Ellis Monk and Google, CC BY 4.0).
var monk = [Tones]paint.Color{
	{246, 237, 228}, {243, 231, 219}, {247, 234, 208}, {234, 218, 186}, {215, 189, 150},
	{160, 126, 86}, {130, 92, 67}, {96, 65, 52}, {58, 49, 42}, {41, 36, 32},
}

type dice struct{ *rand.Rand }

func (d dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

func (d dice) color() paint.Color {
	return paint.Color{d.between(20, 235), d.between(20, 235), d.between(20, 235)}
}

// Draw returns a picture 384 pixels long that has been through JPEG. Two in
// three have a piece of one of the backdrops behind them, the rest a painted room.
func Draw(kind Kind, tone int, seed uint64, backdrops []*image.NRGBA) *image.NRGBA {
	d := dice{rand.New(rand.NewPCG(seed, uint64(tone)))}
	img := d.background(backdrops)
	bones := d.body()
	if kind == Impossible {
		bones = d.impossible()
	}
	d.place(bones, img.Rect.Size())

	// The light has a strength, a colour, and a side from which it falls.
	exposure, warmth, slope := d.between(0.85, 1.08), d.between(-0.015, 0.05), d.between(-0.25, 0.25)
	shade := d.between(0.1, 0.4)
	lit := func(c paint.Color) paint.Brush {
		c = paint.Color{c[0] * (1 + warmth), c[1], c[2] * (1 - warmth)}
		return paint.Brush(func(p paint.Point, _ float64) paint.Color {
			return c.Times(exposure * (0.96 + 0.08*paint.Noise(p.X/14, p.Y/14) + slope*(p.X/float64(img.Rect.Dx())-0.5)))
		}).Shaded(shade)
	}
	paint.Fill(img, shape(bones, 0, head, trunk, upperArm, forearm, thigh, shin), lit(monk[tone]))
	if kind == Clothed {
		// Trousers or shorts, and a shirt with long sleeves, short ones or none.
		paint.Fill(img, shape(bones, 1.5, []part{thigh, shin}[:1+d.IntN(2)]...), lit(d.color()))
		paint.Fill(img, shape(bones, 1.5, []part{trunk, upperArm, forearm}[:1+d.IntN(3)]...), lit(d.color()))
	}
	return d.photograph(img)
}

func shape(bones []bone, padding float64, parts ...part) paint.Shape {
	var shapes []paint.Shape
	for _, b := range bones {
		if slices.Contains(parts, b.part) {
			shapes = append(shapes, paint.Capsule(b.from, b.to, b.fromRadius+padding, b.toRadius+padding))
		}
	}
	return paint.Union(shapes...)
}

func (d dice) background(backdrops []*image.NRGBA) *image.NRGBA {
	w, h := 384, 288
	if d.IntN(2) == 0 {
		w, h = h, w
	}
	if d.IntN(3) == 0 {
		wall, floor, level := d.color(), d.color(), d.between(0.5, 0.9)*float64(h)
		img := paint.New(w, h, paint.Mottled(wall, wall.Times(0.85), 150, 150))
		paint.Fill(img, paint.Below(func(float64) float64 { return level }), paint.Mottled(floor, floor.Times(0.7), 20, 4))
		return img
	}
	source := backdrops[d.IntN(len(backdrops))]
	size := source.Rect.Size()
	scale := min(float64(size.X)/float64(w), float64(size.Y)/float64(h))
	left, top := d.between(0, float64(size.X)-scale*float64(w)), d.between(0, float64(size.Y)-scale*float64(h))
	return paint.New(w, h, func(p paint.Point, _ float64) paint.Color {
		c := source.NRGBAAt(int(left+scale*p.X), int(top+scale*p.Y))
		return paint.Color{float64(c.R), float64(c.G), float64(c.B)}
	})
}

// place turns, scales and moves bones into a picture. One figure in three lies
// at any angle, and the largest run out of the frame.
func (d dice) place(bones []bone, size image.Point) {
	turn := d.between(-12, 12) * degree
	if d.IntN(3) == 0 {
		turn = d.between(0, 360) * degree
	}
	low, high := paint.Point{X: math.Inf(1), Y: math.Inf(1)}, paint.Point{X: math.Inf(-1), Y: math.Inf(-1)}
	for i := range bones {
		for _, p := range []*paint.Point{&bones[i].from, &bones[i].to} {
			*p = paint.Point{}.Toward(turn, p.X).Toward(turn+down, p.Y)
			low, high = paint.Point{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, paint.Point{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
		}
	}
	w, h := float64(size.X), float64(size.Y)
	scale := d.between(0.65, 1.1) * min(w/(high.X-low.X), h/(high.Y-low.Y))
	left, top := d.between(0.2, 0.8)*(w-scale*(high.X-low.X)), d.between(0.2, 0.8)*(h-scale*(high.Y-low.Y))
	for i := range bones {
		b := &bones[i]
		for _, p := range []*paint.Point{&b.from, &b.to} {
			*p = paint.Point{X: left + scale*(p.X-low.X), Y: top + scale*(p.Y-low.Y)}
		}
		b.fromRadius, b.toRadius = scale*b.fromRadius, scale*b.toRadius
	}
}

// photograph adds a sensor's noise and JPEG's losses.
func (d dice) photograph(img *image.NRGBA) *image.NRGBA {
	noise := d.between(1, 7)
	noisy := image.NewRGBA(img.Rect)
	for i, value := range img.Pix {
		noisy.Pix[i] = 255
		if i%4 != 3 {
			noisy.Pix[i] = uint8(min(max(float64(value)+0.5+d.between(-noise, noise), 0), 255))
		}
	}
	// Neither call can fail on a picture in memory.
	var file bytes.Buffer
	_ = jpeg.Encode(&file, noisy, &jpeg.Options{Quality: 75 + d.IntN(20)})
	decoded, _ := jpeg.Decode(&file)
	draw.Draw(noisy, noisy.Rect, decoded, image.Point{}, draw.Src)
	return &image.NRGBA{Pix: noisy.Pix, Stride: noisy.Stride, Rect: noisy.Rect}
}
