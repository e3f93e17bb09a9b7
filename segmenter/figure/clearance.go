package figure

import (
	"github.com/blobworld/blobworld/segmenter/plane"
	"github.com/blobworld/blobworld/segmenter/skin"
)

const (
	// edgeStep is the least change over two pixels that makes an edge, in log units.
	edgeStep = 0.18
	// chromaGain favours changes of hue, since shading changes intensity within a limb.
	chromaGain = 1.5
	// An edge must have this share of the mean squared change around it, since
	// shading and JPEG ringing make weak edges beside strong ones.
	edgeShare, edgeWindow = 0.7, 15
	// An obstacle with fewer than this many in its 5 x 5 window is a speck, such
	// as a mole, and no outline.
	minCrowd = 4
)

// Distances are chamfer distances (Borgefors, 1986), in fifths of a pixel.
const (
	straight = 5
	diagonal = 7
	far      = 1 << 12
)

// clearance holds each pixel's distance to the nearest one that is an edge or
// cannot be skin. Its ridges are the axes of smooth, skin-coloured strips. Edges
// count because a body may lie on sand, or an arm across the chest.
type clearance struct {
	w, h     int
	distance []int16
}

func measureClearance(field *skin.Field) *clearance {
	w := field.Red.W
	c := &clearance{w: w, h: field.Red.H, distance: make([]int16, len(field.Opaque))}
	blocked := obstacles(field)
	box := []float32{1, 1, 1, 1, 1}
	crowd := blocked.Filter(box, box).Pix
	// The outermost pixels stay at 0, so the frame bounds every strip.
	for y := 1; y < c.h-1; y++ {
		for i := y*w + 1; i < (y+1)*w-1; i++ {
			if blocked.Pix[i]*crowd[i] < minCrowd {
				above := c.distance[i-w-1:][:3]
				c.distance[i] = min(min(c.distance[i-1], above[1])+straight, min(above[0], above[2])+diagonal)
			}
		}
	}
	for i := len(c.distance) - w - 2; i > w; i-- {
		if c.distance[i] > straight {
			below := c.distance[i+w-1:][:3]
			c.distance[i] = min(c.distance[i], min(c.distance[i+1], below[1])+straight, min(below[0], below[2])+diagonal)
		}
	}
	return c
}

// obstacles is 1 on edges and on colours that no skin has, and 0 elsewhere.
func obstacles(field *skin.Field) plane.Plane {
	change, alongX := changes(field)
	w, strength := change.W, change.Pix
	// Each pixel's verdict takes the place of the mean change around it.
	blocked := change.Blur(edgeWindow)
	for i := w; i < len(strength)-w; i++ {
		s, around := strength[i], blocked.Pix[i]
		blocked.Pix[i] = 0
		if !field.Opaque[i] || !field.At(i).Possible() {
			blocked.Pix[i] = 1
		} else if s > edgeStep*edgeStep && s > edgeShare*around {
			step := w // only the crest of an edge counts
			if alongX[i] {
				step = 1
			}
			if s >= strength[i-step] && s > strength[i+step] {
				blocked.Pix[i] = 1
			}
		}
	}
	clear(blocked.Row(0))
	clear(blocked.Row(blocked.H))
	return blocked
}

// changes returns the squared change of colour over two pixels, and whether
// most of it is along x. Intensity takes Sobel's filter; hue is smooth already.
func changes(field *skin.Field) (change plane.Plane, alongX []bool) {
	w, h := field.Red.W, field.Red.H
	change, alongX = plane.New(w, h), make([]bool, w*h)
	rows := func(p plane.Plane, y int) (above, row, below []float32) {
		return p.Row(y - 1)[:w], p.Row(y)[:w], p.Row(y + 1)[:w]
	}
	for y := range h {
		i0, i1, i2 := rows(field.Intensity, y)
		r0, r1, r2 := rows(field.Red, y)
		y0, y1, y2 := rows(field.Yellow, y)
		out, along := change.Row(y)[:w], alongX[y*w:][:w]
		for x := 1; x < w-1; x++ {
			falling, rising := i2[x+1]-i0[x-1], i0[x+1]-i2[x-1]
			dx := squared((falling+rising)*0.25+(i1[x+1]-i1[x-1])*0.5, r1[x+1]-r1[x-1], y1[x+1]-y1[x-1])
			dy := squared((falling-rising)*0.25+(i2[x]-i0[x])*0.5, r2[x]-r0[x], y2[x]-y0[x])
			out[x], along[x] = dx+dy, dx > dy
		}
	}
	return change, alongX
}

func squared(intensity, red, yellow float32) float32 {
	return intensity*intensity + chromaGain*chromaGain*(red*red+yellow*yellow)
}

// pixel is the index of the pixel nearest to p. Outside the photo it is 0, a
// corner, which has no clearance.
func (c *clearance) pixel(p vector) int {
	x, y := int(p.x+0.5), int(p.y+0.5)
	if uint(x) >= uint(c.w) || uint(y) >= uint(c.h) {
		return 0
	}
	return y*c.w + x
}

func (c *clearance) position(pixel int) vector {
	return vector{float32(pixel % c.w), float32(pixel / c.w)}
}

// at is the clearance at p, in pixels.
func (c *clearance) at(p vector) float32 { return float32(c.distance[c.pixel(p)]) * (1.0 / straight) }

// reach is how far one can go from p in a direction before an edge, up to a limit.
func (c *clearance) reach(p, direction vector, limit float32) float32 {
	for gone := float32(0); gone < limit; {
		free := c.at(p.plus(direction.times(gone)))
		if free == 0 {
			return gone
		}
		gone += max(free-1, 0.7)
	}
	return limit
}

// onFrame reports whether the frame comes within a distance of p.
func (c *clearance) onFrame(p vector, distance float32) bool {
	return min(p.x, p.y, float32(c.w-1)-p.x, float32(c.h-1)-p.y) <= distance
}
