package cells

import (
	"math"
	"slices"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/components"
	"github.com/blobworld/blobworld/segmenter/mixture"
	"github.com/blobworld/blobworld/segmenter/plane"
)

// basins is a watershed by steepest descent, in which water never leaves a support map.
func basins(height plane.Plane, support []uint8) *Partition {
	next := descend(height, support)
	// A sweep each way shortens nearly every path to one step.
	for i, to := range next {
		next[i] = next[to]
	}
	for i, to := range slices.Backward(next) {
		next[i] = next[next[to]]
	}
	labels, count := make([]int32, len(next)), int32(0)
	for i, to := range next {
		opaque := int32(kernel.Bit(support[i] != mixture.NoSupport))
		labels[i] = count | (opaque-1)&components.None
		count += opaque & int32(kernel.Bit(int(to) == i))
	}
	for i, to := range next {
		for next[to] != to {
			to = next[to]
		}
		next[i], labels[i] = to, labels[to]
	}
	return &Partition{W: height.W, H: height.H, Labels: labels, Count: int(count)}
}

// descend gives each pixel the lowest among itself and its four neighbours in the same support map.
func descend(height plane.Plane, support []uint8) []uint16 {
	// A key packs a pixel's support map, height and place, in that order. With the
	// middle pixel's map cancelled, the least key is the answer, and ties flow up and
	// left, so that a flat area is one basin.
	const mapShift, wall = 48, math.MaxUint64
	w, next := height.W, make([]uint16, len(support))
	above, row, below := make([]uint64, w+2), make([]uint64, w+2), make([]uint64, w+2)
	fill := func(keys []uint64, y int) {
		keys[0], keys[w+1] = wall, wall
		if keys = keys[1 : w+1]; y < 0 || y == height.H {
			for x := range keys {
				keys[x] = wall
			}
			return
		}
		levels, maps := height.Row(y)[:len(keys)], support[y*w:][:len(keys)]
		for x := range keys {
			keys[x] = uint64(maps[x])<<mapShift | uint64(math.Float32bits(levels[x]))<<16 | uint64(y*w+x)
		}
	}
	fill(row, -1)
	fill(below, 0)
	for y := range height.H {
		above, row, below = row, below, above
		fill(below, y+1)
		out := next[y*w:][:w]
		up, left, middle, right, down := above[1:][:w], row[:w], row[1:][:w], row[2:][:w], below[1:][:w]
		for x := range out {
			own := middle[x] >> mapShift << mapShift
			out[x] = uint16(min(up[x]^own, left[x]^own, middle[x]^own, right[x]^own, down[x]^own))
		}
	}
	return next
}
