// Package analysis runs every step of the two papers on one photo.
package analysis

import (
	"image"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/color"
	"github.com/blobworld/blobworld/segmenter/components"
	"github.com/blobworld/blobworld/segmenter/mixture"
	"github.com/blobworld/blobworld/segmenter/moments"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/texture"
)

// work holds what each step made, for the later steps and for the pictures of the stages.
type work struct {
	photo    *photo.Photo
	colors   *color.Field
	textures *texture.Field
	support  *mixture.Support
	grouped

	document *blob.Document
}

// Analyze returns the document of an upright sRGB photo of any size. The same
// pixels give the same document.
func Analyze(img *image.NRGBA) *blob.Document { return run(img).document }

func run(img *image.NRGBA) *work {
	w := &work{photo: photo.New(img), document: &blob.Document{Description: blob.Description{
		Format: blob.FormatVersion, Analysis: blob.AnalysisVersion, Width: img.Rect.Dx(), Height: img.Rect.Dy(),
	}}}
	w.colors = color.Measure(w.photo)
	w.textures = texture.Measure(w.colors.Cone[2])
	w.support = mixture.Group(w.colors, w.photo.Opaque)
	w.findRegions()
	w.namePalette()
	w.group()
	return w
}

func (w *work) findRegions() {
	labels, count := components.Label(w.support.Map, w.photo.W, mixture.NoSupport)
	sums, order := moments.OfLabels(labels, w.photo.W, count), components.NewSets(count)
	slices.SortStableFunc(order, func(a, b int32) int { return int(sums[b].N - sums[a].N) })
	cellOf := make([]uint8, count)
	var shapes []shape
	for rank, component := range order[:min(count, 10)] {
		cellOf[component] = uint8(rank + 1)
		shapes = append(shapes, shape{kind: blob.KindBlob, cells: []byte{byte(rank + 1)}})
	}
	layout := make([]uint8, len(labels))
	for i, label := range labels {
		if label != components.None {
			layout[i] = cellOf[label]
		}
	}
	w.describe(layout, shapes)
}
