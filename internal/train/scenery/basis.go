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

// learnBasis finds the principal components of cells' histograms by subspace
// iteration. It reads no labels.
func learnBasis(random *rand.Rand, photos []labelled) *network.Layer {
	const views, cellsPerView, rounds = 500, 16, 6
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
	mean := make([]float32, data.Columns)
	for i := range data.Rows() {
		kernel.Add(mean, data.Row(i))
	}
	for j := range mean {
		mean[j] /= float32(data.Rows())
	}
	for i := range data.Values {
		data.Values[i] -= mean[i%data.Columns]
	}
	axes, transposed := learn.NewMatrix(scenery.LookSize, data.Columns), data.Transposed()
	for i := range axes.Values {
		axes.Values[i] = float32(random.NormFloat64())
	}
	for range rounds {
		axes = transposed.Times(data.Times(axes.Transposed())).Transposed()
		orthonormalize(axes)
	}
	basis := &network.Layer{Weights: axes.Transposed().Values, Bias: make([]float32, scenery.LookSize)}
	for k := range basis.Bias {
		basis.Bias[k] = -kernel.Dot(axes.Row(k), mean)
	}
	return basis
}

// orthonormalize is the Gram-Schmidt process on the rows, done twice for the sake of rounding.
func orthonormalize(m learn.Matrix) {
	for i := range m.Rows() {
		row := m.Row(i)
		for j := range 2 * i {
			earlier := m.Row(j % i)
			along := kernel.Dot(row, earlier)
			for k := range row {
				row[k] -= along * earlier[k]
			}
		}
		network.Normalize(row)
	}
}
