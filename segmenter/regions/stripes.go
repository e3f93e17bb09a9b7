package regions

import (
	"slices"

	"github.com/blobworld/blobworld/blob"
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
	channels, cellAreas := make([]texture.Channel, len(d.Layout)), make([]int, d.Cells+1)
	for i, channel := range p.Texture.Channel {
		cellAreas[d.Layout[i]]++
		if channel.OneD() && d.Layout[i] != 0 {
			channels[i] = channel
		}
	}
	labels, count := components.Label(channels, p.Photo.W, texture.Smooth)
	areas := make([]int, count)
	for _, label := range labels {
		if label != components.None {
			areas[label]++
		}
	}
	least := max(int(stripesShare*float64(len(labels))), 1)
	for len(shapes) < maxStripes && count > 0 && slices.Max(areas) >= least {
		largest := slices.Index(areas, slices.Max(areas))
		areas[largest] = 0
		covered := make([]int, d.Cells+1)
		for i, label := range labels {
			if int(label) == largest {
				covered[d.Layout[i]]++
			}
		}
		shape, area := Shape{Kind: blob.KindStripes}, 0
		for cell, pixels := range covered {
			if 2*pixels > cellAreas[cell] {
				shape.Cells, area = append(shape.Cells, byte(cell)), area+cellAreas[cell]
			}
		}
		if area >= least {
			shapes = append(shapes, shape)
		}
	}
	return shapes
}
