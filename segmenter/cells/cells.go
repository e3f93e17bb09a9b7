// Package cells cuts a photo into a few hundred small regions that follow its
// edges. They start as pieces of the support maps' connected components.
package cells

import (
	"math"

	"github.com/blobworld/blobworld/segmenter/plane"
)

// Partition labels each opaque pixel with its cell, from 0, and each
// transparent one with components.None. A cell is 4-connected.
type Partition struct {
	W, H   int
	Labels []int32
	Count  int
}

// Cut partitions the opaque pixels, given three colour planes and the support map.
func Cut(colors [3]plane.Plane, support []uint8) *Partition {
	if len(support) >= math.MaxUint16 {
		panic("cells: the picture is too large for 16-bit places; shrink it with photo.New")
	}
	p := basins(plane.SquaredSlope([]float32{-1, 0, 1}, plane.Binomial(3), colors[:]...), support)
	p.coarsen(colors)
	return p
}
