package figure

import (
	"cmp"
	"slices"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/plane"
	"github.com/blobworld/blobworld/segmenter/skin"
)

const (
	// maxRootGap is how far from a trunk's axis a limb may start, in trunk radii.
	maxRootGap = 2.6
	// sharpestBend is the cosine of the most that a knee or an elbow folds, 143 degrees.
	sharpestBend = -0.8
	// straightOn is the cosine of the least turn that counts as a joint, 41 degrees.
	straightOn = 0.75
)

// unlike is how far apart two colours are, with 1 the most that one body shows.
func unlike(a, b skin.Color) float32 {
	return max(kernel.Abs(a.Intensity-b.Intensity)/0.3, kernel.Abs(a.Red-b.Red)/0.07, kernel.Abs(a.Yellow-b.Yellow)/0.09)
}

// joined reports whether the way from a to b is all of about one colour.
func (g *grouper) joined(a, b vector, color skin.Color) bool {
	steps := int(a.distance(b)/1.5) + 1
	for i := range steps {
		if unlike(g.field.At(g.pixel(a.plus(b.minus(a).times(float32(i)/float32(steps))))), color) > 1.6 {
			return false
		}
	}
	return true
}

// chains gathers all that grows from a trunk: each segment that touches it,
// extended by those that carry on from its far end.
func (g *grouper) chains(trunkIndex int) [][]segment {
	trunk := &g.segments[trunkIndex]
	var free []segment
	for i, s := range g.segments {
		if i != trunkIndex && s.radius > arm().radius[0]*trunk.radius && unlike(s.color, trunk.color) <= 1 && s.length() >= s.radius {
			free = append(free, s)
		}
	}
	gap := func(p vector) float32 { return trunk.nearest(p).distance(p) }
	for i, s := range free {
		if gap(s.to) < gap(s.from) {
			free[i] = s.reversed()
		}
	}
	slices.SortStableFunc(free, func(a, b segment) int { return cmp.Compare(gap(a.from), gap(b.from)) })

	var chains [][]segment
	for len(free) > 0 && gap(free[0].from) < maxRootGap*trunk.radius {
		chain := []segment{free[0]}
		if free = free[1:]; !g.joined(chain[0].from, trunk.nearest(chain[0].from), trunk.color) {
			continue
		}
		for {
			index, next := g.continuation(&chain[len(chain)-1], free)
			if index < 0 {
				break
			}
			chain, free = append(chain, next), slices.Delete(free, index, index+1)
		}
		chains = append(chains, chain)
	}
	return chains
}

// continuation finds the segment that best carries on from last's far end, as
// a shin does from a thigh. Its index is negative if there is none.
func (g *grouper) continuation(last *segment, free []segment) (index int, next segment) {
	index = -1
	nearest := 2.5*last.radius + 3
	for i := range free {
		s := free[i]
		if last.to.distance(s.to) < last.to.distance(s.from) {
			s = s.reversed()
		}
		if gap := last.to.distance(s.from); gap < nearest && s.radius < 1.4*last.radius+0.5 &&
			s.direction().dot(last.direction()) > sharpestBend && g.joined(last.to, s.from, last.color) {
			index, next, nearest = i, s, gap
		}
	}
	return index, next
}

// measure returns a chain's length from the trunk's side, its radius near the
// trunk, both in trunk radii, and its quality.
func measure(trunk *segment, chain []segment) (length, radius, quality float32) {
	var traced, bends float32
	at := trunk.nearest(chain[0].from)
	for i := range chain {
		s := &chain[i]
		length += at.distance(s.from) + s.length()
		traced, quality, at = traced+s.length(), quality+s.quality*s.length(), s.to
		if i > 0 && s.direction().dot(chain[i-1].direction()) < straightOn {
			bends++
		}
		if i == 0 || traced-s.length() < trunk.radius {
			radius = max(radius, s.radius)
		}
	}
	// A limb has one joint; a hand or a foot may add another.
	quality *= plane.Ramp(bends, 3.5, 1) / traced
	return length/trunk.radius - 1, radius / trunk.radius, quality
}
