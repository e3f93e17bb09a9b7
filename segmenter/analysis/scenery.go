package analysis

import (
	"math"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/plane"
	"github.com/blobworld/blobworld/segmenter/scenery"
	"github.com/blobworld/blobworld/segmenter/sketch"
)

// nameScenery gives every region its concept, and puts the confident ones ahead of the colours in the tags.
func (w *work) nameScenery() {
	d, votes := w.document, scenery.Embedded().Classify(w.scene)
	for index, cells := range d.Cells {
		region, _ := d.Region(index + 1)
		concept, confidence := votes.Of(cells)
		region.Concept, region.Confidence = concept.String(), float32(math.Round(1000*float64(confidence))/1000)
		d.Signature.Region(index).SetConcept(concept, confidence)
	}
	tags := []string{}
	for _, concept := range votes.Tags(d.Cells[:len(d.Blobs)]) {
		tags = append(tags, concept.String())
	}
	d.Tags = append(tags, d.Tags...)
}

// drawConcepts tints each blob by its concept, the more strongly the surer it is.
func (w *work) drawConcepts() *sketch.Canvas {
	paints := [blob.Concepts]sketch.RGB{
		blob.Sky: {120, 200, 255}, blob.Tree: {0, 110, 40}, blob.Grass: {150, 230, 50}, blob.Water: {20, 60, 230},
		blob.Building: {225, 50, 50}, blob.Road: {170, 80, 200}, blob.Mountain: {240, 150, 30},
	}
	var blobOf [256]*blob.Region
	for index := range w.document.Blobs {
		for _, cell := range w.document.Cells[index] {
			blobOf[cell] = &w.document.Blobs[index]
		}
	}
	canvas := w.canvas(func(i int) (tinted sketch.RGB) {
		b, rgb := blobOf[w.division.Layout[i]], w.photo.RGB[i]
		concept, _ := blob.ParseConcept(b.Concept)
		grey, strength := (float32(rgb[0])+float32(rgb[1])+float32(rgb[2]))/3, 0.8*b.Confidence
		if concept == blob.NoConcept {
			strength = 0
		}
		for c, level := range paints[concept] {
			tinted[c] = uint8(grey + strength*(float32(level)-grey))
		}
		return tinted
	})
	for i := range w.document.Blobs {
		b := &w.document.Blobs[i]
		canvas.Outline(b.Outline, sketch.RGB{255, 255, 255})
		if b.Concept != blob.NoConcept.String() && b.Area >= 0.04 {
			canvas.Label(w.heart(b, func(cell uint8) bool { return blobOf[cell] == b }), b.Concept)
		}
	}
	return canvas
}

// heart is a place well inside a blob. Its centroid may be in a hole, where a cow stands in the grass.
func (w *work) heart(b *blob.Region, holds func(cell uint8) bool) (at blob.Point) {
	inside := plane.New(w.photo.W, w.photo.H)
	for i, cell := range w.division.Layout {
		inside.Pix[i] = float32(kernel.Bit(holds(cell)))
	}
	depth, best := inside.Reduce().Blur(21), float32(-1)
	for i, value := range depth.Pix {
		p := blob.PointAt(float64(i%depth.W)+0.5, float64(i/depth.W)+0.5, depth.W, depth.H)
		if value -= 0.3 * (kernel.Abs(p[0]-b.Centroid[0]) + kernel.Abs(p[1]-b.Centroid[1])); value > best {
			at, best = p, value
		}
	}
	return at
}
