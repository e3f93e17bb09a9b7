package rank

import (
	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
)

// Surveyed is a term that is scored from a photo's Survey alone, by looking up tables.
type Surveyed struct {
	Term string
	// Of is the term's distance.
	Of func(*blob.Survey) float64
	// Outlines returns the places that met the term. Only the document has them.
	Outlines func(*blob.Document) []blob.Outline
}

// Distance implements Expression.
func (s *Surveyed) Distance(photo blob.Signature) float64 { return s.Of(photo.Survey()) }

// Explain implements Expression. Locate adds the places.
func (s *Surveyed) Explain(photo blob.Signature) []query.Match {
	return []query.Match{{Term: s.Term, Score: Score(s.Distance(photo)), Regions: []query.MatchedRegion{}}}
}

// Locate adds to the term's match where in a result it was met.
func (s *Surveyed) Locate(document *blob.Document, match *query.Match) {
	outlines := s.Outlines(document)
	for _, outline := range outlines {
		match.Regions = append(match.Regions, query.MatchedRegion{
			Box: outline.Box(), Outline: outline, Share: round(1 / float64(len(outlines))), Score: round(match.Score),
		})
	}
}

// distances tabulates the distance of each whole number below size.
func distances(size int, score func(value float64) float64) []float64 {
	table := make([]float64, size)
	for value := range table {
		table[value] = DistanceOf(score(float64(value)))
	}
	return table
}

// byChance is the table of a confidence that is stored from 0 to 255.
func byChance() []float64 { return distances(256, func(value float64) float64 { return value / 255 }) }

// enough scores an amount: 0.5 at half of what is wanted, 0.89 at all of it, and
// ever nearer to 1 beyond, so that more still ranks first.
func enough(amount, wanted float64) float64 {
	halves := min(2*amount/wanted, 1e6)
	cube := halves * halves * halves
	return cube / (cube + 1)
}

// Marks selects dots or lines. A nil field lets any through.
type Marks struct {
	Color       *uint8
	Size        *blob.MarkSize
	Orientation *blob.Orientation
}

func (m Marks) has(mark blob.Mark) bool {
	return (m.Color == nil || *m.Color == mark.Color) && (m.Size == nil || *m.Size == mark.Size) &&
		(m.Orientation == nil || *m.Orientation == mark.Orientation)
}

// outline gathers the selected marks into one place, with a ring for each.
func (m Marks) outline(d *blob.Document, all func(func(blob.Mark) bool)) []blob.Outline {
	var rings blob.Outline
	for mark := range all {
		if m.has(mark) {
			rings = append(rings, mark.Ring(d.Width, d.Height))
		}
	}
	if rings == nil {
		return nil
	}
	return []blob.Outline{rings}
}

// mostMarks is where counts stop mattering.
const mostMarks = 1023

func byCount(wanted int) []float64 {
	return distances(mostMarks+1, func(count float64) float64 { return enough(count, float64(wanted)) })
}

// Dots asks for at least count of some dots.
func Dots(term string, which Marks, count int) *Surveyed {
	table, first, last := byCount(count), uint8(0), uint8(blob.MarkColors-1)
	if which.Color != nil {
		first, last = *which.Color, *which.Color
	}
	var counted [blob.MarkSizes]int
	for size := range blob.MarkSize(blob.MarkSizes) {
		if which.Size == nil || *which.Size == size {
			counted[size] = 1
		}
	}
	return &Surveyed{
		Term: term,
		Of: func(s *blob.Survey) float64 {
			total := 0
			for color := first; color <= last; color++ {
				small, medium, large := s.Dots(color)
				total += small*counted[blob.Small] + medium*counted[blob.Medium] + large*counted[blob.Large]
			}
			return table[min(total, mostMarks)]
		},
		Outlines: func(d *blob.Document) []blob.Outline { return which.outline(d, d.Traces.Dots.All()) },
	}
}

// Lines asks for at least count of some lines.
func Lines(term string, which Marks, count int) *Surveyed {
	table, kinds := byCount(count), new([256]bool)
	for color := range uint8(blob.MarkColors) {
		for size := range blob.MarkSize(blob.MarkSizes) {
			for orientation := range blob.Orientation(blob.Orientations) {
				line := blob.Mark{Color: color, Size: size, Orientation: orientation}
				kinds[line.LineKind()] = which.has(line)
			}
		}
	}
	return &Surveyed{
		Term:     term,
		Of:       func(s *blob.Survey) float64 { return table[min(s.Lines(kinds), mostMarks)] },
		Outlines: func(d *blob.Document) []blob.Outline { return which.outline(d, d.Traces.Lines.All()) },
	}
}

// Horizon asks for a horizon, near a level unless that is nil.
func Horizon(term string, level *float64) *Surveyed {
	const tolerance = 0.1 // of the photo's height
	sure, placed := byChance(), make([]float64, 256)
	if level != nil {
		for y := range placed {
			offset := (float64(y)/255 - *level) / tolerance
			placed[y] = offset * offset
		}
	}
	return &Surveyed{
		Term: term,
		Of: func(s *blob.Survey) float64 {
			confidence, y := s.Horizon()
			return sure[confidence] + placed[y]
		},
		Outlines: func(d *blob.Document) []blob.Outline {
			if d.Horizon == nil {
				return nil
			}
			return []blob.Outline{{d.Horizon.Line[:]}}
		},
	}
}

// Textured asks for at least a share of the photo in textured regions of a class, or of any if it is empty.
func Textured(term string, class blob.TextureClass, share float64) *Surveyed {
	wanted := func(other blob.TextureClass) bool { return class == "" || class == other }
	var counted [3]int
	for i, other := range blob.TextureClasses() {
		if wanted(other) {
			counted[i] = 1
		}
	}
	table := distances(256, func(area float64) float64 { return enough(area/255, share) })
	return &Surveyed{
		Term: term,
		Of: func(s *blob.Survey) float64 {
			areas := s.Textured()
			return table[min(int(areas[0])*counted[0]+int(areas[1])*counted[1]+int(areas[2])*counted[2], 255)]
		},
		Outlines: func(d *blob.Document) (outlines []blob.Outline) {
			for i, rings := range d.Traces.Textures {
				if wanted(d.Textures[i].Class) {
					outlines = append(outlines, rings.Outline())
				}
			}
			return outlines
		},
	}
}

// Pattern asks for a repeated tile, with traits like these unless they are nil.
func Pattern(term string, like *blob.Traits) *Surveyed {
	// traitWeight gives the median second view of a motif 0.9, and the median other motif 0.01.
	const traitWeight = 1.0 / 1000
	strong := byChance()
	return &Surveyed{
		Term: term,
		Of: func(s *blob.Survey) float64 {
			if like == nil || s.Pattern() == 0 {
				return strong[s.Pattern()]
			}
			return strong[s.Pattern()] + traitWeight*float64(like.Distance(s.Traits()))
		},
		Outlines: func(d *blob.Document) []blob.Outline {
			if len(d.Traces.Patterns) == 0 {
				return nil
			}
			return []blob.Outline{d.Traces.Patterns[0].Outline()}
		},
	}
}

// Figure scores as the figure finder does, so flagged photos score at least one half.
func Figure(term string) *Surveyed {
	table := byChance()
	return &Surveyed{
		Term: term,
		Of:   func(s *blob.Survey) float64 { return table[s.Figure()] },
		Outlines: func(d *blob.Document) (outlines []blob.Outline) {
			for _, segment := range d.Figure.Segments {
				outlines = append(outlines, blob.Outline{segment.Ring(d.Width, d.Height)})
			}
			return outlines
		},
	}
}
