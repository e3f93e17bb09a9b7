package analysis

import (
	"math"

	"github.com/blobworld/blobworld/blob"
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
	for _, b := range w.document.Blobs {
		canvas.Outline(b.Outline, sketch.RGB{255, 255, 255})
		if b.Concept != blob.NoConcept.String() && b.Area >= 0.04 {
			canvas.Label(b.Centroid, b.Concept)
		}
	}
	return canvas
}
