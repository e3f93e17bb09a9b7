package figure

import (
	"cmp"
	"slices"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/plane"
	"github.com/blobworld/blobworld/segmenter/skin"
)

// limb is a chain of segments that leads away from a trunk.
type limb struct {
	segments []segment
	credit   float32
}

// body is a trunk, running from hips to shoulders, and what is attached to it.
type body struct {
	trunk      segment
	head       *segment
	legs, arms []limb
	// evidence sums the credit of the parts, less that of parts that no body has.
	evidence float32
}

// anatomy limits one kind of limb, in trunk radii. worth is its full credit.
type anatomy struct {
	radius, length limits
	worth          float32
}

// The limits are wide, since bodies differ, turn and are cut by the frame. A
// "leg" may be both legs together.
func leg() anatomy { return anatomy{limits{0.25, 0.36, 0.8, 1}, limits{1.5, 4, 8.5, 11}, 1} }
func arm() anatomy { return anatomy{limits{0.14, 0.22, 0.55, 0.75}, limits{1.2, 3.2, 7, 9}, 0.8} }

const (
	headWorth = 0.7
	// strayCost is for a limb that joins at the waist or has no limb's proportions.
	strayCost = 0.8
	// minTrunkRadius, in pixels, is that of a body whose arms are too thin to trace.
	minTrunkRadius = 4.5
	// minTrunkCredit spares the search for limbs that could not lead to a flag.
	minTrunkCredit = 0.3
)

type grouper struct {
	*clearance
	field    *skin.Field
	segments []segment
}

// trunkCredit is how well a segment would do as a trunk, from 0 to 1: by its
// proportions, its outline, its size, and by not being grey.
func trunkCredit(s *segment) float32 {
	if s.radius < minTrunkRadius {
		return 0
	}
	shape := min(limits{1.2, 2.7, 6.5, 9}.credit(s.length()/s.radius), plane.Ramp(s.quality, -0.3, 0.6))
	return shape * plane.Ramp(s.radius, 2, 7) * plane.Ramp(s.color.Warmth(), 0.02, 0.06)
}

// findParts traces the wide segments, and of the thin ones only those that are
// near a possible trunk and of its colour. Most photos have no such trunk.
func (g *grouper) findParts() {
	var trunks []segment
	judged := 0
	g.segments = findSegments(g.field, g.clearance, func(seed int, found []segment) bool {
		for ; judged < len(found); judged++ {
			if trunkCredit(&found[judged]) >= minTrunkCredit {
				trunks = append(trunks, found[judged])
			}
		}
		return float32(g.distance[seed]) > minTrunkRadius*straight || slices.ContainsFunc(trunks, func(trunk segment) bool {
			p := g.position(seed)
			return unlike(g.field.At(seed), trunk.color) < 1.3 && trunk.nearest(p).distance(p) < leg().length[3]*trunk.radius
		})
	})
}

// bestBody tries each wide segment as a trunk, either way up.
func (g *grouper) bestBody() (best body) {
	for i := range g.segments {
		trunk := &g.segments[i]
		credit := trunkCredit(trunk)
		if credit < minTrunkCredit {
			continue
		}
		chains := g.chains(i)
		for _, oriented := range []segment{*trunk, trunk.reversed()} {
			b := g.assemble(oriented, chains)
			if b.evidence *= credit; b.evidence > best.evidence {
				best = b
			}
		}
	}
	return best
}

// assemble makes each chain a leg or an arm, by the end of the trunk that it joins.
func (g *grouper) assemble(trunk segment, chains [][]segment) body {
	b := body{trunk: trunk}
	b.head, b.evidence = g.findHead(&trunk)
	for _, chain := range chains {
		if b.head != nil && b.head.from.distance(chain[len(chain)-1].to) < 1.5*b.head.radius {
			continue // the neck
		}
		root := trunk.nearest(chain[0].from)
		kind, limbs, end := leg(), &b.legs, trunk.from
		if root.distance(trunk.to) < root.distance(trunk.from) {
			kind, limbs, end = arm(), &b.arms, trunk.to
		}
		length, radius, quality := measure(&trunk, chain)
		fit := min(kind.radius.credit(radius), kind.length.credit(length), plane.Ramp(root.distance(end)/trunk.radius, 2, 1.2))
		b.evidence -= strayCost * quality * plane.Ramp(length, 1.2, 3) * plane.Ramp(fit, 0.3, 0)
		if fit*quality > 0 {
			*limbs = append(*limbs, limb{chain, kind.worth * fit * quality})
		}
	}
	b.legs, b.arms = b.girdle(b.legs), b.girdle(b.arms)
	return b
}

// girdle keeps and credits the best two limbs. Any more count against the body.
func (b *body) girdle(limbs []limb) []limb {
	slices.SortStableFunc(limbs, func(a, b limb) int { return cmp.Compare(b.credit, a.credit) })
	for i, l := range limbs {
		if i < 2 {
			b.evidence += l.credit
		} else {
			b.evidence -= l.credit
		}
	}
	return limbs[:min(len(limbs), 2)]
}

// findHead looks just beyond the shoulders for a round patch of the trunk's colour.
func (g *grouper) findHead(trunk *segment) (head *segment, credit float32) {
	up := trunk.direction()
	for i := range g.segments {
		s := &g.segments[i]
		offset := s.middle().minus(trunk.to).times(1 / trunk.radius)
		fit := min(limits{0.35, 0.48, 0.85, 1.05}.credit(s.radius/trunk.radius), limits{0.9, 1.3, 2.8, 3.6}.credit(offset.dot(up)),
			plane.Ramp(kernel.Abs(offset.dot(up.across())), 1.2, 0.6), plane.Ramp(s.length()/s.radius, 3.5, 2))
		if fit <= credit || unlike(s.color, trunk.color) > 1 {
			continue
		}
		center := s.middle()
		var closed float32
		for _, direction := range []vector{up, up.across(), up.across().times(-1), up.plus(up.across()).unit(), up.minus(up.across()).unit()} {
			if limit := 1.8*s.radius + 1; g.reach(center, direction, limit) < limit {
				closed += 0.2
			}
		}
		if fit *= plane.Ramp(closed, 0.5, 1); fit > credit && g.joined(center, trunk.to, trunk.color) {
			head, credit = &segment{from: center, to: center, radius: s.radius}, fit
		}
	}
	return head, headWorth * credit
}
