package analysis

import (
	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/horizon"
	"github.com/blobworld/blobworld/segmenter/marks"
	"github.com/blobworld/blobworld/segmenter/scenery"
	"github.com/blobworld/blobworld/segmenter/strategies"
	"github.com/blobworld/blobworld/segmenter/tiles"
	"github.com/blobworld/blobworld/segmenter/windows"
)

// grouped holds what the second paper's steps made, beyond what the document keeps.
type grouped struct {
	windows *windows.Result
	tiles   *tiles.Result
	scene   *scenery.Scene
}

// group runs the second paper's three cases, on a document that has its regions and palette.
func (w *work) group() {
	d, luma := w.document, w.photo.Luma()
	w.windows, w.tiles = windows.Find(w.photo, luma, w.colors), tiles.Find(w.photo, luma, w.colors)
	d.Textures, d.Traces.Textures = w.windows.Regions, w.windows.Borders
	d.Patterns, d.Traces.Patterns = w.tiles.Patterns, w.tiles.Borders
	d.Traces.Dots, d.Traces.Lines = marks.Find(w.photo, w.colors)
	w.scene = scenery.Observe(w.pixels, w.division, w.histograms)
	d.Horizon = w.scene.Horizon
	w.nameScenery()
	w.findFigure()
	*d.Signature.Survey() = blob.NewSurvey(&d.Description, &d.Traces, w.tiles.Traits)
	d.Glance = w.glance()
}

func (w *work) groupingStages() []Stage {
	d := w.document
	return []Stage{
		{"windows", "Smooth, textured, boundary", w.windows.DrawClasses(w.photo)},
		{"textures", "Textured regions", w.windows.DrawRegions(w.photo)},
		{"patterns", "Repeated tiles", w.tiles.Draw(w.photo)},
		{"marks", "Dots and lines", marks.Draw(w.photo, d.Traces.Dots, d.Traces.Lines)},
		{"horizon", "Horizon", horizon.Draw(w.photo, d.Horizon)},
		{"solid", "Solid groups", w.scene.Groups.Draw(w.photo, strategies.Solid)},
		{"oriented", "Oriented groups", w.scene.Groups.Draw(w.photo, strategies.Oriented)},
		{"diffuse", "Diffuse groups", w.scene.Groups.Draw(w.photo, strategies.Diffuse)},
		{"concepts", "Scenery", w.drawConcepts()},
		{"skin", "Skin", w.drawSkin()},
		{"segments", "Skin-coloured segments", w.drawSegments()},
		{"figure", "Limbs and girdles", w.drawFigure()},
	}
}

// glance must never change: users' examples are checked against it.
func (w *work) glance() blob.Glance {
	const side = blob.GlanceSide
	p, glance := w.photo, make(blob.Glance, 0, 3*side*side)
	span := func(index, size int) (from, to int) {
		from = index * size / side
		return from, max((index+1)*size/side, from+1)
	}
	for square := range side * side {
		left, right := span(square%side, p.W)
		top, bottom := span(square/side, p.H)
		var r, g, b int
		for y := top; y < bottom; y++ {
			for _, rgb := range p.RGB[y*p.W:][left:right] {
				r, g, b = r+int(rgb[0]), g+int(rgb[1]), b+int(rgb[2])
			}
		}
		count := (right - left) * (bottom - top)
		glance = append(glance, byte(r/count), byte(g/count), byte(b/count))
	}
	return glance
}
