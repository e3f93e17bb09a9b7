package blob

import "iter"

// MarkSize classes a dot by its diameter and a line by its width.
type MarkSize uint8

// The sizes of dots and lines.
const (
	Small MarkSize = iota
	Medium
	Large
	MarkSizes = iota
)

func (s MarkSize) String() string { return [MarkSizes]string{"small", "medium", "large"}[s] }

// Orientation is the way that a line runs, to the nearest 45 degrees.
type Orientation uint8

// The orientations, turning from the x axis towards the y axis.
const (
	Horizontal Orientation = iota
	Falling                // from top left to bottom right
	Vertical
	Rising
	Orientations = iota
)

func (o Orientation) String() string {
	return [Orientations]string{"horizontal", "falling", "vertical", "rising"}[o]
}

// MarkColors is the number of named colours that a mark can have.
const MarkColors = 13

// ColorNames lists the named colours, in the first paper's order.
func ColorNames() []string {
	return []string{"red", "orange", "yellow", "green", "blue-green", "light blue", "blue", "purple", "pink", "brown", "white", "gray", "black"}
}

// Mark is a dot or a line of one named colour. A dot's ends are both its centre.
type Mark struct {
	Color       uint8 // index of the colour's name, in the paper's order
	Size        MarkSize
	Orientation Orientation
	From, To    Point
}

// DotKind numbers a dot's colour and size.
func (m Mark) DotKind() uint8 { return m.Color*MarkSizes + uint8(m.Size) }

// LineKind numbers a line's colour, size and orientation.
func (m Mark) LineKind() uint8 { return m.DotKind()*Orientations + uint8(m.Orientation) }

// Ring outlines a typical mark of this size in a photo of the given shape: a
// hexagon for a dot, drawn out between the ends of a line.
func (m Mark) Ring(width, height int) []Point {
	radius := [MarkSizes]float64{0.011, 0.025, 0.05}[m.Size] * float64(max(width, height))
	if m.From != m.To {
		radius /= 2
	}
	return capsule(m.From, m.To, radius, 3, width, height)
}

// Dots packs dots into three bytes each, as a photo can have hundreds: its
// kind, then x and y from 0 to 255.
type Dots []byte

// Add appends a dot.
func (d *Dots) Add(m Mark) { *d = packPoint(append(*d, m.DotKind()), m.From) }

// All yields every dot.
func (d Dots) All() iter.Seq[Mark] {
	return func(yield func(Mark) bool) {
		for rest := d; len(rest) >= 3; rest = rest[3:] {
			at := unpackPoint(rest[1:])
			if !yield(Mark{Color: rest[0] / MarkSizes, Size: MarkSize(rest[0] % MarkSizes), From: at, To: at}) {
				return
			}
		}
	}
}

// Lines packs lines into five bytes each: its kind, then its two ends.
type Lines []byte

// Add appends a line.
func (l *Lines) Add(m Mark) { *l = packPoint(packPoint(append(*l, m.LineKind()), m.From), m.To) }

// All yields every line.
func (l Lines) All() iter.Seq[Mark] {
	return func(yield func(Mark) bool) {
		for rest := l; len(rest) >= 5; rest = rest[5:] {
			kind := rest[0] / Orientations
			if !yield(Mark{
				Color: kind / MarkSizes, Size: MarkSize(kind % MarkSizes), Orientation: Orientation(rest[0] % Orientations),
				From: unpackPoint(rest[1:]), To: unpackPoint(rest[3:]),
			}) {
				return
			}
		}
	}
}
