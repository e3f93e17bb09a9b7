package main

import (
	"math/rand/v2"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/internal/network"
	"github.com/blobworld/blobworld/internal/train/learn"
	"github.com/blobworld/blobworld/internal/train/sample"
	"github.com/blobworld/blobworld/segmenter/describe"
	"github.com/blobworld/blobworld/segmenter/scenery"
)

// learnBasis finds the principal components of cells' histograms. It reads no labels.
func learnBasis(random *rand.Rand, photos []labelled) *network.Layer {
	const views, cellsPerView = 500, 16
	data := learn.Matrix{Columns: describe.Bins}
	var shares [describe.Bins]float32
	for range views {
		s := analyse(sample.Random(random, 0.7, 1).Render(photos[random.IntN(len(photos))].pixels))
		var areas [256]int64
		for _, cell := range s.Division.Layout {
			areas[cell]++
		}
		for range cellsPerView { // larger cells are drawn more often
			cell := s.Division.Layout[random.IntN(len(s.Division.Layout))]
			scenery.Shares(&shares, s, cell, areas[cell])
			data.Values = append(data.Values, shares[:]...)
		}
	}
	mean := data.Centre()
	_, axes := data.PrincipalAxes()
	basis := &network.Layer{Bias: make([]float32, scenery.LookSize)}
	for bin := range describe.Bins {
		basis.Weights = append(basis.Weights, axes.Row(bin)[:scenery.LookSize]...)
	}
	kernel.Affine(mean, mean, -1, 0)
	kernel.Combine(basis.Bias, basis.Weights, scenery.LookSize, mean)
	return basis
}
