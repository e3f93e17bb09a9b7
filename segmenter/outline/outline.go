// Package outline turns a set of pixels into polygons.
package outline

import (
	"image"
	"math"

	"github.com/blobworld/blobworld/blob"
)

// tolerance is how far, in pixels, a polygon may stray from the pixel border.
const tolerance = 1.0

// Trace returns the rings around the pixels whose label is a member, holes
// included, in coordinates from 0 to 1. labels is w wide, and no member lies
// outside bounds.
func Trace(labels []uint8, w int, member *[256]bool, bounds image.Rectangle) blob.Outline {
	h := len(labels) / w
	inside := func(p image.Point) bool { return p.In(bounds) && member[labels[p.Y*w+p.X]] }
	var rings blob.Outline
	topWalked := make([]bool, bounds.Dx()*bounds.Dy())
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		row, walked := labels[y*w:][bounds.Min.X:bounds.Max.X], topWalked[(y-bounds.Min.Y)*bounds.Dx():]
		for i, label := range row {
			x := bounds.Min.X + i
			if !member[label] || y > 0 && member[labels[(y-1)*w+x]] || walked[i] {
				continue
			}
			corners := simplify(walk(image.Pt(x, y), inside, func(p image.Point) {
				topWalked[(p.Y-bounds.Min.Y)*bounds.Dx()+p.X-bounds.Min.X] = true
			}))
			ring := make([]blob.Point, len(corners))
			for k, corner := range corners {
				ring[k] = blob.Point{round(corner.X, w), round(corner.Y, h)}
			}
			rings = append(rings, ring)
		}
	}
	return rings
}

// round keeps three decimals, which tell apart every pixel and keep JSON short.
func round(position, size int) float32 {
	return float32(math.Round(1000*float64(position)/float64(size)) / 1000)
}

// walk follows the cracks between pixels from the top edge of start, with the
// set on its right, and returns the corners. It reports each top edge it passes.
func walk(start image.Point, inside func(image.Point) bool, passTop func(image.Point)) []image.Point {
	east := image.Pt(1, 0)
	var corners []image.Point
	for at, heading := start, east; ; {
		if heading == east {
			passTop(at)
		}
		at = at.Add(heading)
		right := image.Pt(-heading.Y, heading.X)
		pixelAhead := func(side image.Point) image.Point {
			return image.Pt(at.X+(heading.X+side.X-1)/2, at.Y+(heading.Y+side.Y-1)/2)
		}
		switch left := right.Mul(-1); {
		case !inside(pixelAhead(right)):
			heading, corners = right, append(corners, at)
		case inside(pixelAhead(left)):
			heading, corners = left, append(corners, at)
		}
		if at == start && heading == east {
			return corners
		}
	}
}

// simplify is Douglas and Peucker's method (1973) on a closed ring. Rings too
// thin to survive it stay as they are.
func simplify(ring []image.Point) []image.Point {
	closed, middle := append(ring[:len(ring):len(ring)], ring[0]), len(ring)/2
	if kept := thin(thin(nil, closed[:middle+1]), closed[middle:]); len(kept) > 3 {
		return kept
	}
	return ring
}

// thin appends the points of path to keep, without its last.
func thin(kept, path []image.Point) []image.Point {
	chord := path[len(path)-1].Sub(path[0])
	farthest, most := 0, 0
	for i, p := range path {
		p = p.Sub(path[0])
		if cross := p.X*chord.Y - p.Y*chord.X; cross*cross > most {
			farthest, most = i, cross*cross
		}
	}
	if float64(most) <= tolerance*tolerance*float64(chord.X*chord.X+chord.Y*chord.Y) {
		return append(kept, path[0])
	}
	return thin(thin(kept, path[:farthest+1]), path[farthest:])
}
