package analysis

import (
	"github.com/blobworld/blobworld/segmenter/describe"
	"github.com/blobworld/blobworld/segmenter/regions"
)

// findRegions runs the first paper's steps, from pixels to the regions and their descriptors.
func (w *work) findRegions(divide func(*regions.Pixels) *regions.Division) {
	w.pixels = regions.Measure(w.photo)
	w.colors, w.textures, w.support = w.pixels.Colors, w.pixels.Texture, w.pixels.Groups
	w.division = divide(w.pixels)
	w.describe()

	w.histograms = describe.Count(w.pixels, w.division.Layout, w.division.Cells)
	describe.Embedded().Summarize(w.document.Signature, w.histograms, w.division, w.photo.W)
}
