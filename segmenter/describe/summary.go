package describe

import (
	_ "embed"
	"sync"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/internal/network"
)

// Models are what description has learned. internal/train/filters makes the
// filters, and internal/train/descriptors the rest.
type Models struct {
	Filters *network.Layer
	// Color reads a region's first ColorBins roots, Texture the others, and Scene all of a photo's.
	Color, Texture, Scene network.Network
}

var (
	//go:embed models/filters.bin
	filtersModel []byte
	//go:embed models/color.bin
	colorModel []byte
	//go:embed models/texture.bin
	textureModel []byte
	//go:embed models/scene.bin
	sceneModel []byte
)

// Embedded returns the models that are built in.
var Embedded = sync.OnceValue(func() Models {
	return Models{
		Filters: &network.MustDecode(filtersModel)[0],
		Color:   network.MustDecode(colorModel), Texture: network.MustDecode(textureModel), Scene: network.MustDecode(sceneModel),
	}
})

// Roots gives the histograms of some cells together, as the square roots of
// shares, between which Euclidean distance is Hellinger's.
func (h Histograms) Roots(roots *[Bins]float32, cells []byte) {
	first, last := cells[0], cells[len(cells)-1]
	var member [256]float32
	for _, cell := range cells {
		member[cell] = 1
	}
	kernel.Combine(roots[:], h[int(first)*Bins:], Bins, member[first:int(last)+1])
	var area float32
	for _, count := range roots[lightAt:][:lightBins] {
		area += count
	}
	kernel.Roots(roots[:], roots[:], 1/area)
}

// EveryCell lists the cells that are not transparent.
func (h Histograms) EveryCell() []byte {
	cells := make([]byte, len(h)/Bins-1)
	for i := range cells {
		cells[i] = byte(i + 1)
	}
	return cells
}

// Summarize writes the learned parts of a signature, given the cells of each region.
func (m Models) Summarize(signature blob.Signature, h Histograms, regions [][]byte) {
	if len(regions) == 0 {
		return
	}
	var roots [Bins]float32
	unit := func(runner *network.Runner, input []float32) []float32 {
		output := runner.Run(input)
		network.Normalize(output)
		return output
	}
	color, texture := m.Color.Runner(), m.Texture.Runner()
	for i, cells := range regions {
		h.Roots(&roots, cells)
		signature.Region(i).Set(blob.ColorMix, unit(color, roots[:ColorBins])...)
		signature.Region(i).Set(blob.TextureMix, unit(texture, roots[ColorBins:])...)
	}
	h.Roots(&roots, h.EveryCell())
	blob.Quantize(signature.Scene()[:], unit(m.Scene.Runner(), roots[:]), blob.MixSteps)
}
