package main

import (
	"image"
	"math/rand/v2"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/network"
	"github.com/blobworld/blobworld/internal/train/sample"
	"github.com/blobworld/blobworld/segmenter/describe"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/regions"
	"github.com/blobworld/blobworld/segmenter/scenery"
)

// unknown labels a pixel that nobody classed. Other labels are concepts.
const unknown = 255

// labelled is a photo with a concept for its pixels.
type labelled struct {
	Collection *collection
	// Fold keeps a photo, its views and all that is generated from it on one side of a split.
	Fold int
	// Allowed, if set, takes the place of labels: it is 1 for the concepts that a pixel may have.
	Allowed *scenery.Chances
	pixels  *image.NRGBA
	labels  *image.Gray
}

// seen is one view of a labelled photo, as the model reads it.
type seen struct {
	Collection *collection
	Fold       int
	Allowed    *scenery.Chances
	// Plain marks the photo as it is, on which the model is scored.
	Plain           bool
	Features, Areas []float32
	// Odds has each cell's prior odds under Allowed, or nil.
	Odds []*scenery.Chances
	// Truth counts each cell's labelled pixels by concept.
	Truth []scenery.Chances
	// Blobs lists the cells of each.
	Blobs [][]byte
}

// views sees the photo as it is, and then framed and lit in other ways, every second time by more.
func (l *labelled) views(random *rand.Rand, basis *network.Layer) []seen {
	all := []seen{l.see(sample.Plain(), basis)}
	all[0].Plain = true
	for i := range l.Collection.Views - 1 {
		view := sample.Random(random, 0.6, 1.5)
		if i%2 == 1 {
			view = sample.Random(random, 0.45, 3)
		}
		all = append(all, l.see(view, basis))
	}
	if l.Allowed != nil && *l.Allowed == (scenery.Chances{blob.NoConcept: 1}) {
		other := *l
		other.pixels = scramble(random, l.pixels)
		all = append(all, other.see(sample.Random(random, 0.7, 2), basis))
	}
	return all
}

// scramble makes another close-up of one: on its side, with red, green and blue in any order.
func scramble(random *rand.Rand, img *image.NRGBA) *image.NRGBA {
	size, order := img.Rect.Size(), random.Perm(3)
	turned := image.NewNRGBA(image.Rect(0, 0, size.Y, size.X))
	for y := range size.Y {
		for x := range size.X {
			from := img.Pix[img.PixOffset(x, y):]
			copy(turned.Pix[turned.PixOffset(y, x):], []uint8{from[order[0]], from[order[1]], from[order[2]], from[3]})
		}
	}
	return turned
}

func (l *labelled) see(view sample.View, basis *network.Layer) seen {
	s := analyse(view.Render(l.pixels))
	v := seen{Collection: l.Collection, Fold: l.Fold, Allowed: l.Allowed, Truth: make([]scenery.Chances, s.Division.Cells)}
	v.Features, v.Areas = scenery.Features(s, basis)
	// Labels are counted at their own size, so that thin things count as they would for a person.
	p, size := s.Pixels.Photo, l.labels.Rect.Size()
	w, h := max(int(view.Width*float64(size.X)), 1), max(int(view.Height*float64(size.Y)), 1)
	each := float32(p.W*p.H) / float32(w*h)
	for i, label := range view.Labels(l.labels, w, h) {
		if cell := s.Division.Layout[(2*(i/w)+1)*p.H/(2*h)*p.W+(2*(i%w)+1)*p.W/(2*w)]; label != unknown && cell > 0 {
			v.Truth[cell-1][label] += each
		}
	}
	if v.Odds = make([]*scenery.Chances, len(v.Areas)); l.Allowed != nil {
		for cell, at := range spots(s, view, v.Areas) {
			v.Odds[cell] = at.narrow(l.Allowed)
		}
	}
	for _, shape := range s.Division.Shapes {
		if shape.Kind == blob.KindBlob {
			v.Blobs = append(v.Blobs, slices.Clone(shape.Cells))
		}
	}
	return v
}

func analyse(p *photo.Photo) *scenery.Scene {
	pixels := regions.Measure(p)
	division := regions.Embedded().Divide(pixels)
	return scenery.Observe(pixels, division, describe.Count(pixels, division.Layout, division.Cells))
}
