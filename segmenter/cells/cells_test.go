package cells

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/segmenter/components"
	"github.com/blobworld/blobworld/segmenter/mixture"
	"github.com/blobworld/blobworld/segmenter/plane"
)

func noise(random *rand.Rand, w, h int) (colors [3]plane.Plane) {
	for c := range colors {
		colors[c] = plane.New(w, h)
		for i := range colors[c].Pix {
			colors[c].Pix[i] = 0.05 * random.Float32()
		}
	}
	return colors
}

func TestCellsAreConnectedAndCoverWhatIsOpaque(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 40 {
		w, h := 1+random.IntN(80), 1+random.IntN(80)
		support := make([]uint8, w*h)
		for i := range support {
			if support[i] = uint8(random.IntN(1 + trial%3)); random.IntN(10) < trial%8 {
				support[i] = mixture.NoSupport
			}
		}
		p, used := Cut(noise(random, w, h), support), map[int32]bool{}
		for i, label := range p.Labels {
			if (label == components.None) != (support[i] == mixture.NoSupport) || int(label) >= p.Count {
				t.Fatalf("trial %d: pixel %d of support map %d is in cell %d of %d", trial, i, support[i], label, p.Count)
			}
			used[label] = true
		}
		delete(used, components.None)
		_, pieces := components.Label(p.Labels, w, components.None)
		require.Equal(t, []int{p.Count, p.Count}, []int{len(used), pieces}, "trial %d", trial)
	}
}

func TestNoCellCrossesAStrongEdge(t *testing.T) {
	const side = 192
	colors, support := noise(rand.New(rand.NewPCG(2, 2)), side, side), make([]uint8, side*side)
	for i := range support {
		if x, y := i%side-90, i/side-100; x*x+y*y < 50*50 {
			colors[0].Pix[i] += 0.5
			support[i] = 1
		}
	}
	p, sides := Cut(colors, support), map[int32]uint8{}
	require.InDelta(t, target, p.Count, target/4)
	for i, label := range p.Labels {
		if sides[label] |= 1 << support[i]; sides[label] == 0b11 {
			t.Fatalf("cell %d lies on both sides, at pixel %d", label, i)
		}
	}
}
