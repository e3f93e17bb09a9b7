package marks

import (
	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/color"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/sketch"
)

// Draw shows each dot and line in its colour, over a faint copy of the photo.
func Draw(p *photo.Photo, dots blob.Dots, lines blob.Lines) *sketch.Canvas {
	canvas := sketch.New(p.W, p.H, p.Opaque, func(pixel int) sketch.RGB {
		faint := 150 + p.RGB[pixel][1]/4
		return sketch.RGB{faint, faint, faint}
	})
	var shapes [color.Channels]struct{ dots, lines blob.Outline }
	for dot := range dots.All() {
		shapes[dot.Color].dots = append(shapes[dot.Color].dots, dot.Ring(p.W, p.H))
	}
	for line := range lines.All() {
		shapes[line.Color].lines = append(shapes[line.Color].lines, line.Ring(p.W, p.H))
	}
	for channel, of := range shapes {
		canvas.Fill(of.lines, color.Channel(channel).Example())
		canvas.Fill(of.dots, color.Channel(channel).Example())
	}
	return canvas
}
