package regions

import (
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/components"
	"github.com/blobworld/blobworld/segmenter/merge"
)

const (
	// layoutCells is how many of the tree's last regions become the layout's cells.
	layoutCells = 48
	maxBlobs    = 14
	// Searchable regions of a photo in all, which sets the memory of the index.
	Searchable = 17

	// Blobs are the regions left when the best join first falls below stopLogit.
	// It is above 0 because a wrong join costs more than a missed one.
	stopLogit = 0.45
	// speckShare of the photo is too little to be a blob, whatever the judge says.
	speckShare = 0.004
)

// Shape is a searchable region before it is measured.
type Shape struct {
	Kind blob.Kind
	// Cells are its values in the layout, ascending.
	Cells []byte
}

// Division is a photo cut into searchable regions.
type Division struct {
	// Layout gives each pixel its cell, from 1, or 0 if it is transparent. Cells are
	// numbered along the tree, so any node of it is an unbroken range of them.
	Layout []uint8
	Cells  int
	// Shapes start with the blobs, largest first.
	Shapes []Shape
}

// Divide grows the tree of regions and picks the searchable ones from it.
func (m Models) Divide(p *Pixels) *Division {
	d, tree := &Division{Layout: make([]uint8, len(p.Cells.Labels))}, merge.Grow(&p.Pixels, p.Cells, m.Judge())
	if tree.Cells == 0 {
		return d
	}
	leaves := tree.Before(tree.Leaving(layoutCells))
	leafOf := tree.Labels(leaves)
	for i, cell := range p.Cells.Labels {
		if cell != components.None {
			d.Layout[i] = uint8(leafOf[cell] + 1)
		}
	}
	d.Cells = len(leaves)

	spans, stop := spansOf(tree, leaves), BlobStop(tree)
	blobs := tree.Before(stop)
	slices.SortStableFunc(blobs, func(a, b int32) int { return tree.Nodes[b].Area - tree.Nodes[a].Area })
	for _, node := range blobs {
		d.Shapes = append(d.Shapes, Shape{blob.KindBlob, spans[node].cells()})
	}
	// The largest area of stripes is sure of a place; a second gets one only if any is left.
	stripes := slices.DeleteFunc(d.stripes(p), d.has)
	for _, node := range m.pickWhole(tree, spans, blobs, Searchable-len(blobs)-min(len(stripes), 1)) {
		kind := blob.KindPart
		if node >= stop {
			kind = blob.KindGroup
		}
		d.Shapes = append(d.Shapes, Shape{kind, spans[node].cells()})
	}
	for _, shape := range stripes {
		if len(d.Shapes) < Searchable && !d.has(shape) {
			d.Shapes = append(d.Shapes, shape)
		}
	}
	return d
}

func (d *Division) has(shape Shape) bool {
	return slices.ContainsFunc(d.Shapes, func(other Shape) bool { return slices.Equal(other.Cells, shape.Cells) })
}

// BlobStop returns the first node that is more than a blob.
func BlobStop(tree *merge.Tree) int32 {
	speck, stop := int(speckShare*float64(tree.Nodes[tree.Root()].Area)), tree.Leaving(maxBlobs)
	for ; stop <= tree.Root(); stop++ {
		if join := &tree.Nodes[stop]; join.Logit < stopLogit && tree.Nodes[join.Children[1]].Area >= speck {
			break
		}
	}
	return stop
}

// span is a node's range of layout cells. The zero value marks a node that is smaller than a cell.
type span struct{ first, last uint8 }

func spansOf(tree *merge.Tree, leaves []int32) []span {
	spans := make([]span, len(tree.Nodes))
	for index, leaf := range leaves {
		spans[leaf] = span{uint8(index + 1), uint8(index + 1)}
	}
	for node := tree.Leaving(len(leaves)); node <= tree.Root(); node++ {
		children := tree.Nodes[node].Children
		spans[node] = span{spans[children[0]].first, spans[children[1]].last}
	}
	return spans
}

func (s span) cells() []byte {
	cells := make([]byte, s.last-s.first+1)
	for i := range cells {
		cells[i] = s.first + byte(i)
	}
	return cells
}

func (s span) overlaps(other span) bool { return s.first <= other.last && other.first <= s.last }
