package analysis

import (
	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/figure"
	"github.com/blobworld/blobworld/segmenter/sketch"
)

func (w *work) findFigure() { w.document.Figure, w.document.Skin = figure.Find(w.photo) }

func (w *work) drawSkin() *sketch.Canvas {
	mask, _ := w.document.Skin.Image() // just made, so it is whole
	return w.canvas(func(i int) sketch.RGB {
		if mask.Pix[i] != 0 {
			return w.photo.RGB[i]
		}
		return sketch.Hatch(i%w.photo.W, i/w.photo.W)
	})
}

func (w *work) drawSegments() *sketch.Canvas {
	canvas := w.drawPhoto()
	var rings blob.Outline
	for _, segment := range figure.Segments(w.photo) {
		rings = append(rings, segment.Ring(w.photo.W, w.photo.H))
	}
	canvas.Outline(rings, sketch.RGB{0, 220, 255})
	return canvas
}

func (w *work) drawFigure() *sketch.Canvas {
	paints := map[blob.BodyPart]sketch.RGB{
		blob.PartTrunk: {255, 40, 40}, blob.PartHead: {255, 220, 0}, blob.PartArm: {0, 220, 255}, blob.PartLeg: {60, 230, 60},
	}
	canvas := w.drawPhoto()
	for _, segment := range w.document.Figure.Segments {
		canvas.Outline(blob.Outline{segment.Ring(w.photo.W, w.photo.H)}, paints[segment.Part])
	}
	return canvas
}
