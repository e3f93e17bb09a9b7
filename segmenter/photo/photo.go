// Package photo prepares decoded pixels for analysis.
package photo

import (
	"image"
	"slices"
)

// Side is the longest side at which photos are analysed, as in the papers.
const Side = 192

// Photo is an sRGB picture of at most Side pixels a side.
type Photo struct {
	W, H int
	// RGB is in reading order. Transparent pixels hold the mean opaque colour,
	// so that what an editor left under them changes nothing.
	RGB [][3]uint8
	// Opaque marks the pixels that are at least half opaque.
	Opaque []bool
}

// New shrinks img to the size for analysis.
func New(img *image.NRGBA) *Photo { return Shrink(img, Side) }

// Shrink brings img down to at most side pixels a side, by area averaging.
func Shrink(img *image.NRGBA, side int) *Photo {
	size := img.Rect.Size()
	w, h := size.X, size.Y
	if longest := max(w, h); longest > side {
		w, h = max((w*side+longest/2)/longest, 1), max((h*side+longest/2)/longest, 1)
	}
	p := &Photo{W: w, H: h, RGB: make([][3]uint8, w*h), Opaque: make([]bool, w*h)}
	if size == image.Pt(w, h) {
		p.copyFrom(img)
	} else {
		p.shrinkFrom(img)
	}
	if slices.Contains(p.Opaque, false) {
		p.fillTransparent()
	}
	return p
}

func (p *Photo) fillTransparent() {
	var r, g, b, count int
	for i, rgb := range p.RGB {
		if p.Opaque[i] {
			r, g, b, count = r+int(rgb[0]), g+int(rgb[1]), b+int(rgb[2]), count+1
		}
	}
	if count == 0 {
		return
	}
	for i, opaque := range p.Opaque {
		if !opaque {
			p.RGB[i] = [3]uint8{uint8(r / count), uint8(g / count), uint8(b / count)}
		}
	}
}

// Image returns the photo as a picture to draw on.
func (p *Photo) Image() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, p.W, p.H))
	for i, rgb := range p.RGB {
		if p.Opaque[i] {
			copy(img.Pix[4*i:], []uint8{rgb[0], rgb[1], rgb[2], 255})
		}
	}
	return img
}
