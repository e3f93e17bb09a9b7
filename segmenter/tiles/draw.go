package tiles

import (
	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/sketch"
)

// Draw marks the patches that were tried in blue and the grouped units in red,
// and outlines each pattern in yellow and its element in green.
func (r *Result) Draw(p *photo.Photo) *sketch.Canvas {
	canvas := sketch.New(p.W, p.H, p.Opaque, func(pixel int) sketch.RGB { return p.RGB[pixel] })
	crosses := func(points []blob.Point) (strokes blob.Outline) {
		dx, dy := 1.5/float32(p.W), 1.5/float32(p.H)
		for _, at := range points {
			strokes = append(strokes,
				[]blob.Point{{at[0] - dx, at[1]}, {at[0] + dx, at[1]}}, []blob.Point{{at[0], at[1] - dy}, {at[0], at[1] + dy}})
		}
		return strokes
	}
	canvas.Outline(crosses(r.Patches), sketch.RGB{60, 160, 255})
	canvas.Outline(crosses(r.Units), sketch.RGB{255, 40, 40})
	for i, pattern := range r.Patterns {
		canvas.Outline(r.Borders[i].Outline(), sketch.RGB{255, 230, 40})
		canvas.Outline(blob.Outline{pattern.Element[:]}, sketch.RGB{40, 255, 60})
	}
	return canvas
}
