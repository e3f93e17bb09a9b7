// Package tiles finds areas covered by a repeated element, as in figure 2 of
// Malik et al., "Finding Objects in Image Databases by Grouping", 1996: it picks
// distinctive patches, matches their neighbours by affine maps, and grows the
// graph of matches into a region.
package tiles

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/color"
	"github.com/blobworld/blobworld/segmenter/outline"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/plane"
)

const (
	// leastConfidence is that under which no pattern is reported.
	leastConfidence = 0.3
	maxPatterns     = 3
)

// Result holds the patterns, and the steps towards them for drawing.
type Result struct {
	Patterns []blob.Pattern
	// Borders and Traits go with Patterns, in its order.
	Borders []blob.Rings
	Traits  []blob.Traits
	// Patches are the distinctive patches that were tried.
	Patches []blob.Point
	// Units are the centres of the tiles of all patterns.
	Units []blob.Point
}

// candidate is a grown graph with the pixels that it covers.
type candidate struct {
	*graph
	mask []uint8
	area int
}

// Find searches a photo, given its luma and colours.
func Find(p *photo.Photo, luma plane.Plane, colors *color.Field) *Result {
	r := new(Result)
	var found []candidate
	pyramid := luma.Pyramid(3)
	pyramid[0] = luma.Blur(3) // as the reductions are, so that a shift of half a pixel matters little
	for index, reduced := range pyramid {
		if min(reduced.W, reduced.H) < patchSide+2*shortestStep {
			break
		}
		l := newLevel(reduced, pyramid[0], float32(int(1)<<index))
		// The finest level reaches far, since a brick is too thin for the next and too long for less.
		block, reach := [...]int{28, 16, 10}[index], [...]int{longestReach, 15, longestReach}[index]
		for _, seed := range l.seeds(block) {
			pixel := (seed.Y*p.W + seed.X) << index
			// A small pattern from a finer level may be only a part of a larger tile.
			explains := func(c candidate) bool { return c.mask[pixel] != 0 && (c.level == l || 2*c.area > len(c.mask)) }
			if !p.Opaque[pixel] || slices.ContainsFunc(found, explains) {
				continue
			}
			r.Patches = append(r.Patches, l.point(p, vector{float32(seed.X), float32(seed.Y)}))
			if g := l.lattice(seed, l.copies(seed, reach)); g != nil {
				found = append(found, g.cover(p))
			}
		}
	}
	for _, c := range distinct(found) {
		r.add(c, p, colors)
	}
	return r
}

// distinct keeps the best of the candidates that cover the same area.
func distinct(found []candidate) (kept []candidate) {
	worth := func(c candidate) float32 { return c.confidence * c.confidence * float32(c.area) }
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(worth(b), worth(a)) })
	for _, c := range found {
		repeats := func(better candidate) bool {
			shared := 0
			for i, in := range c.mask {
				shared += int(in & better.mask[i])
			}
			return 3*shared > c.area
		}
		if len(kept) < maxPatterns && !slices.ContainsFunc(kept, repeats) {
			kept = append(kept, c)
		}
	}
	return kept
}

func (l *level) point(p *photo.Photo, at vector) blob.Point {
	return blob.PointAt(float64(at.x*l.scale)+0.5, float64(at.y*l.scale)+0.5, p.W, p.H)
}

// cover paints the graph's tiles, a little enlarged so that no cracks stay between them.
func (g *graph) cover(p *photo.Photo) candidate {
	const half = 0.62
	c := candidate{graph: g, mask: make([]uint8, p.W*p.H)}
	for _, n := range g.nodes {
		centre, u, v := n.frame.centre.times(g.level.scale), n.frame.u.times(g.level.scale), n.frame.v.times(g.level.scale)
		radius, limit := half*(u.length()+v.length()), half*half*u.cross(v)*u.cross(v)
		for y := max(int(centre.y-radius), 0); y <= min(int(centre.y+radius), p.H-1); y++ {
			for x := max(int(centre.x-radius), 0); x <= min(int(centre.x+radius), p.W-1); x++ {
				from := vector{float32(x), float32(y)}.minus(centre)
				if s, t, i := from.cross(v), from.cross(u), y*p.W+x; s*s <= limit && t*t <= limit && c.mask[i] == 0 {
					c.mask[i] = 1
					c.area++
				}
			}
		}
	}
	return c
}

func (r *Result) add(c candidate, p *photo.Photo, colors *color.Field) {
	border := outline.Trace(c.mask, p.W, &[256]bool{1: true}, image.Rect(0, 0, p.W, p.H))
	typical := c.typical()
	corner := func(s, t float32) blob.Point { return c.level.point(p, typical[0].frame.at(s, t)) }
	round := func(v float32) float32 { return float32(math.Round(1000*float64(v)) / 1000) }
	r.Patterns = append(r.Patterns, blob.Pattern{
		Confidence: round(c.confidence),
		Tiles:      len(c.nodes),
		Element:    [4]blob.Point{corner(-0.5, -0.5), corner(0.5, -0.5), corner(0.5, 0.5), corner(-0.5, 0.5)},
		Area:       round(float32(c.area) / float32(len(c.mask))),
		Box:        border.Box(),
	})
	r.Borders, r.Traits = append(r.Borders, blob.PackRings(border)), append(r.Traits, traits(c.level.scale, typical, colors))
	for _, n := range c.nodes {
		r.Units = append(r.Units, c.level.point(p, n.frame.centre))
	}
}

// typical returns the few tiles that are most like the mean of all, the likest first.
func (g *graph) typical() []*node {
	var sum tile
	for _, n := range g.nodes {
		for i, value := range &n.look.tile {
			sum[i] += value
		}
	}
	likeness := make(map[*node]float32, len(g.nodes))
	for _, n := range g.nodes {
		likeness[n] = n.look.correlation(&sum)
	}
	nodes := slices.Clone(g.nodes)
	slices.SortStableFunc(nodes, func(a, b *node) int { return cmp.Compare(likeness[b], likeness[a]) })
	return nodes[:min((len(nodes)+1)/2, 12)]
}
