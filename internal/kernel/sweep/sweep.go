// Package sweep holds loops over all the pixels of a plane, on vector
// instructions. Each has a portable form that gives the same bits, and that does
// whatever is left over.
package sweep

import "slices"

//go:generate go run -C ../generate ./sweep -out ../sweep/avx2_amd64.s -stubs ../sweep/avx2_amd64.go -pkg sweep

// Exceeds returns where values[i] > scale*others[i] + offset, in the memory of room if that is enough.
func Exceeds(room Bits, values, others []float32, scale, offset float32) Bits {
	words := (len(values) + 63) / 64
	bits := slices.Grow(room[:0], words)[:words]
	clear(bits)
	others = others[:len(values)]
	for i := exceeds(bits, values, others, scale, offset); i < len(values); i++ {
		if values[i] > float32(scale*others[i])+offset {
			bits[i/64] |= 1 << (i % 64)
		}
	}
	return bits
}

// Above is Exceeds with one limit for all values.
func Above(room Bits, values []float32, limit float32) Bits {
	return Exceeds(room, values, values, 0, limit)
}

// Resample sets dst[i] to the bilinear interpolation at xs[i], ys[i] of a picture
// of at least 2 x 2 pixels. Pixel centres lie at whole coordinates, and the border repeats outwards.
func Resample(dst, xs, ys, pixels []float32, width int) {
	// Staying just short of the last column and row keeps all four neighbours inside.
	const shortOfLast = 1.001
	xs, ys, _, _ = xs[:len(dst)], ys[:len(dst)], pixels[2*width-1], pixels[:width:width][1]
	lastX, lastY := float32(width)-shortOfLast, float32(len(pixels)/width)-shortOfLast
	split := func(place, last float32) (whole int, fraction float32) {
		if !(place > 0) {
			return 0, 0
		}
		place = min(place, last)
		return int(place), place - float32(int(place))
	}
	mix := func(from, to, share float32) float32 { return from + float32(share*(to-from)) }
	for i := resample(dst, xs, ys, pixels, width, lastX, lastY); i < len(dst); i++ {
		column, across := split(xs[i], lastX)
		row, down := split(ys[i], lastY)
		above, below := pixels[row*width+column:], pixels[(row+1)*width+column:]
		dst[i] = mix(mix(above[0], above[1], across), mix(below[0], below[1], across), down)
	}
}
