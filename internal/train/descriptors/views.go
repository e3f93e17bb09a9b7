package main

import (
	"image"
	"math"
	"math/rand/v2"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/train/sample"
	"github.com/blobworld/blobworld/segmenter/describe"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/regions"
)

// Regions of two views are one thing if this much of the smaller lies in the
// larger, and their IoU is above leastOverlap. So a large part counts as its whole.
const leastNesting, leastOverlap = 0.7, 0.25

// seen is one view of a photo, segmented and counted.
type seen struct {
	view       sample.View
	photo      *photo.Photo
	division   *regions.Division
	histograms describe.Histograms
}

func look(view sample.View, p *photo.Photo) *seen {
	pixels := regions.Measure(p)
	division := regions.Embedded().Divide(pixels)
	return &seen{view, p, division, describe.Count(pixels, division.Layout, division.Cells)}
}

func (s *seen) scene() *roots {
	r := new(roots)
	s.histograms.SceneRoots(r, s.division.Layout, s.photo.W)
	return r
}

func (s *seen) regions() (all []*roots) {
	for _, shape := range s.division.Shapes {
		all = append(all, new(roots))
		s.histograms.Roots(all[len(all)-1], shape.Cells)
	}
	return all
}

// collect pairs each photo with a second view of it, and its regions with those
// of that view after about half of the blobs have given way to another photo.
func collect(random *rand.Rand, paths []string) (things, scenes pairs, err error) {
	var backdrop *photo.Photo
	for _, index := range random.Perm(len(paths)) {
		img, err := sample.Load(paths[index])
		if err != nil {
			return nil, nil, err
		}
		wide, near := sample.Random(random, 0.85, 1), closer(random, img)
		first, second := look(wide, wide.Render(img)), near.Render(img)
		scenes = append(scenes, pair{first.scene(), look(near, second).scene()})
		if backdrop != nil {
			origins := transplant(random, first, near, second, backdrop)
			things = append(things, match(first, look(near, second), origins)...)
		}
		backdrop = first.photo
	}
	return things, scenes, nil
}

// closer returns a view at another scale. A photo with no pixels to spare is shrunk instead.
func closer(random *rand.Rand, img *image.NRGBA) sample.View {
	view := sample.Random(random, 0.6, 1)
	if max(img.Rect.Dx(), img.Rect.Dy()) <= photo.Side {
		view.Side = int(photo.Side * max(view.Width, view.Height) * math.Exp(-0.45*random.Float64()))
	}
	return view
}

// transplant keeps some of first's blobs in second, which was taken as view, and
// paints the rest with the backdrop. It returns each pixel's cell in first, or 0.
func transplant(random *rand.Rand, first *seen, view sample.View, second, backdrop *photo.Photo) (origins []uint8) {
	var kept [256]uint8
	for _, shape := range first.division.Shapes {
		if shape.Kind == blob.KindBlob && random.IntN(2) == 0 {
			for _, cell := range shape.Cells {
				kept[cell] = cell
			}
		}
	}
	origins = make([]uint8, len(second.RGB))
	for i := range origins {
		column, row := i%second.W, i/second.W
		x, y := first.view.Place(view.Source((float64(column)+0.5)/float64(second.W), (float64(row)+0.5)/float64(second.H)))
		if x >= 0 && x < 1 && y >= 0 && y < 1 {
			origins[i] = kept[first.division.Layout[int(y*float64(first.photo.H))*first.photo.W+int(x*float64(first.photo.W))]]
		}
		if origins[i] == 0 {
			second.RGB[i] = backdrop.RGB[row%backdrop.H*backdrop.W+column%backdrop.W]
		}
	}
	return origins
}

// match pairs the regions of a and b that are one thing, judged on the pixels of b.
func match(a, b *seen, origins []uint8) (found pairs) {
	joint := make([][256]float64, a.division.Cells+1)
	for i, cell := range b.division.Layout {
		joint[origins[i]][cell]++
	}
	shared := func(aCells, bCells []byte) (pixels float64) {
		for _, aCell := range aCells {
			for _, bCell := range bCells {
				pixels += joint[aCell][bCell]
			}
		}
		return pixels
	}
	aRoots, bRoots := a.regions(), b.regions()
	for j, inB := range b.division.Shapes {
		bArea := shared(append(a.histograms.EveryCell(), 0), inB.Cells)
		for i, inA := range a.division.Shapes {
			if both := shared(inA.Cells, inB.Cells); both > leastOverlap*bArea {
				aArea := shared(inA.Cells, b.histograms.EveryCell())
				if both > leastNesting*min(aArea, bArea) && both > leastOverlap*(aArea+bArea-both) {
					found = append(found, pair{aRoots[i], bRoots[j]})
				}
			}
		}
	}
	return found
}
