package regions

import (
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/components"
	"github.com/blobworld/blobworld/segmenter/texture"
)

const (
	maxStripes = 2
	// stripesShare is the paper's least size for a connected component.
	stripesShare = 0.02
)

// stripes returns the largest connected areas of one 1D texture channel. Each is
// taken as the cells that it mostly covers, which drops the thin bands along
// plain edges, as they too are one-dimensional.
func (d *Division) stripes(p *Pixels) (shapes []Shape) {
	var byChannel [texture.Channels]cellCounts
	var cellAreas cellCounts
	for i, channel := range p.Texture.Channel {
		byChannel[channel][d.Layout[i]]++
	}
	for channel := range byChannel {
		for cell, count := range byChannel[channel][:d.Cells+1] {
			cellAreas[cell] += count
		}
	}
	// A channel that covers too little as a whole has no area that does, which spares most photos the rest.
	least := max(int32(stripesShare*float64(len(d.Layout))), 1)
	var kept [texture.Channels]texture.Channel
	for channel := range texture.Channel(texture.Channels) {
		if _, area := byChannel[channel].mostOf(&cellAreas); channel.OneD() && area >= least {
			kept[channel] = channel
		}
	}
	if slices.Max(kept[:]) == texture.Smooth {
		return nil
	}
	channels := make([]texture.Channel, len(d.Layout))
	for i, channel := range p.Texture.Channel {
		channels[i] = kept[channel] * texture.Channel(kernel.Bit(d.Layout[i] != 0))
	}
	labels, count := components.Label(channels, p.Photo.W, texture.Smooth)
	areas := make([]int32, count)
	for _, label := range labels {
		if label != components.None {
			areas[label]++
		}
	}
	for len(shapes) < maxStripes && slices.Max(areas) >= least {
		largest := slices.Index(areas, slices.Max(areas))
		areas[largest] = 0
		var covered cellCounts
		for i, label := range labels {
			if int(label) == largest {
				covered[d.Layout[i]]++
			}
		}
		if cells, area := covered.mostOf(&cellAreas); area >= least {
			shapes = append(shapes, Shape{blob.KindStripes, cells})
		}
	}
	return shapes
}

// cellCounts counts pixels in each cell of a layout.
type cellCounts [layoutCells + 1]int32

// mostOf returns the opaque cells of which more than half is counted, and their whole area.
func (c *cellCounts) mostOf(cellAreas *cellCounts) (cells []byte, area int32) {
	for cell := 1; cell < len(c); cell++ {
		if 2*c[cell] > cellAreas[cell] {
			cells, area = append(cells, byte(cell)), area+cellAreas[cell]
		}
	}
	return cells, area
}
