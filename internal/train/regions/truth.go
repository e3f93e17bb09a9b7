package main

import (
	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/cells"
	"github.com/blobworld/blobworld/segmenter/merge"
)

// unknown is the label of pixels that nobody labelled.
const unknown = 255

// piece is the part of a node that lies in one true segment.
type piece struct {
	segment uint8
	area    float32
}

// truth is one person's segmentation, seen from the nodes of a tree.
type truth struct {
	pieces [][]piece
	areas  [256]float32
	total  float32
}

func newTruth(labels []uint8, partition *cells.Partition) *truth {
	t := &truth{pieces: make([][]piece, partition.Count)}
	for i, label := range labels {
		if cell := partition.Labels[i]; label != unknown {
			t.pieces[cell] = addPiece(t.pieces[cell], piece{label, 1})
			t.areas[label]++
			t.total++
		}
	}
	return t
}

func addPiece(pieces []piece, p piece) []piece {
	for i := range pieces {
		if pieces[i].segment == p.segment {
			pieces[i].area += p.area
			return pieces
		}
	}
	return append(pieces, p)
}

func (t *truth) of(tree *merge.Tree, node int32) []piece {
	for len(t.pieces) <= int(node) {
		var pieces []piece
		for _, child := range tree.Nodes[len(t.pieces)].Children {
			for _, p := range t.pieces[child] {
				pieces = addPiece(pieces, p)
			}
		}
		t.pieces = append(t.pieces, pieces)
	}
	return t.pieces[node]
}

// together is the cosine between two nodes' shares of the segments: 1 when they
// lie in the same one and 0 when they share none.
func (t *truth) together(tree *merge.Tree, a, b int32) (cosine float32, known bool) {
	dot := func(a, b int32) (sum float32) {
		for _, p := range t.of(tree, a) {
			for _, q := range t.of(tree, b) {
				if p.segment == q.segment {
					sum += p.area * q.area
				}
			}
		}
		return sum
	}
	norms := kernel.Sqrt(dot(a, a)) * kernel.Sqrt(dot(b, b))
	return dot(a, b) / norms, norms > 0
}

// wholeness is the node's best intersection over union with a true segment.
func (t *truth) wholeness(tree *merge.Tree, node int32) (best float32) {
	for _, p := range t.of(tree, node) {
		best = max(best, p.area/(t.areas[p.segment]+float32(tree.Nodes[node].Area)-p.area))
	}
	return best
}

// agreement returns the covering of the truth by nodes, and the Rand index (Arbelaez et al., 2011).
func (t *truth) agreement(tree *merge.Tree, nodes []int32) (covering, rand float32) {
	var best [256]float32
	rand = 1
	for _, node := range nodes {
		area := float32(tree.Nodes[node].Area)
		rand -= area * area / (t.total * t.total)
		for _, p := range t.of(tree, node) {
			best[p.segment] = max(best[p.segment], p.area/(t.areas[p.segment]+area-p.area))
			rand += 2 * p.area * p.area / (t.total * t.total)
		}
	}
	for segment, area := range t.areas {
		covering += best[segment] * area / t.total
		rand -= area * area / (t.total * t.total)
	}
	return covering, rand
}
