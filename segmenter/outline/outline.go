// Package outline turns a set of pixels into polygons.
package outline

import (
	"image"
	"math"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/kernel"
)

// Trace returns the rings around the pixels whose label is a member, holes
// included, in coordinates from 0 to 1. labels is w wide, no member lies
// outside bounds, and 0 is no member.
func Trace(labels []uint8, w int, member *[256]bool, bounds image.Rectangle) blob.Outline {
	return NewTracer(labels, w, bounds).Trace(member)
}

// Tracer is Trace for several sets of the same labels.
type Tracer struct {
	size image.Point
	// labels are those in bounds, in a frame of zeros whose top left is at origin.
	labels []uint8
	origin image.Point
	stride int
	// tops begin the level stretches between two labels, where alone a ring can start.
	tops []int32
	// walked is 1 at each pixel whose top edge is on a ring of the present set.
	walked        []uint8
	corners, kept []image.Point
}

// NewTracer prepares to trace sets that lie in bounds.
func NewTracer(labels []uint8, w int, bounds image.Rectangle) *Tracer {
	framed := bounds.Inset(-1)
	t := &Tracer{size: image.Pt(w, len(labels)/w), origin: framed.Min, stride: framed.Dx()}
	t.labels, t.walked = make([]uint8, t.stride*framed.Dy()), make([]uint8, t.stride*framed.Dy())
	room := make([]int32, t.stride)
	for y := 1; y <= bounds.Dy(); y++ {
		row := t.labels[y*t.stride:][:t.stride]
		copy(row[1:], labels[(t.origin.Y+y)*w:][bounds.Min.X:bounds.Max.X])
		above, count := t.labels[(y-1)*t.stride:], 0
		for _, x := range kernel.Differences(room, row, above) {
			room[count] = int32(y*t.stride) + x
			count += kernel.Bit(row[x] != row[x-1]) | kernel.Bit(above[x] != above[x-1])
		}
		t.tops = append(t.tops, room[:count]...)
	}
	return t
}

// Trace returns the rings of one set.
func (t *Tracer) Trace(member *[256]bool) (rings blob.Outline) {
	clear(t.walked)
	for _, top := range t.tops {
		if kernel.Bit(member[t.labels[top]])&^kernel.Bit(member[t.labels[int(top)-t.stride]])&^int(t.walked[top]) == 0 {
			continue
		}
		corners := t.simplify(t.walk(int(top), member))
		ring := make([]blob.Point, len(corners))
		for k, corner := range corners {
			ring[k] = blob.Point{round(corner.X, t.size.X), round(corner.Y, t.size.Y)}
		}
		rings = append(rings, ring)
	}
	return rings
}

// round keeps three decimals, which tell apart every pixel and keep JSON short.
func round(position, size int) float32 {
	return float32(math.Round(1000*float64(position)/float64(size)) / 1000)
}

// walk follows the cracks between pixels from the top edge of start, with the
// set on its right, and returns the corners. Turns are too erratic to branch on.
func (t *Tracer) walk(start int, member *[256]bool) []image.Point {
	const east = 0 // then south, west and north
	moves := [4]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	// From a pixel's top left corner: the next corner, and the pixel ahead on the right.
	steps, ahead := [4]int{1, t.stride, -1, -t.stride}, [4]int{0, -1, -1 - t.stride, -t.stride}
	corners, count := t.corners, 0
	point := t.origin.Add(image.Pt(start%t.stride, start/t.stride))
	for at, heading := start, east; ; {
		t.walked[at] |= uint8(kernel.Bit(heading == east))
		at, point = at+steps[heading], point.Add(moves[heading])
		right, left := kernel.Bit(member[t.labels[at+ahead[heading]]]), kernel.Bit(member[t.labels[at+ahead[(heading+3)&3]]])
		turn := 1 - right - right&left
		if count == len(corners) {
			corners = append(corners, make([]image.Point, count+64)...)
		}
		corners[count] = point
		count, heading = count+turn&1, (heading+turn)&3
		if at == start && heading == east {
			t.corners = corners
			return corners[:count]
		}
	}
}
