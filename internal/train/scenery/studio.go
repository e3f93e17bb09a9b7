package main

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"golang.org/x/image/draw"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/paint"
)

// studio makes what a library holds and the outdoor collections lack: product
// shots, cut-outs, pages and plain backdrops.
type studio struct{ *rand.Rand }

// shots makes two from each photo, in the photo's fold.
func (s studio) shots(photos []labelled) []labelled {
	from, shots := &collection{Name: "Generated studio shots", Weight: 0.09, Views: 1}, make([]labelled, 2*len(photos))
	for i := range shots {
		size := [...]image.Point{{192, 128}, {192, 144}, {192, 192}, {136, 192}, {192, 108}}[s.IntN(5)]
		img := s.backdrop(size)
		switch thing := foreground(&photos[i/2]); {
		case s.IntN(16) == 0:
		case s.IntN(8) == 0:
			s.print(img)
		case thing == nil:
			s.arrange(img)
		default:
			if s.IntN(10) == 0 {
				clear(img.Pix)
			}
			s.place(img, thing)
		}
		if img.Pix[3] != 0 && s.IntN(4) == 0 {
			s.frame(img)
		}
		s.grain(img)
		shots[i] = noScenery(from, photos[i/2].Fold, img)
	}
	return shots
}

func (s studio) between(low, high float64) float64 { return low + (high-low)*s.Float64() }

func (s studio) tinted(level, tint float64) paint.Color {
	return paint.Color{level + tint*s.between(-1, 1), level + tint*s.between(-1, 1), level + tint*s.between(-1, 1)}
}

// backdrop is a sweep of paper, with a pool of light and perhaps a table.
func (s studio) backdrop(size image.Point) *image.NRGBA {
	papers := [...]paint.Color{
		{255, 255, 255}, s.tinted(246, 6), s.tinted(s.between(215, 245), 14), s.tinted(s.between(170, 240), 8), s.tinted(s.between(170, 230), 30),
		s.tinted(s.between(5, 40), 5), s.tinted(s.between(60, 170), 8), s.tinted(140, 110),
	}
	paper, falloff := papers[s.IntN(len(papers))], max(s.between(-0.3, 0.4), 0)
	w, h := float64(size.X), float64(size.Y)
	lamp, edge, table := paint.Point{X: s.between(0, w), Y: s.between(0, h)}, h*s.between(0.5, 1.5), paper.Times(s.between(0.7, 1.1))
	if s.IntN(2) == 0 {
		table = table.Mix(s.tinted(170, 85), s.between(0.2, 1))
	}
	blur := s.between(2, 30)
	return paint.New(size.X, size.Y, func(p paint.Point, _ float64) paint.Color {
		return paper.Mix(table, (p.Y-edge)/blur).Times(1 - falloff*math.Hypot(p.X-lamp.X, p.Y-lamp.Y)/w)
	})
}

// foreground cuts out a photo's objects. It returns nil if they are small, or fill the photo.
func foreground(l *labelled) *image.NRGBA {
	size, labels := l.pixels.Rect.Size(), l.labels.Rect.Size()
	cut, bounds, area := image.NewNRGBA(l.pixels.Rect), image.Rectangle{}, 0
	for y := range size.Y {
		for x := range size.X {
			if l.labels.GrayAt(x*labels.X/size.X, y*labels.Y/size.Y).Y == uint8(blob.NoConcept) {
				cut.SetNRGBA(x, y, l.pixels.NRGBAAt(x, y))
				bounds, area = bounds.Union(image.Rect(x, y, x+1, y+1)), area+1
			}
		}
	}
	if share := float64(area) / float64(size.X*size.Y); share < 0.08 || share > 0.6 {
		return nil
	}
	cut, _ = cut.SubImage(bounds).(*image.NRGBA)
	return cut
}

func (s studio) place(img, thing *image.NRGBA) {
	w, h, own := float64(img.Rect.Dx()), float64(img.Rect.Dy()), thing.Rect.Size()
	scale := s.between(0.45, 1.2) * min(w/float64(own.X), h/float64(own.Y))
	size := image.Pt(int(scale*float64(own.X)), int(scale*float64(own.Y)))
	corner := image.Pt(int((w-float64(size.X))*s.between(0.3, 0.7)), int((h-float64(size.Y))*s.between(0.4, 0.8)))
	if img.Pix[3] != 0 {
		s.shadow(img, paint.Point{X: float64(corner.X + size.X/2), Y: float64(corner.Y + size.Y)}, float64(size.X)/2)
	}
	draw.CatmullRom.Scale(img, image.Rectangle{corner, corner.Add(size)}, thing, thing.Rect, draw.Over, nil)
}

func (s studio) shadow(img *image.NRGBA, foot paint.Point, reach float64) {
	depth := max(s.between(-0.3, 0.6), 0)
	paint.Fill(img, paint.Ellipse(foot, 1.2*reach, s.between(4, 14), 0), func(p paint.Point, facing float64) paint.Color {
		under := img.NRGBAAt(int(p.X), int(p.Y))
		return paint.Color{float64(under.R), float64(under.G), float64(under.B)}.Times(1 - depth*facing*facing)
	})
}

// arrange paints a few bottles, balls and cartons.
func (s studio) arrange(img *image.NRGBA) {
	w, h := float64(img.Rect.Dx()), float64(img.Rect.Dy())
	for range 1 + s.IntN(4) {
		foot, radius := paint.Point{X: w * s.between(0.25, 0.75), Y: h * s.between(0.7, 0.9)}, s.between(8, 36)
		top := foot.Y - s.between(0.2, 0.65)*h
		shape := paint.Capsule(paint.Point{X: foot.X, Y: foot.Y - radius}, paint.Point{X: foot.X, Y: top + radius}, radius, radius*s.between(0.4, 1))
		if left, right := foot.X-radius, foot.X+radius; s.IntN(2) == 0 {
			shape = paint.Polygon(paint.Point{X: left, Y: top}, paint.Point{X: right, Y: top}, paint.Point{X: right, Y: foot.Y}, paint.Point{X: left, Y: foot.Y})
		}
		s.shadow(img, foot, radius)
		own := s.tinted(s.between(60, 200), s.between(0, 100))
		paint.Fill(img, shape, paint.Mottled(own, own.Mix(s.tinted(128, 128), s.between(-1, 1)), s.between(2, 20), s.between(2, 20)).Shaded(s.between(0, 0.6)))
	}
}

// print sets lines of type and a few panels, as on a page, a slide or a screen.
func (s studio) print(img *image.NRGBA) {
	size, pitch := img.Rect.Size(), 3+s.IntN(8)
	ink := func(c paint.Color) image.Image {
		level := func(value float64) uint8 { return uint8(min(max(value, 0), 255)) }
		return image.NewUniform(color.NRGBA{R: level(c[0]), G: level(c[1]), B: level(c[2]), A: 255})
	}
	shade, margin := 255-float64(img.Pix[1]), 6+s.IntN(20)
	for y := margin; y < size.Y-margin; y += pitch * (1 + s.IntN(7)/5) {
		for x, end := margin, size.X-margin-s.IntN(2)*s.IntN(size.X/2); x < end; x += 1 + s.IntN(6)/5*pitch/2 {
			stroke := image.Rect(x, y+s.IntN(pitch/2), x+1, y+pitch*2/3)
			draw.Draw(img, stroke, ink(s.tinted(shade+(128-shade)*s.between(0, 1.5), 3)), image.Point{}, draw.Src)
		}
	}
	for range s.IntN(5) {
		draw.Draw(img, image.Rect(s.IntN(size.X), s.IntN(size.Y), s.IntN(size.X), s.IntN(size.Y)), ink(s.tinted(160, 100)), image.Point{}, draw.Src)
	}
}

// frame adds the dark edge of a scanned slide, which would otherwise be a sign of the outdoor collections.
func (s studio) frame(img *image.NRGBA) {
	window := image.Rect(s.IntN(6), s.IntN(4), img.Rect.Dx()-s.IntN(6), img.Rect.Dy()-s.IntN(4))
	for i := range len(img.Pix) / 4 {
		if !image.Pt(i%img.Rect.Dx(), i/img.Rect.Dx()).In(window) {
			copy(img.Pix[4*i:], []uint8{10, 10, 10, 255})
		}
	}
}

func (s studio) grain(img *image.NRGBA) {
	sigma := max(s.between(-1, 2), 0)
	for i := 0; i < len(img.Pix); i += 4 {
		noise := sigma * s.NormFloat64()
		for k, level := range img.Pix[i:][:3] {
			img.Pix[i+k] = uint8(min(max(float64(level)+noise+0.5, 0), 255))
		}
	}
}
