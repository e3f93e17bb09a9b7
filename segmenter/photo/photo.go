// Package photo prepares decoded pixels for analysis.
package photo

import (
	"image"
	"slices"

	"github.com/blobworld/blobworld/segmenter/plane"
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

// Opponent returns luma from 0 to 1, and the red-green and yellow-blue
// differences from -1 to 1, all of the gamma-coded values.
func (p *Photo) Opponent() (luma, redGreen, yellowBlue plane.Plane) {
	luma, redGreen, yellowBlue = plane.New(p.W, p.H), plane.New(p.W, p.H), plane.New(p.W, p.H)
	for i, rgb := range p.RGB {
		r, g, b := float32(rgb[0])*(1.0/255), float32(rgb[1])*(1.0/255), float32(rgb[2])*(1.0/255)
		luma.Pix[i] = 0.299*r + 0.587*g + 0.114*b
		redGreen.Pix[i] = r - g
		yellowBlue.Pix[i] = (r+g)*0.5 - b
	}
	return luma, redGreen, yellowBlue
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
