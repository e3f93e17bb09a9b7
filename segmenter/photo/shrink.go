package photo

import (
	"encoding/binary"
	"image"
)

// copyFrom takes a picture of the photo's own size.
func (p *Photo) copyFrom(img *image.NRGBA) {
	for y := range p.H {
		pixels, rgb, opaque := img.Pix[y*img.Stride:], p.RGB[y*p.W:][:p.W], p.Opaque[y*p.W:][:p.W]
		for x := range rgb {
			if pixel := (*[4]uint8)(pixels[4*x:]); pixel[3] >= 128 {
				rgb[x][0], rgb[x][1], rgb[x][2], opaque[x] = pixel[0], pixel[1], pixel[2], true
			}
		}
	}
}

// shrinkFrom gives what average does. Solid areas need no weighing by alpha, so
// there it sums down and then across, with the four channels in one word.
func (p *Photo) shrinkFrom(img *image.NRGBA) {
	const lanes, half = 0x0000ffff0000ffff, 0x0000800000008000
	columns, sums := spans(img.Rect.Dx(), p.W), make([]uint64, img.Rect.Dx())
	for y, row := range spans(img.Rect.Dy(), p.H) {
		clear(sums)
		for j, weight := range row.weights {
			addRow(sums, img.Pix[(row.first+j)*img.Stride:], uint64(weight))
		}
		rgb, opaque := p.RGB[y*p.W:][:len(columns)], p.Opaque[y*p.W:][:len(columns)]
		for x := range columns {
			column, redGreen, blueAlpha := &columns[x], uint64(half), uint64(half)
			for i, weight := range column.weights {
				sum := sums[column.first+i]
				redGreen, blueAlpha = redGreen+sum&lanes*uint64(weight), blueAlpha+sum>>16&lanes*uint64(weight)
			}
			if (blueAlpha-half)>>32 == solid {
				rgb[x][0], rgb[x][1], rgb[x][2], opaque[x] = uint8(redGreen>>16), uint8(redGreen>>48), uint8(blueAlpha>>16), true
			} else {
				rgb[x], opaque[x] = average(img, *column, row)
			}
		}
	}
}

// addRow adds to sums of red, blue, green and alpha, 16 bits each.
func addRow(sums []uint64, pixels []uint8, weight uint64) {
	for x := range sums {
		pixel := uint64(binary.LittleEndian.Uint32(pixels[4*x : 4*x+4]))
		sums[x] += (pixel&0x00ff00ff | pixel&0xff00ff00<<24) * weight
	}
}

// solid is the summed alpha of an output pixel with no transparency under it.
const solid = 255 << 16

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
	if a < solid/2 {
		return rgb, false
	}
	return [3]uint8{uint8((r + a/2) / a), uint8((g + a/2) / a), uint8((b + a/2) / a)}, true
}
