package main

import (
	"github.com/blobworld/blobworld/internal/train/learn"
	"github.com/blobworld/blobworld/segmenter/describe"
)

type roots = [describe.Bins]float32

// pair is two views of one thing.
type pair [2]*roots

type pairs []pair

// side returns the first or the second of every pair.
func (p pairs) side(side int) learn.Matrix {
	rows := learn.Matrix{Columns: describe.Bins}
	for _, pair := range p {
		rows.Values = append(rows.Values, pair[side][:]...)
	}
	return rows
}

// halves splits rows of roots into their colour and their texture.
func halves(rows learn.Matrix) [2]learn.Matrix {
	color, texture := learn.NewMatrix(rows.Rows(), describe.ColorBins), learn.NewMatrix(rows.Rows(), describe.Bins-describe.ColorBins)
	for i := range rows.Rows() {
		copy(texture.Row(i), rows.Row(i)[copy(color.Row(i), rows.Row(i)):])
	}
	return [2]learn.Matrix{color, texture}
}
