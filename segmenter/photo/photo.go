// Package photo prepares decoded pixels for analysis.
package photo

import (
	"image"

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
	columns, rows := spans(size.X, w), spans(size.Y, h)
	for y, row := range rows {
		for x, column := range columns {
			p.RGB[y*w+x], p.Opaque[y*w+x] = average(img, column, row)
		}
	}
	p.fillTransparent()
	return p
}

// span is the run of source pixels under one output pixel. Its weights sum to 256.
type span struct {
	first   int
	weights []uint32
}

func spans(from, to int) []span {
	all, weights := make([]span, to), make([]uint32, 0, from+to)
	for i := range all {
		// Positions are in units of 1/to of a source pixel.
		start, end, used := i*from, (i+1)*from, len(weights)
		covered := func(position int) uint32 { return uint32((min(max(position, start), end) - start) * 256 / from) }
		for source := start / to; source*to < end; source++ {
			weights = append(weights, covered((source+1)*to)-covered(source*to))
		}
		all[i] = span{first: start / to, weights: weights[used:]}
	}
	return all
}

func average(img *image.NRGBA, column, row span) (rgb [3]uint8, opaque bool) {
	var r, g, b, a uint32 // at most 255 * 255 * 256 * 256
	for j, rowWeight := range row.weights {
		pixels := img.Pix[(row.first+j)*img.Stride+4*column.first:]
		for i, columnWeight := range column.weights {
			pixel := pixels[4*i:][:4]
			weight := rowWeight * columnWeight * uint32(pixel[3])
			r, g, b, a = r+weight*uint32(pixel[0]), g+weight*uint32(pixel[1]), b+weight*uint32(pixel[2]), a+weight
		}
	}
	const solid = 255 << 16
	switch {
	case a == solid: // dividing by a constant is several times quicker
		return [3]uint8{uint8((r + solid/2) / solid), uint8((g + solid/2) / solid), uint8((b + solid/2) / solid)}, true
	case a < solid/2:
		return rgb, false
	default:
		return [3]uint8{uint8((r + a/2) / a), uint8((g + a/2) / a), uint8((b + a/2) / a)}, true
	}
}

func (p *Photo) fillTransparent() {
	var r, g, b, count int
	for i, rgb := range p.RGB {
		if p.Opaque[i] {
			r, g, b, count = r+int(rgb[0]), g+int(rgb[1]), b+int(rgb[2]), count+1
		}
	}
	if count == 0 || count == len(p.RGB) {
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
