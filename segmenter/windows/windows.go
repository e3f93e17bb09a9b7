// Package windows classes small windows of a photo as non-textured, textured or
// boundary, and groups the textured ones into regions, as in figure 1 of Malik
// et al., "Finding Objects in Image Databases by Grouping", 1996.
package windows

import (
	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/color"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/plane"
)

// Side is the side of a window in pixels.
const Side = 4

// Class is what a window holds.
type Class uint8

// The classes of window.
const (
	NonTextured Class = iota
	Textured
	Boundary // an edge of brightness, or between two textures
)

const (
	// leastGradient is the DC component under which a window has no texture.
	leastGradient = 3.5 / 255
	// leastCorrelation, at either resolution, tells texture from an edge.
	leastCorrelation = 0.55
)

// Result describes W x H windows in reading order.
type Result struct {
	W, H  int
	Class []Class
	// Region is 1 + the index in Regions of each window's region, or 0.
	Region  []uint8
	Regions []blob.TexturedRegion
	Borders []blob.Rings
}

// Find classes and groups the windows of a photo, given its luma and colours.
func Find(p *photo.Photo, luma plane.Plane, colors *color.Field) *Result {
	w, h := (p.W+Side-1)/Side, (p.H+Side-1)/Side
	own := measure(luma, 2, w, h)
	fine := own.pooled([]float32{0.2, 0.6, 0.2})
	coarse := measure(luma.Reduce(), 1, w, h).pooled([]float32{0.125, 0.25, 0.25, 0.25, 0.125})

	r := &Result{W: w, H: h, Class: make([]Class, w*h)}
	for i := range r.Class {
		x, y := min(i%w*Side+Side/2, p.W-1), min(i/w*Side+Side/2, p.H-1)
		switch {
		case !p.Opaque[y*p.W+x] || dc(own.at(i)) < leastGradient:
			r.Class[i] = NonTextured
		case correlation(fine.at(i)) < leastCorrelation && correlation(coarse.at(i)) < leastCorrelation:
			r.Class[i] = Boundary
		default:
			r.Class[i] = Textured
		}
	}
	inside := r.texturedArea()
	labels, count := group(inside, w, looks(inside, own, colors))
	r.describe(p, labels, count, own, fine)
	r.markTextureEdges()
	return r
}

// texturedArea takes a vote among each window's neighbours. That fills the gaps
// between an animal's spots, and drops lone lines, which have two sides as well.
func (r *Result) texturedArea() []bool {
	votes := plane.New(r.W, r.H)
	for i, class := range r.Class {
		votes.Pix[i] = [...]float32{NonTextured: 0, Textured: 1, Boundary: 0.3}[class]
	}
	inside := make([]bool, len(r.Class))
	for i, share := range votes.Blur(9).Pix {
		inside[i] = share > 0.58
	}
	return inside
}

func (r *Result) markTextureEdges() {
	for i, region := range r.Region {
		differs := func(j int) bool { return r.Region[j] != region }
		if region != 0 && (i%r.W > 0 && differs(i-1) || i >= r.W && differs(i-r.W) ||
			i%r.W < r.W-1 && r.Region[i+1] == 0 || i+r.W < len(r.Region) && r.Region[i+r.W] == 0) {
			r.Class[i] = Boundary
		}
	}
}
