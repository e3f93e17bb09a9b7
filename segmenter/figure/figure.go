// Package figure looks for a body with much bare skin, as in section 4 of
// Malik et al., "Finding Objects in Image Databases by Grouping", 1996: elongated
// skin regions become segments, and segments become limbs and girdles where a
// body's proportions and joints allow.
package figure

import (
	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/skin"
)

// flagEvidence is the evidence at which a photo is flagged: more than any one
// limb gives, and less than a good trunk with two limbs, or with a head and a limb.
const flagEvidence = 1.3

// Find runs the skin filter and the groupers. The map is 255 on skin and 0 elsewhere.
func Find(p *photo.Photo) (blob.Figure, blob.Map) {
	field := skin.Measure(p)
	mask := field.Mask()
	field.SmoothHue()
	g := &grouper{clearance: measureClearance(field), field: field}
	g.findParts()
	best := g.bestBody()

	figure := blob.Figure{Score: score(best.evidence), Segments: []blob.Segment{}, Groups: []blob.Assemblage{}}
	figure.Flagged = figure.Score >= 0.5
	if len(best.legs)+len(best.arms) > 0 {
		g.report(&figure, mask, &best)
	}
	marked := 0
	for _, value := range mask {
		marked += int(value & 1)
	}
	figure.Skin = float32(marked) / float32(len(mask))
	return figure, blob.NewMap(p.W, p.H, mask)
}

// Segments returns all elongated strips of a colour that skin can have, before
// any grouping. They have no Part.
func Segments(p *photo.Photo) []blob.Segment {
	field := skin.Measure(p)
	field.SmoothHue()
	c := measureClearance(field)
	var segments []blob.Segment
	for _, s := range findSegments(field, c, func(int, []segment) bool { return true }) {
		if s.quality > 0.5 && s.length() >= 2*s.radius {
			segments = append(segments, c.export(&s, ""))
		}
	}
	return segments
}

// score is e³ / (1 + e³), with e the evidence as a multiple of what is flagged.
func score(evidence float32) float32 {
	e := evidence / flagEvidence
	return e * e * e / (1 + e*e*e)
}

// report lists a body's segments and groups. A flagged body is skin whatever
// its colour, so it is added to the skin map.
func (g *grouper) report(f *blob.Figure, mask []uint8, b *body) {
	add := func(s *segment, part blob.BodyPart) int {
		if f.Flagged {
			g.cover(s, s.radius, func(pixel int) {
				if g.field.Opaque[pixel] {
					mask[pixel] = 255
				}
			})
		}
		f.Segments = append(f.Segments, g.export(s, part))
		return len(f.Segments) - 1
	}
	trunk := add(&b.trunk, blob.PartTrunk)
	if b.head != nil {
		add(b.head, blob.PartHead)
	}
	girdle := func(kind blob.AssemblageKind, part blob.BodyPart, limbs []limb) {
		members := []int{trunk}
		for _, l := range limbs {
			var chain []int
			for i := range l.segments {
				chain = append(chain, add(&l.segments[i], part))
			}
			f.Groups = append(f.Groups, blob.Assemblage{Kind: blob.Limb, Segments: chain})
			members = append(members, chain...)
		}
		if len(limbs) > 0 {
			f.Groups = append(f.Groups, blob.Assemblage{Kind: kind, Segments: members})
		}
	}
	girdle(blob.HipGirdle, blob.PartLeg, b.legs)
	girdle(blob.ShoulderGirdle, blob.PartArm, b.arms)
}

func (c *clearance) export(s *segment, part blob.BodyPart) blob.Segment {
	w, h := float32(c.w), float32(c.h)
	point := func(p vector) blob.Point { return blob.Point{(p.x + 0.5) / w, (p.y + 0.5) / h} }
	return blob.Segment{Part: part, From: point(s.from), To: point(s.to), Width: 2 * s.radius / w}
}
