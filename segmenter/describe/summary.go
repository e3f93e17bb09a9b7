package describe

import (
	_ "embed"
	"sync"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/internal/network"
	"github.com/blobworld/blobworld/segmenter/regions"
)

// Models are the projections that internal/train/descriptors learns. Of each
// two, the first reads the ColorBins roots and the second the others.
type Models struct {
	Region, Scene [2]network.Layer
}

//go:embed models/summaries.bin
var embedded []byte

// Embedded returns the models that are built in.
var Embedded = sync.OnceValue(func() *Models {
	layers := network.MustDecode(embedded)
	return &Models{Region: [2]network.Layer(layers[:2]), Scene: [2]network.Layer(layers[2:])}
})

// Encode writes the models as they are embedded.
func (m *Models) Encode() []byte { return network.Network(append(m.Region[:], m.Scene[:]...)).Encode() }

// sceneColorShare of the squared length of a scene is colour, and the rest texture.
const sceneColorShare = 0.35

// Summarize writes the learned parts of the signature of a photo that is width wide.
func (m *Models) Summarize(signature blob.Signature, h Histograms, d *regions.Division, width int) {
	if len(d.Shapes) == 0 {
		return
	}
	var roots [Bins]float32
	var room [blob.SceneSize]float32
	project := func(dst []byte, layer *network.Layer, input []float32, share float32) {
		output := room[:len(dst)]
		layer.Apply(output, input, false)
		network.Normalize(output)
		blob.Quantize(dst, output, float64(blob.MixSteps*kernel.Sqrt(share)))
	}
	for i, shape := range d.Shapes {
		h.Roots(&roots, shape.Cells)
		project(signature.Region(i).Block(blob.ColorMix), &m.Region[0], roots[:ColorBins], 1)
		project(signature.Region(i).Block(blob.TextureMix), &m.Region[1], roots[ColorBins:], 1)
	}
	h.SceneRoots(&roots, d.Layout, width)
	scene, colors := signature.Scene(), len(m.Scene[0].Bias)
	project(scene[:colors], &m.Scene[0], roots[:ColorBins], sceneColorShare)
	project(scene[colors:], &m.Scene[1], roots[ColorBins:], 1-sceneColorShare)
}
