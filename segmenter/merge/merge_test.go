package merge_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/segmenter/components"
	"github.com/blobworld/blobworld/segmenter/merge"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/regions"
)

// speckled is noise in which a share of the pixels, never the first, is transparent.
func speckled(random *rand.Rand, transparent float64) *regions.Pixels {
	img := image.NewNRGBA(image.Rect(0, 0, 1+random.IntN(48), 1+random.IntN(48)))
	for i := 0; i < len(img.Pix); i += 4 {
		if i == 0 || random.Float64() >= transparent {
			copy(img.Pix[i:], []uint8{uint8(random.Uint32()), uint8(random.Uint32()), uint8(random.Uint32()), 255})
		}
	}
	return regions.Measure(photo.New(img))
}

func TestAnyJudgeGrowsAWellFormedTree(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 30 {
		p := speckled(random, float64(trial%4)/5)
		tree := merge.Grow(&p.Pixels, p.Cells, func(tree *merge.Tree, a, b int32, features []float32) float32 {
			if tree.Nodes[a].Parent >= 0 || tree.Nodes[b].Parent >= 0 || a == b {
				t.Fatalf("trial %d: asked about %d and %d, which are not two living regions", trial, a, b)
			}
			if at := slices.IndexFunc(features, func(f float32) bool { return !(math.Abs(float64(f)) < 1e4) }); at >= 0 {
				t.Fatalf("trial %d: feature %d is %v", trial, at, features[at])
			}
			return float32(8 * random.NormFloat64())
		})
		require.Len(t, tree.Nodes, 2*p.Cells.Count-1)
		require.EqualValues(t, -1, tree.Nodes[tree.Root()].Parent)
		for i, node := range tree.Nodes[tree.Cells:] {
			index, large, small := int32(tree.Cells+i), tree.Nodes[node.Children[0]], tree.Nodes[node.Children[1]]
			if large.Parent != index || small.Parent != index || slices.Max(node.Children[:]) >= index ||
				large.Area < small.Area || large.Area+small.Area != node.Area {
				t.Fatalf("trial %d: node %d does not fit its children %v", trial, index, node.Children)
			}
		}

		count := 1 + random.IntN(tree.Cells)
		nodes := tree.Before(tree.Leaving(count))
		require.Len(t, nodes, count)
		labels, areas := slices.Clone(p.Cells.Labels), make([]int, count)
		components.Relabel(labels, tree.Labels(nodes))
		for _, label := range labels {
			if label != components.None {
				areas[label]++
			}
		}
		for i, node := range nodes {
			require.Equal(t, tree.Nodes[node].Area, areas[i], "trial %d", trial)
		}
		if _, pieces := components.Label(labels, p.Cells.W, components.None); trial%4 == 0 {
			require.Equal(t, count, pieces, "trial %d: only neighbours may join", trial)
		}
	}
}
