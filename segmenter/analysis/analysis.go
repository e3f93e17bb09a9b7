// Package analysis runs every step of the two papers on one photo.
package analysis

import (
	"image"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/color"
	"github.com/blobworld/blobworld/segmenter/describe"
	"github.com/blobworld/blobworld/segmenter/mixture"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/regions"
	"github.com/blobworld/blobworld/segmenter/texture"
)

// work holds what each step made, for the later steps and for the pictures of the stages.
type work struct {
	photo    *photo.Photo
	colors   *color.Field
	textures *texture.Field
	support  *mixture.Support
	grouped

	pixels     *regions.Pixels
	division   *regions.Division
	histograms describe.Histograms

	document *blob.Document
}

// Analyze returns the document of an upright sRGB photo of any size. The same
// pixels give the same document on one architecture.
func Analyze(img *image.NRGBA) *blob.Document { return run(img).document }

// Segment stops after the first paper: the regions and their descriptors, without grouping.
func Segment(img *image.NRGBA) *blob.Document {
	return segment(img, regions.Embedded().Divide).document
}

// Paper is Segment with the blobs of the 1997 paper, which are not merged.
func Paper(img *image.NRGBA) *blob.Document { return segment(img, regions.Components).document }

func segment(img *image.NRGBA, divide func(*regions.Pixels) *regions.Division) *work {
	w := &work{photo: photo.New(img), document: &blob.Document{Description: blob.Description{
		Format: blob.FormatVersion, Analysis: blob.AnalysisVersion, Width: img.Rect.Dx(), Height: img.Rect.Dy(),
	}}}
	w.findRegions(divide)
	return w
}

func run(img *image.NRGBA) *work {
	w := segment(img, regions.Embedded().Divide)
	w.namePalette()
	w.group()
	return w
}
