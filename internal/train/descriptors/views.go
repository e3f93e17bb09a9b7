package main

import (
	"image"
	"math/rand/v2"

	"github.com/blobworld/blobworld/internal/train/sample"
	"github.com/blobworld/blobworld/segmenter/describe"
	"github.com/blobworld/blobworld/segmenter/regions"
)

// leastOverlap is the IoU above which regions of two views are one thing.
const leastOverlap = 0.4

// seen is one view of a photo, segmented and counted.
type seen struct {
	view       sample.View
	w, h       int
	division   *regions.Division
	histograms describe.Histograms
}

func look(img *image.NRGBA, view sample.View) *seen {
	pixels := regions.Measure(view.Render(img))
	division := regions.Embedded().Divide(pixels)
	return &seen{view, pixels.Photo.W, pixels.Photo.H, division, describe.Count(pixels, division.Layout, division.Cells, describe.Embedded().Filters)}
}

// collect takes two views of each photo and pairs their regions, and the wholes.
func collect(paths []string) (things, scenes *pairs, err error) {
	things, scenes = new(pairs), new(pairs)
	random := rand.New(rand.NewPCG(2, 2))
	for _, path := range paths {
		img, err := sample.Load(path)
		if err != nil {
			return nil, nil, err
		}
		a, b := look(img, sample.Random(random, 0.85, 1)), look(img, sample.Random(random, 0.6, 1))
		for i, row := range overlaps(a, b) {
			best := 0
			for j, overlap := range row {
				if overlap > row[best] {
					best = j
				}
			}
			if row[best] > leastOverlap {
				things.add(a.histograms, a.division.Shapes[i].Cells, b.histograms, b.division.Shapes[best].Cells)
			}
		}
		scenes.add(a.histograms, a.histograms.EveryCell(), b.histograms, b.histograms.EveryCell())
	}
	return things, scenes, nil
}

// overlaps gives the IoU of each region of a with each of b, within what both views show.
func overlaps(a, b *seen) [][]float64 {
	joint := make([][256]float64, a.division.Cells+1)
	for i, cell := range b.division.Layout {
		x, y := a.view.Place(b.view.Source((float64(i%b.w)+0.5)/float64(b.w), (float64(i/b.w)+0.5)/float64(b.h)))
		if x >= 0 && x < 1 && y >= 0 && y < 1 {
			joint[a.division.Layout[int(y*float64(a.h))*a.w+int(x*float64(a.w))]][cell]++
		}
	}
	byCell := func(cells []byte) (counts [256]float64) {
		for _, cell := range cells {
			for other, count := range joint[cell][:b.division.Cells+1] {
				counts[other] += count
			}
		}
		return counts
	}
	sum := func(counts *[256]float64, cells []byte) (total float64) {
		for _, cell := range cells {
			total += counts[cell]
		}
		return total
	}
	common, table := byCell(a.histograms.EveryCell()), make([][]float64, len(a.division.Shapes))
	for i, shape := range a.division.Shapes {
		within := byCell(shape.Cells)
		area := sum(&within, b.histograms.EveryCell())
		for _, other := range b.division.Shapes {
			both := sum(&within, other.Cells)
			table[i] = append(table[i], both/(area+sum(&common, other.Cells)-both+1))
		}
	}
	return table
}
