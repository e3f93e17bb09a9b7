package horizon

import (
	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/sketch"
)

// Draw shows a horizon, if there is one, from red when doubtful to green when certain.
func Draw(p *photo.Photo, found *blob.Horizon) *sketch.Canvas {
	canvas := sketch.New(p.W, p.H, p.Opaque, func(pixel int) sketch.RGB { return p.RGB[pixel] })
	if found != nil {
		canvas.Outline(blob.Outline{found.Line[:]}, sketch.RGB{uint8(255 * min(2-2*found.Confidence, 1)), uint8(255 * min(2*found.Confidence, 1)), 0})
	}
	return canvas
}
