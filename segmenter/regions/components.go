package regions

import (
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/components"
	"github.com/blobworld/blobworld/segmenter/mixture"
)

// Components divides a photo as the 1997 paper does, to measure Divide against. Its blobs
// are the largest connected areas of the support maps, and the other pixels have no cell.
func Components(p *Pixels) *Division {
	const mostBlobs, leastShare = 10, 0.02
	labels, count := components.Label(p.Support, p.Photo.W, mixture.NoSupport)
	areas, order := make([]int, count), make([]int32, count)
	for _, label := range labels {
		if label != components.None {
			areas[label], order[label] = areas[label]+1, label
		}
	}
	slices.SortStableFunc(order, func(a, b int32) int { return areas[b] - areas[a] })
	d, cellOf := &Division{Layout: make([]uint8, len(labels))}, make([]uint8, count)
	for _, label := range order[:min(count, mostBlobs)] {
		if d.Cells == 0 || float64(areas[label]) >= leastShare*float64(len(labels)) {
			d.Cells++
			cellOf[label] = uint8(d.Cells)
			d.Shapes = append(d.Shapes, Shape{blob.KindBlob, []byte{cellOf[label]}})
		}
	}
	for i, label := range labels {
		if label != components.None {
			d.Layout[i] = cellOf[label]
		}
	}
	return d
}
