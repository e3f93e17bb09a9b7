package color

import (
	"cmp"
	"slices"

	"github.com/blobworld/blobworld/internal/kernel"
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
	names, l, n := Names(), lookup(), len(p.RGB)
	xs, ys, vs, grid := f.Cone[0].Pix[:n], f.Cone[1].Pix[:n], f.Cone[2].Pix[:n], f.Grid[:n]
	for i := range p.RGB {
		r, g, b := int32(p.RGB[i][0]), int32(p.RGB[i][1]), int32(p.RGB[i][2])
		high, low := max(r, g, b), min(r, g, b)
		point, radius := &l.hues[circleStep(hue(r, g, b, high, high-low))], float32(high-low)*(1.0/255)
		xs[i], ys[i], vs[i] = radius*point.cos, radius*point.sin, float32(high)*(1.0/255)
		grid[i] = point.grid + GridPoint(l.tones[uint8(high)][uint8(low)])
	}
	channels, opaque := f.Channel[:n], p.Opaque[:n]
	for i, point := range grid {
		channel := names.Strongest[point]
		channels[i] = channel
		f.Area[channel] += kernel.Bit(opaque[i])
	}
	return f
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
