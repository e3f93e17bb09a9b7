package marks

import (
	"math"

	"github.com/blobworld/blobworld/blob"
)

const (
	// Diameters in pixels at which small and medium dots end.
	smallDot, mediumDot = 6, 14
	// mostElongation is the ratio of a dot's longest diameter to its shortest.
	mostElongation = 2.6
	// leastMembership is how good an example of its colour a mark's middle must be.
	leastMembership = 0.4
)

type dot struct{ x, y, diameter float32 }

// tryDot keeps a peak of the centre-surround filter if the colour ends on
// every side of it. Corners and the ends of lines give peaks too.
func (s *search) tryDot(level, column, row int) {
	x, y := float32(column<<level), float32(row<<level)
	if s.taken[s.pixel(x, y)]&takenByDot != 0 {
		return
	}
	// One level finer, the dot's edge is still sharp.
	finer := max(level-1, 0)
	m, scale := s.pyramid[finer], float32(int(1)<<finer)
	peak := m.At(column<<(level-finer), row<<(level-finer))
	if peak < leastMembership {
		return
	}
	const diagonal = math.Sqrt2 / 2
	directions := [4][2]float32{{1, 0}, {0, 1}, {diagonal, diagonal}, {diagonal, -diagonal}}
	limit := 4 + 3*min(level, 1)
	var diameters [4]float32
	var shiftX, shiftY, mean float32
	for i, d := range directions {
		ahead, ok := reach(m, x/scale, y/scale, d[0], d[1], peak, limit)
		if !ok {
			return
		}
		behind, ok := reach(m, x/scale, y/scale, -d[0], -d[1], peak, limit)
		if !ok {
			return
		}
		diameters[i] = (ahead + behind) * scale
		mean += diameters[i] / 4
		shiftX, shiftY = shiftX+d[0]*(ahead-behind)*scale/4, shiftY+d[1]*(ahead-behind)*scale/4
	}
	longest := max(diameters[0], diameters[1], diameters[2], diameters[3])
	shortest := min(diameters[0], diameters[1], diameters[2], diameters[3])
	if longest > mostElongation*shortest || mean < max(1.5, float32(int(1)<<level)) {
		return
	}
	x, y = x+shiftX, y+shiftY
	if s.taken[s.pixel(x, y)]&takenByDot != 0 {
		return
	}
	clearSides := 0
	for i, d := range directions {
		if out := 0.6*diameters[i] + 1; s.standsOut(x, y, out*d[0], out*d[1]) {
			clearSides++
		}
	}
	if clearSides < 3 {
		return
	}
	s.take(x, y, 0.4*mean, takenByDot)
	s.pending = append(s.pending, dot{x, y, mean})
}

// countDots keeps the pending dots that are not beads on a line.
func (s *search) countDots() {
	for _, d := range s.pending {
		if s.taken[s.pixel(d.x, d.y)]&takenByLine == 0 {
			s.dots.Add(blob.Mark{Color: uint8(s.channel), Size: s.size(d.diameter, smallDot, mediumDot), From: s.point(d.x, d.y)})
		}
	}
	s.pending = s.pending[:0]
}
