package analysis

import (
	"math"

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
		rings = append(rings, w.capsule(segment))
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
		canvas.Outline(blob.Outline{w.capsule(segment)}, paints[segment.Part])
	}
	return canvas
}

// capsule is a segment's outline, with a half circle at each end.
func (w *work) capsule(s blob.Segment) (ring []blob.Point) {
	const steps = 6
	aspect := float32(w.photo.W) / float32(w.photo.H)
	direction := math.Atan2(float64(s.To[1]-s.From[1]), float64((s.To[0]-s.From[0])*aspect))
	for half, end := range []blob.Point{s.To, s.From} {
		for step := range steps + 1 {
			sin, cos := math.Sincos(direction + math.Pi*(float64(half)+float64(step)/steps-0.5))
			ring = append(ring, blob.Point{end[0] + s.Width/2*float32(cos), end[1] + s.Width/2*aspect*float32(sin)})
		}
	}
	return ring
}
