package marks

import (
	"math"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/plane"
)

const (
	// Widths in pixels at which small and medium lines end.
	smallLine, mediumLine = 3.5, 7.5
	// A line is at least this long in pixels, and this many times its width.
	leastLength, leastSlenderness = 14, 4
	// leastRidge is the threshold on the oriented filter.
	leastRidge = 0.22
	// flank is the distance from the filter's middle to its negative lobes.
	flank = 2.5
	// longestCrossing is how many steps a line may pass through more of its own colour.
	longestCrossing = 6
)

// ray is a place and a unit direction, in the pixels of one level.
type ray struct{ x, y, dx, dy float32 }

// tryLine steers the line filter at a pixel and, if it answers, follows the line both ways.
func (s *search) tryLine(level int, m plane.Plane, column, row int) {
	scale := float32(int(1) << level)
	if s.taken[(row*s.photo.W+column)<<level]&(takenByDot|takenByLine|tried<<level) != 0 {
		return
	}
	seed, ok := steer(m, column, row)
	if !ok {
		return
	}
	for _, along := range [...]float32{-2, 2} {
		if middle, left, right := profile(m, seed.moved(along)); middle-max(left, right) < leastRidge {
			return
		}
	}
	var t track
	to := t.follow(m, seed)
	back := ray{seed.x, seed.y, -to.dx, -to.dy}
	from := t.follow(m, back)

	length := hypot(to.x-from.x, to.y-from.y)
	if length < 1 {
		return
	}
	line := ray{from.x * scale, from.y * scale, (to.x - from.x) / length, (to.y - from.y) / length}
	length *= scale
	flag, radius := uint8(tried<<level), scale
	if length >= max(leastLength, 6*scale) {
		if width, ok := s.measure(level, line, length); ok && length >= leastSlenderness*width {
			flag, radius = takenByLine, width/2+1
			end := line.moved(length)
			turn := math.Atan2(float64(line.dy), float64(line.dx)) / math.Pi * blob.Orientations
			s.lines.Add(blob.Mark{
				Color: uint8(s.channel), Size: s.size(width, smallLine, mediumLine),
				Orientation: blob.Orientation(int(math.Round(turn)+2*blob.Orientations) % blob.Orientations),
				From:        s.point(line.x, line.y), To: s.point(end.x, end.y),
			})
		}
	}
	for along := float32(0); along <= length; along += radius {
		at := line.moved(along)
		s.take(at.x, at.y, radius, flag)
	}
}

// steer returns the direction in which the second derivative across is most
// negative (Freeman and Adelson, 1991), if the pixel is on the crest of a ridge.
func steer(m plane.Plane, x, y int) (ray, bool) {
	i := y*m.W + x
	above, row, below := m.Pix[i-m.W-1:][:3], m.Pix[i-1:][:3], m.Pix[i+m.W-1:][:3]
	xx, yy := row[0]+row[2]-2*row[1], above[1]+below[1]-2*row[1]
	xy := (above[0] + below[2] - above[2] - below[0]) / 4
	gap := hypot(xx-yy, 2*xy)
	across := (xx + yy - gap) / 2
	if across > -0.1 || gap < -0.6*across {
		return ray{}, false
	}
	dx, dy := 2*xy, yy-xx+gap
	if xx > yy {
		dx, dy = xx-yy+gap, 2*xy
	}
	norm := hypot(dx, dy)
	dx, dy = dx/norm, dy/norm
	crest := ((row[2]-row[0])*dy - (below[1]-above[1])*dx) / (2 * across)
	return ray{float32(x) - crest*dy, float32(y) + crest*dx, dx, dy}, crest*crest < 1
}

// profile is the three lobes of the line filter.
func profile(m plane.Plane, r ray) (middle, left, right float32) {
	return m.Sample(r.x, r.y), m.Sample(r.x+flank*r.dy, r.y-flank*r.dx), m.Sample(r.x-flank*r.dy, r.y+flank*r.dx)
}

// track counts the steps taken along one line.
type track struct{ steps int }

// follow walks along a ridge, keeping to its crest, and returns its end.
func (t *track) follow(m plane.Plane, start ray) ray {
	const stride = 1.5
	end := start
	for at, crossing := start.moved(stride), 0; crossing <= longestCrossing && t.steps < m.W+m.H; at = at.moved(stride) {
		t.steps++
		if at.x < 0 || at.y < 0 || at.x > float32(m.W-1) || at.y > float32(m.H-1) {
			break
		}
		middle, left, right := profile(m, at)
		if middle < 0.25 {
			break
		}
		if middle-max(left, right) < leastRidge/2 {
			crossing++
			continue
		}
		slope := m.Sample(at.x-at.dy, at.y+at.dx) - m.Sample(at.x+at.dy, at.y-at.dx)
		shift := 0.6 * slope / middle
		at.x, at.y = at.x-shift*at.dy, at.y+shift*at.dx
		// The first steps are too short to tell the direction, so the filter's keeps a say.
		dx, dy := at.x-start.x+3*start.dx, at.y-start.y+3*start.dy
		norm := hypot(dx, dy)
		at.dx, at.dy = dx/norm, dy/norm
		end, crossing = at, 0
	}
	return end
}

// measure returns a line's median width in the photo, if along most of its
// length it is straight, new, and unlike what is beside it.
func (s *search) measure(level int, line ray, length float32) (width float32, ok bool) {
	const probes = 7
	finer := max(level-1, 0)
	m, scale := s.pyramid[finer], float32(int(1)<<finer)
	widths := make([]float32, 0, probes)
	for probe := range probes {
		at := line.moved(length * (float32(probe) + 0.5) / probes)
		peak := m.Sample(at.x/scale, at.y/scale)
		if peak < 0.7*leastMembership || s.taken[s.pixel(at.x, at.y)]&takenByLine != 0 {
			continue
		}
		left, endsLeft := reach(m, at.x/scale, at.y/scale, at.dy, -at.dx, peak, 6)
		right, endsRight := reach(m, at.x/scale, at.y/scale, -at.dy, at.dx, peak, 6)
		width := (left + right) * scale
		if out := 0.6*width + 1; endsLeft && endsRight && s.standsOut(at.x, at.y, out*at.dy, -out*at.dx) {
			widths = append(widths, width)
		}
	}
	if 2*len(widths) < probes {
		return 0, false
	}
	slices.Sort(widths)
	return widths[len(widths)/2], true
}

func (r ray) moved(distance float32) ray {
	return ray{r.x + distance*r.dx, r.y + distance*r.dy, r.dx, r.dy}
}

func hypot(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }
