package blob

import (
	"encoding/binary"
	"math"
)

// Rings is an Outline in two bytes a point: each ring is its length as a
// uvarint, then x and y of each point from 0 to 255.
type Rings []byte

// PackRings packs an outline.
func PackRings(outline Outline) Rings {
	var packed []byte
	for _, ring := range outline {
		packed = binary.AppendUvarint(packed, uint64(len(ring)))
		for _, p := range ring {
			packed = packPoint(packed, p)
		}
	}
	return packed
}

// Outline unpacks the rings, as far as they are whole.
func (r Rings) Outline() Outline {
	var outline Outline
	for len(r) > 0 {
		points, size := binary.Uvarint(r)
		if size <= 0 || points > uint64(len(r)-size)/2 {
			break
		}
		r = r[size:]
		ring := make([]Point, points)
		for i := range ring {
			ring[i], r = unpackPoint(r), r[2:]
		}
		outline = append(outline, ring)
	}
	return outline
}

// PointAt is the place x, y of a w x h picture, to the three decimals that tell
// its pixels apart.
func PointAt(x, y float64, w, h int) Point {
	share := func(position float64, size int) float32 {
		return float32(math.Round(1000*min(max(position/float64(size), 0), 1)) / 1000)
	}
	return Point{share(x, w), share(y, h)}
}

// capsule outlines what is within radius pixels of a line in a w x h picture,
// with the given number of points around each end.
func capsule(from, to Point, radius float64, points, w, h int) []Point {
	heading := math.Atan2(float64(to[1]-from[1])*float64(h), float64(to[0]-from[0])*float64(w))
	ring := make([]Point, 2*points)
	for i := range ring {
		end := [2]Point{to, from}[i/points]
		sin, cos := math.Sincos(heading + math.Pi*((float64(i)+0.5)/float64(points)-0.5))
		ring[i] = PointAt(float64(end[0])*float64(w)+radius*cos, float64(end[1])*float64(h)+radius*sin, w, h)
	}
	return ring
}

// Box bounds the outline.
func (o Outline) Box() Box {
	box := Box{1, 1, 0, 0}
	for _, ring := range o {
		for _, p := range ring {
			box = Box{min(box[0], p[0]), min(box[1], p[1]), max(box[2], p[0]), max(box[3], p[1])}
		}
	}
	return box
}

func packPoint(to []byte, p Point) []byte { return append(to, byte(p[0]*255+0.5), byte(p[1]*255+0.5)) }

func unpackPoint(from []byte) Point { return PointAt(float64(from[0]), float64(from[1]), 255, 255) }
