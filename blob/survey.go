package blob

import (
	"cmp"
	"math"
	"slices"
)

// Survey is the part of a signature that ranks a photo by its Grouping, Traces, concepts and Figure.
type Survey [SurveySize]byte

// The layout of a survey. Shares and confidences run from 0 to 255.
const (
	horizonAt  = 0                             // confidence, level
	figureAt   = horizonAt + 2                 // the score
	coversAt   = figureAt + 1                  // for each concept of scenery: confidence, and the root of its share
	texturesAt = coversAt + 2*(Concepts-1)     // the share of the photo in each class
	patternAt  = texturesAt + 3                // the main pattern's strength, then its traits
	dotsAt     = patternAt + 1 + len(Traits{}) // for each colour: small dots, then four bits each for medium and large
	linesAt    = dotsAt + 2*MarkColors         // kind and count of the commonest kinds, ended by a count of 0
	lineKinds  = 14
	SurveySize = linesAt + 2*lineKinds
)

// coarseCounts are the counts that four bits stand for.
const coarseCounts = "\x00\x01\x02\x03\x04\x05\x06\x08\x0a\x0d\x11\x17\x1f\x2a\x39\x50"

// NewSurvey sums up a photo. traits go with d.Patterns.
func NewSurvey(d *Description, t *Traces, traits []Traits) Survey {
	var s Survey
	unit := func(share float32) byte { return byte(min(share, 1)*255 + 0.5) }
	g := &d.Grouping
	// Rounding down keeps the score on the same side of one half as the flag.
	s[figureAt] = byte(min(d.Figure.Score*256, 255))
	covers := d.Covers()
	for i, cover := range covers[Sky:] {
		s[coversAt+2*i], s[coversAt+2*i+1] = unit(cover.Confidence), unit(float32(math.Sqrt(float64(cover.Share))))
	}
	if g.Horizon != nil {
		s[horizonAt], s[horizonAt+1] = unit(g.Horizon.Confidence), unit(g.Horizon.Level)
	}
	for index, class := range TextureClasses() {
		var area float32
		for _, region := range g.Textures {
			if region.Class == class {
				area += region.Area
			}
		}
		s[texturesAt+index] = unit(area)
	}
	if len(g.Patterns) > 0 {
		// Among patterns that are more likely than not, the larger is the better example.
		main := g.Patterns[0]
		s[patternAt] = unit(main.Confidence - max(main.Confidence-0.5, 0)*0.4*(1-float32(math.Sqrt(float64(main.Area)))))
		*s.Traits() = traits[0]
	}
	s.countDots(t.Dots)
	s.countLines(t.Lines)
	return s
}

func (s *Survey) countDots(dots Dots) {
	var counts [MarkColors][MarkSizes]int
	for dot := range dots.All() {
		counts[dot.Color][dot.Size]++
	}
	coarse := func(count int) (code byte) {
		for code < 15 && int(coarseCounts[code])+int(coarseCounts[code+1]) <= 2*count {
			code++
		}
		return code
	}
	for color, of := range counts {
		s[dotsAt+2*color], s[dotsAt+2*color+1] = byte(min(of[Small], 255)), coarse(of[Medium])<<4|coarse(of[Large])
	}
}

func (s *Survey) countLines(lines Lines) {
	var counts [256]int
	var kinds []uint8
	for line := range lines.All() {
		if counts[line.LineKind()]++; counts[line.LineKind()] == 1 {
			kinds = append(kinds, line.LineKind())
		}
	}
	// Vivid colours have the lowest kinds, so they win ties with white, grey and black.
	slices.SortFunc(kinds, func(a, b uint8) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) })
	for i, kind := range kinds[:min(len(kinds), lineKinds)] {
		s[linesAt+2*i], s[linesAt+2*i+1] = kind, byte(min(counts[kind], 255))
	}
}

// Horizon returns the horizon's confidence and level, each from 0 to 255.
func (s *Survey) Horizon() (confidence, level uint8) { return s[horizonAt], s[horizonAt+1] }

// Figure returns the figure finder's score, from 0 to 255. Photos from 128 up are flagged.
func (s *Survey) Figure() uint8 { return s[figureAt] }

// Cover returns the confidence in a concept other than NoConcept, and the square
// root of the share of the photo that has it, each from 0 to 255.
func (s *Survey) Cover(c Concept) (confidence, rootShare uint8) {
	at := coversAt + 2*int(c-Sky)
	return s[at], s[at+1]
}

// Textured returns the share of the photo, from 0 to 255, in each of TextureClasses.
func (s *Survey) Textured() [3]uint8 { return [3]uint8(s[texturesAt:]) }

// Pattern returns the strength of the main pattern, from 0 for none to 255.
func (s *Survey) Pattern() uint8 { return s[patternAt] }

// Traits returns those of the main pattern.
func (s *Survey) Traits() *Traits { return (*Traits)(s[patternAt+1:]) }

// Dots counts the dots of one colour, by size. Small ones are exact up to 255,
// and the others exact up to 6 and within about 15% up to 80.
func (s *Survey) Dots(color uint8) (small, medium, large int) {
	pair := s[dotsAt+2*int(color):][:2]
	return int(pair[0]), int(coarseCounts[pair[1]>>4]), int(coarseCounts[pair[1]&15])
}

// Lines counts the lines whose LineKind is wanted, among the photo's 14 commonest kinds.
func (s *Survey) Lines(wanted *[256]bool) (count int) {
	for at := linesAt; at < SurveySize && s[at+1] > 0; at += 2 {
		if wanted[s[at]] {
			count += int(s[at+1])
		}
	}
	return count
}
