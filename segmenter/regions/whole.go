package regions

import (
	"math"
	"slices"

	"github.com/blobworld/blobworld/internal/network"
	"github.com/blobworld/blobworld/segmenter/merge"
)

const (
	// Parts and groups cover between these shares of the photo.
	leastShare, mostShare = 0.008, 0.9
	// noveltyPower sets how strongly overlap with a chosen region counts against a node.
	noveltyPower = 0.75
)

// pickWhole returns up to count further nodes: those likeliest to be one whole
// thing, and least like the blobs and each other.
func (m Models) pickWhole(tree *merge.Tree, spans []span, blobs []int32, count int) (picked []int32) {
	type candidate struct {
		node               int32
		wholeness, overlap float64
	}
	var candidates []candidate
	var features []float32
	runner, total := m.Wholeness.Runner(), float64(tree.Nodes[tree.Root()].Area)
	for i, node := range tree.Nodes {
		if share := float64(node.Area) / total; spans[i].first > 0 && share >= leastShare && share <= mostShare {
			features = tree.WholenessFeatures(features[:0], int32(i))
			candidates = append(candidates, candidate{node: int32(i), wholeness: float64(network.Sigmoid(runner.Run(features)[0]))})
		}
	}
	take := func(node int32) {
		candidates = slices.DeleteFunc(candidates, func(c candidate) bool { return c.node == node })
		for i := range candidates {
			// Nodes of a tree that overlap are nested, so their IoU is the ratio of their areas.
			if c := &candidates[i]; spans[c.node].overlaps(spans[node]) {
				a, b := float64(tree.Nodes[c.node].Area), float64(tree.Nodes[node].Area)
				c.overlap = max(c.overlap, min(a, b)/max(a, b))
			}
		}
	}
	for _, node := range blobs {
		take(node)
	}
	for len(picked) < count && len(candidates) > 0 {
		best, bestWorth := int32(0), -1.0
		for _, c := range candidates {
			if worth := c.wholeness * math.Pow(1-c.overlap, noveltyPower); worth > bestWorth {
				best, bestWorth = c.node, worth
			}
		}
		picked = append(picked, best)
		take(best)
	}
	return picked
}
