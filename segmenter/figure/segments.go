package figure

import (
	"math"
	"slices"

	"github.com/blobworld/blobworld/segmenter/plane"
	"github.com/blobworld/blobworld/segmenter/skin"
)

const (
	// minClearance, in fifths of a pixel, is that of the thinnest strip: 4 pixels wide.
	minClearance = 2 * straight
	// maxSegments bounds the work on a busy photo. The widest strips come first.
	maxSegments = 300
	directions  = 12
	// taper is how far a segment may narrow from its widest point.
	taper = 0.64
)

// segment is a straight strip with about parallel sides: the outline of a cylinder.
type segment struct {
	from, to vector
	radius   float32
	color    skin.Color
	// quality, from 0 to 1, is how far it has two sides that stand out from their surroundings.
	quality float32
}

func (s *segment) length() float32 { return s.from.distance(s.to) }

func (s *segment) middle() vector { return s.from.plus(s.to).times(0.5) }

func (s *segment) direction() vector { return s.to.minus(s.from).unit() }

func (s *segment) reversed() segment { return segment{s.to, s.from, s.radius, s.color, s.quality} }

// nearest returns the point of the axis that is nearest to p.
func (s *segment) nearest(p vector) vector {
	axis := s.to.minus(s.from)
	return s.from.plus(axis.times(plane.Ramp(p.minus(s.from).dot(axis), 0, axis.dot(axis)+1e-6)))
}

// tracer explains the ridges of the clearance by segments, widest first, so that
// a trunk is taken before the limbs that grow from it.
type tracer struct {
	*clearance
	field *skin.Field
	taken []bool
}

// findSegments traces a segment from each seed, unless wanted turns it down.
func findSegments(field *skin.Field, c *clearance, wanted func(seed int, found []segment) bool) []segment {
	t := &tracer{clearance: c, field: field, taken: make([]bool, len(c.distance))}
	var segments []segment
	for _, seed := range c.ridges() {
		if t.taken[seed] || !wanted(seed, segments) {
			continue
		}
		s := t.trace(c.position(seed))
		t.describe(&s)
		c.cover(&s, s.radius, func(pixel int) { t.taken[pixel] = true })
		if segments = append(segments, s); len(segments) == maxSegments {
			break
		}
	}
	return segments
}

// ridges lists the centres of maximal discs, largest first.
func (c *clearance) ridges() []int {
	const pixelBits = 16
	var ridges []int
	for i := range c.free.All() {
		d := c.distance[i]
		if d < minClearance {
			continue
		}
		above, below := c.distance[i-c.w-1:][:3], c.distance[i+c.w-1:][:3]
		if max(c.distance[i-1], c.distance[i+1], above[1], below[1]) < d+straight-1 &&
			max(above[0], above[2], below[0], below[2]) < d+diagonal-2 {
			ridges = append(ridges, (far-int(d))<<pixelBits|i)
		}
	}
	slices.Sort(ridges)
	for i := range ridges {
		ridges[i] &= 1<<pixelBits - 1
	}
	return ridges
}

// trace finds the line near a seed along which the most clearance is kept.
func (t *tracer) trace(seed vector) segment {
	radius := t.at(seed)
	floor, stride := min(taper*radius, radius-0.7), max(1, radius/4)
	best, bestGain := segment{from: seed, to: seed}, float32(-1)
	var bestAngle float64
	try := func(through vector, angle float64) {
		sin, cos := math.Sincos(angle)
		step := vector{float32(cos), float32(sin)}.times(stride)
		from, behind := t.walk(through, step.times(-1), floor)
		to, ahead := t.walk(through, step, floor)
		if gain := behind + ahead; gain > bestGain {
			best.from, best.to, bestGain, bestAngle = from, to, gain, angle
		}
	}
	turn := math.Pi / directions
	for i := range directions {
		try(seed, float64(i)*turn)
	}
	for round := 0; round < 3 && best.length() > radius; round++ {
		turn /= 2
		middle, angle, aside := best.middle(), bestAngle, best.direction().across().times(0.6*stride)
		try(best.nearest(seed), angle-turn)
		try(best.nearest(seed), angle+turn)
		try(middle.plus(aside), angle)
		try(middle.minus(aside), angle)
	}
	return best
}

// walk steps on while the clearance stays above floor. Its gain grows with
// length, and with keeping to the ridge.
func (t *tracer) walk(p, step vector, floor float32) (end vector, gain float32) {
	for {
		next := p.plus(step)
		pixel := t.pixel(next)
		excess := float32(t.distance[pixel])*(1.0/straight) - floor
		if excess < 0 || t.taken[pixel] {
			return p, gain
		}
		p, gain = next, gain+excess+0.3*floor
	}
}

// describe measures a traced segment at stations along its axis.
func (t *tracer) describe(s *segment) {
	const stations = 9
	var sided float32
	aside := s.direction().across()
	for i := range stations {
		p := s.from.plus(s.to.minus(s.from).times((float32(i) + 0.5) / stations))
		c, free := t.field.At(t.pixel(p)), t.at(p)
		s.color.Intensity += c.Intensity / stations
		s.color.Red += c.Red / stations
		s.color.Yellow += c.Yellow / stations
		s.radius += free / stations
		if !t.onFrame(p, free+0.5) && s.from != s.to {
			sided += t.side(p, aside) * t.side(p, aside.times(-1)) / stations
		}
	}
	s.quality = plane.Ramp(sided, 0.15, 0.65)
}

// side is 0 unless an edge lies near p's clearance in this direction. It is 1
// if something else lies beyond, and less if that is more of the same, as with a
// crack in a wall.
func (t *tracer) side(p, direction vector) float32 {
	limit := 1.4*t.at(p) + 1.5
	reach := t.reach(p, direction, limit)
	if reach >= limit {
		return 0
	}
	beyond := t.field.At(t.pixel(p.plus(direction.times(reach + 2.5))))
	return plane.Ramp(unlike(t.field.At(t.pixel(p)), beyond), 0, 1)
}

// cover visits the pixels within a radius of a segment's axis.
func (c *clearance) cover(s *segment, radius float32, visit func(pixel int)) {
	left, right := max(int(min(s.from.x, s.to.x)-radius), 0), min(int(max(s.from.x, s.to.x)+radius)+1, c.w-1)
	top, bottom := max(int(min(s.from.y, s.to.y)-radius), 0), min(int(max(s.from.y, s.to.y)+radius)+1, c.h-1)
	direction, length := s.direction(), s.length()
	for y := top; y <= bottom; y++ {
		for x := left; x <= right; x++ {
			offset := vector{float32(x), float32(y)}.minus(s.from)
			if offset = offset.minus(direction.times(min(max(offset.dot(direction), 0), length))); offset.dot(offset) <= radius*radius {
				visit(y*c.w + x)
			}
		}
	}
}
