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
	// Every other pixel each way will do, since the texture window is far wider than that.
	w, h := (p.Photo.W+1)/2, (p.Photo.H+1)/2
	channels, layout := make([]texture.Channel, w*h), make([]uint8, w*h)
	var cellAreas cellCounts
	for y := range h {
		allChannels, allCells := p.Texture.Channel[2*y*p.Photo.W:], d.Layout[2*y*p.Photo.W:]
		for x := range w {
			channel, cell := allChannels[2*x], allCells[2*x]
			channels[y*w+x], layout[y*w+x] = channel*texture.Channel(kernel.Bit(channel.OneD())&kernel.Bit(cell != 0)), cell
			cellAreas[cell]++
		}
	}
	labels, count := components.Label(channels, w, texture.Smooth)
	least := max(int32(stripesShare*float64(len(labels))), 1)
	areas := make([]int32, count)
	for _, label := range labels {
		if label != components.None {
			areas[label]++
		}
	}
	for len(shapes) < maxStripes && count > 0 && slices.Max(areas) >= least {
		largest := slices.Index(areas, slices.Max(areas))
		areas[largest] = 0
		var covered cellCounts
		for i, label := range labels {
			if int(label) == largest {
				covered[layout[i]]++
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
