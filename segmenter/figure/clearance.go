package figure

import (
	"math"
	"slices"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/internal/kernel/sweep"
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
	// free holds the pixels whose distance is not 0.
	free sweep.Bits
}

func measureClearance(field *skin.Field) *clearance {
	w, h := field.Red.W, field.Red.H
	c := &clearance{w: w, h: h, distance: make([]int16, w*h)}
	if min(w, h) < 3 {
		return c
	}
	c.free = field.Possible()
	c.free.Drop(edges(field))
	c.free = withSpecks(c.free, w, h)
	// The outermost pixels stay at 0, so the frame bounds every strip.
	for x := range w {
		c.free.Remove(x)
		c.free.Remove((h-1)*w + x)
	}
	for y := range h {
		c.free.Remove(y * w)
		c.free.Remove(y*w + w - 1)
	}
	for i := range c.free.All() {
		above := c.distance[i-w-1:][:3]
		c.distance[i] = min(min(c.distance[i-1], above[1])+straight, min(above[0], above[2])+diagonal)
	}
	for i := range c.free.Backward() {
		below := c.distance[i+w-1:][:3]
		c.distance[i] = min(c.distance[i], min(c.distance[i+1], below[1])+straight, min(below[0], below[2])+diagonal)
	}
	return c
}

// withSpecks frees each obstacle that has fewer than four in its 5 x 5 window:
// that is a speck, such as a mole, and no outline.
func withSpecks(free sweep.Bits, w, h int) sweep.Bits {
	freed := slices.Clone(free)
	for at := range freed {
		var one, two, three, four uint64 // the windows with at least so many obstacles
		for row := 64*at - 2*w; row <= 64*at+2*w && four|free[at] != math.MaxUint64; row += w {
			for from := row - 2; from <= row+2; from++ {
				blocked := ^free.From(from)
				one, two, three, four = one|blocked, two|one&blocked, three|two&blocked, four|three&blocked
			}
		}
		freed[at] |= ^four
	}
	for i := w * h; i < 64*len(freed); i++ {
		freed.Remove(i)
	}
	return freed
}

// edges returns the crests of the changes of colour that are strong, and strong for their surroundings.
func edges(field *skin.Field) sweep.Bits {
	change, alongX := changes(field)
	found := sweep.Above(nil, change.Pix, edgeStep*edgeStep)
	found.Keep(sweep.Exceeds(nil, change.Pix, change.Blur(edgeWindow).Pix, edgeShare, 0))
	// A pixel falls if it is above the next one, across or down.
	across, down := sweep.Exceeds(nil, change.Pix[:len(change.Pix)-1], change.Pix[1:], 1, 0), sweep.Exceeds(nil, change.Pix[:len(change.Pix)-change.W], change.Pix[change.W:], 1, 0)
	for at := range found {
		crest := func(falls sweep.Bits, step int) uint64 { return falls.From(64*at) &^ falls.From(64*at-step) }
		found[at] &= alongX[at]&crest(across, 1) | ^alongX[at]&crest(down, change.W)
	}
	return found
}

// changes returns the squared change of colour over two pixels, and where most
// of it is along x. Intensity takes Sobel's filter; hue is smooth already.
func changes(field *skin.Field) (change plane.Plane, alongX sweep.Bits) {
	w, h := field.Red.W, field.Red.H
	change, alongX = plane.New(w, h), make(sweep.Bits, (w*h+63)/64)
	// A run of pixels at a time stays in the cache. Runs start at whole words of alongX, past the first row.
	const run = 1024
	var parts [3 * run]float32
	var squares [2 * run]float32
	var smooth [run + 2]float32
	sobel, hue := [2][]float32{{0.25, 0.5, 0.25}, {-1, 0, 1}}, []float32{-chromaGain, chromaGain}
	for from := (w + 1 + 63) &^ 63; from < (h-1)*w-1; from += run {
		count := min(run, (h-1)*w-1-from)
		for axis, step := range [...]int{1, w} {
			kernel.Combine(smooth[:count+2], field.Intensity.Pix[from-w-1:], w, sobel[axis])
			kernel.Combine(parts[:count], smooth[:], 1, sobel[1-axis])
			kernel.Combine(parts[run:][:count], field.Red.Pix[from-step:], 2*step, hue)
			kernel.Combine(parts[2*run:][:count], field.Yellow.Pix[from-step:], 2*step, hue)
			kernel.Multiply(parts[:], parts[:], parts[:])
			kernel.Combine(squares[axis*run:][:count], parts[:], run, []float32{1, 1, 1})
		}
		kernel.Combine(change.Pix[from:][:count], squares[:], run, []float32{1, 1})
		sweep.Exceeds(alongX[from/64:], squares[:count], squares[run:], 1, 0)
	}
	return change, alongX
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
