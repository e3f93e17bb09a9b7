package color

import (
	"cmp"
	"slices"

	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/plane"
)

// Field is the colour of every pixel of a photo.
type Field struct {
	// Cone holds the three cone coordinates; the last is the intensity v.
	Cone [3]plane.Plane
	Grid []GridPoint
	// Channel is each pixel's strongest channel.
	Channel []Channel
	// Area counts the opaque pixels of each strongest channel.
	Area [Channels]int
}

// Measure converts every pixel.
func Measure(p *photo.Photo) *Field {
	f := &Field{Grid: make([]GridPoint, len(p.RGB)), Channel: make([]Channel, len(p.RGB))}
	for axis := range f.Cone {
		f.Cone[axis] = plane.New(p.W, p.H)
	}
	names, points := Names(), unitCircle()
	for i, rgb := range p.RGB {
		hsv := ToHSV(rgb)
		cone, grid := points.cone(hsv), hsv.GridPoint()
		f.Cone[0].Pix[i], f.Cone[1].Pix[i], f.Cone[2].Pix[i] = cone[0], cone[1], cone[2]
		f.Grid[i], f.Channel[i] = grid, names.Strongest[grid]
		if p.Opaque[i] {
			f.Area[f.Channel[i]]++
		}
	}
	return f
}

// Membership returns one channel as a picture, graded from 0 to 1.
func (f *Field) Membership(c Channel) plane.Plane {
	out, names := plane.New(f.Cone[0].W, f.Cone[0].H), Names()
	for i, point := range f.Grid {
		out.Pix[i] = names.Membership[point][c]
	}
	return out
}

// Dominant returns the fewest channels that cover share of the opaque pixels, largest first.
func (f *Field) Dominant(share float64) []Channel {
	order, total := make([]Channel, Channels), 0
	for c, area := range f.Area {
		order[c], total = Channel(c), total+area
	}
	slices.SortStableFunc(order, func(a, b Channel) int { return cmp.Compare(f.Area[b], f.Area[a]) })
	count := 0
	for covered := 0; float64(covered) < share*float64(total); count++ {
		covered += f.Area[order[count]]
	}
	return order[:count]
}
