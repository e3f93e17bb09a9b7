// Package marks finds dots and lines of each named colour, as in section 2 of
// Malik et al., "Finding Objects in Image Databases by Grouping", 1996: a
// Gaussian pyramid of each colour map, with centre-surround and oriented filters.
package marks

import (
	"slices"
	"sync"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/internal/kernel/sweep"
	"github.com/blobworld/blobworld/segmenter/color"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/plane"
)

const (
	levels = 4
	// leastResponse is the threshold on the centre-surround filter.
	leastResponse = 0.13
	// leastContrast is how far in the colour cone a mark must lie from what is
	// around it. A flat area on the border between two names is full of marks without it.
	leastContrast = 0.14
	// leastPixels is the area of the smallest dot.
	leastPixels = 3
)

// Find returns the distinct dots and lines of every colour.
func Find(p *photo.Photo, colors *color.Field) (blob.Dots, blob.Lines) {
	s := search{photo: p, colors: colors, taken: make([]uint8, len(p.RGB)), room: make([]float32, 3*len(p.RGB))}
	for pixel, opaque := range p.Opaque {
		if !opaque {
			s.transparent = append(s.transparent, pixel)
		}
	}
	colorMap := plane.New(p.W, p.H)
	for channel, area := range colors.Area {
		if area < leastPixels {
			continue
		}
		s.channel = color.Channel(channel)
		if s.fill(colorMap) {
			s.run(colorMap)
		}
	}
	return s.dots, s.lines
}

// search holds the state for one photo, and within it for one colour.
type search struct {
	photo  *photo.Photo
	colors *color.Field
	dots   blob.Dots
	lines  blob.Lines
	// transparent lists the pixels that have no colour.
	transparent []int

	channel color.Channel
	pyramid []plane.Plane
	// room holds the filters' outputs, for every colour and level in turn.
	room                         []float32
	strong, peaks, crests, rises sweep.Bits
	// taken says what has been counted at each pixel, so that a mark that
	// answers at several places or scales counts once.
	taken []uint8
	// pending holds a level's dots until its lines are known.
	pending []dot
}

const (
	takenByDot = 1 << iota
	takenByLine
	tried // shifted left by the level: by a line that came to nothing
)

// fill draws the channel's map, and reports whether any of it is strong enough for a mark.
func (s *search) fill(colorMap plane.Plane) bool {
	strength, pixels := &strengths()[s.channel], colorMap.Pix[:len(s.colors.Grid)]
	for i, point := range s.colors.Grid {
		pixels[i] = strength[point]
	}
	for _, pixel := range s.transparent {
		colorMap.Pix[pixel] = 0
	}
	s.strong = sweep.Above(s.strong, colorMap.Pix, leastMembership)
	return slices.Max(s.strong) != 0
}

type strengthTable [color.Channels][len(color.Table{}.Membership)]float32

// strengths gives each colour's value in each map. It is worked out on first use.
var strengths = sync.OnceValue(func() *strengthTable {
	table := new(strengthTable)
	for point, membership := range &color.Names().Membership {
		for channel, share := range membership {
			table[channel][point] = share * vividness(color.Channel(channel), color.GridPoint(point))
		}
	}
	return table
})

// vividness grades red, orange and yellow. It keeps out sand and straw, which are
// nearest to these names, and lets the shade between crowded flowers part them.
func vividness(channel color.Channel, point color.GridPoint) float32 {
	if channel > color.Yellow {
		return 1
	}
	return plane.Ramp(point.Saturation(), 0.3, 0.55) * min(0.25+0.85*point.Value(), 1)
}

func (s *search) run(colorMap plane.Plane) {
	clear(s.taken)
	s.pyramid = colorMap.Pyramid(levels)
	for level, m := range s.pyramid {
		if min(m.W, m.H) < 5 {
			break
		}
		centre, response := s.filter(m)
		s.strong = sweep.Above(s.strong, response.Pix, leastResponse)
		s.keepCrests(response)
		for i := range s.strong.All() {
			x, y := int(uint32(i)%uint32(m.W)), int(uint32(i)/uint32(m.W))
			if x == 0 || y == 0 || x == m.W-1 || y == m.H-1 {
				continue
			}
			if s.peaks.Has(i) {
				s.tryDot(level, x, y)
			}
			// A line of any direction crosses some of these pixels.
			if level == 0 && (x+2*y)%5 == 0 || level > 0 && level < levels-1 && (x+y)%2 == 0 {
				s.tryLine(level, centre, x, y)
			}
		}
		s.countDots()
	}
}

// filter returns the map lightly smoothed, and the answer of the zero-mean
// centre-surround filter, which is a difference of Gaussians.
func (s *search) filter(m plane.Plane) (centre, response plane.Plane) {
	size := len(m.Pix)
	centre, response = m.BlurInto(s.room[:size], 3), plane.Plane{W: m.W, H: m.H, Pix: s.room[2*size : 3*size]}
	// Most colours are missing from most rows, and nothing answers there.
	s.strong = sweep.Above(s.strong, centre.Pix, 2*leastResponse)
	present := func(y int) bool { return s.strong.Any(y*m.W, (y+1)*m.W) }
	centre.BlurRowsInto(s.room[size:2*size], 11, present)
	for y := range m.H {
		if present(y) {
			kernel.Combine(response.Row(y), s.room[y*m.W:], size, []float32{1, -1})
		} else {
			clear(response.Row(y))
		}
	}
	return centre, response
}

// keepCrests narrows the strong pixels to those above both neighbours along a row
// or a column, and sets the peaks, which are above all eight. Of equals, the first counts.
func (s *search) keepCrests(response plane.Plane) {
	s.peaks, s.crests = append(s.peaks[:0], s.strong...), append(s.crests[:0], make(sweep.Bits, len(s.strong))...)
	for axis, step := range [...]int{1, response.W, response.W - 1, response.W + 1} {
		s.rises = sweep.Exceeds(s.rises, response.Pix[step:], response.Pix, 1, 0)
		for at, rises := range s.rises {
			crest := s.rises.From(64*at-step) &^ rises
			if s.peaks[at] &= crest; axis < 2 {
				s.crests[at] |= crest
			}
		}
	}
	s.strong.Keep(s.crests)
}

// standsOut reports whether the colour at x, y differs from those at dx, dy to
// either side, and is no blend of the two, as the pixels along any edge are.
func (s *search) standsOut(x, y, dx, dy float32) bool {
	here, one, other := s.pixel(x, y), s.pixel(x+dx, y+dy), s.pixel(x-dx, y-dy)
	var product float32
	for _, axis := range &s.colors.Cone {
		product += (axis.Pix[here] - axis.Pix[one]) * (axis.Pix[here] - axis.Pix[other])
	}
	return product > leastContrast*leastContrast
}

// pixel is the index of the photo's pixel nearest to x, y.
func (s *search) pixel(x, y float32) int {
	return min(max(int(y+0.5), 0), s.photo.H-1)*s.photo.W + min(max(int(x+0.5), 0), s.photo.W-1)
}

func (s *search) point(x, y float32) blob.Point {
	return blob.PointAt(float64(x)+0.5, float64(y)+0.5, s.photo.W, s.photo.H)
}

// take flags the square of the given radius around x, y.
func (s *search) take(x, y, radius float32, flag uint8) {
	w, h := s.photo.W, s.photo.H
	for row := max(int(y-radius+0.5), 0); row <= min(int(y+radius+0.5), h-1); row++ {
		for column := max(int(x-radius+0.5), 0); column <= min(int(x+radius+0.5), w-1); column++ {
			s.taken[row*w+column] |= flag
		}
	}
}

// size classes a length in pixels by two limits that hold for a photo of full size.
func (s *search) size(length, small, medium float32) blob.MarkSize {
	switch length *= photo.Side / float32(max(s.photo.W, s.photo.H)); {
	case length < small:
		return blob.Small
	case length < medium:
		return blob.Medium
	default:
		return blob.Large
	}
}

// reach walks from x, y in steps of dx, dy until the map falls to half of peak or
// climbs out of a valley towards the next mark, and returns the number of steps, or false if that takes more than limit.
func reach(m plane.Plane, x, y, dx, dy, peak float32, limit int) (float32, bool) {
	last := peak
	for step := range limit {
		x, y = x+dx, y+dy
		value := m.Sample(x, y)
		if value < peak/2 {
			return float32(step) + (last-peak/2)/(last-value), true
		}
		if value > last+0.02 && last < 0.85*peak {
			return float32(step), true
		}
		last = value
	}
	return 0, false
}
