package main

import (
	"math"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/internal/network"
	"github.com/blobworld/blobworld/internal/train/learn"
)

// discriminant finds the directions in which photos differ most, measured against
// how much two views of one photo do (Fisher, 1936). For whole photos this ranks
// better than the contrastive loss, which learns to tell like scenes apart.
func discriminant(first, second learn.Matrix, size int) network.Layer {
	// The variance between views is raised by its mean, and that between photos partly evened out.
	const evening = 0.22
	kernel.Subtract(second.Values, second.Values, first.Values)
	within, axes := second.PrincipalAxes()
	var mean float64
	for _, variance := range within {
		mean += variance / float64(len(within))
	}
	whiten := scaled(axes, len(within), func(k int) float64 { return 1 / math.Sqrt(within[k]+mean) })
	centre := first.Centre()
	between, axes := first.Times(whiten).PrincipalAxes()
	weights := whiten.Times(scaled(axes, size, func(k int) float64 { return math.Pow(between[k], -evening) }))
	kernel.Affine(centre, centre, -1, 0)
	return network.Layer{Weights: weights.Values, Bias: learn.Matrix{Columns: len(centre), Values: centre}.Times(weights).Values}
}

// scaled returns the first columns of m, each times a factor.
func scaled(m learn.Matrix, columns int, factor func(column int) float64) learn.Matrix {
	out := learn.NewMatrix(m.Rows(), columns)
	for k := range columns {
		by := float32(factor(k))
		for i := range m.Rows() {
			out.Row(i)[k] = by * m.Row(i)[k]
		}
	}
	return out
}

// turnToPrincipalAxes changes no distance, but puts most of each in the first
// dimensions, by which the index rules regions out.
func turnToPrincipalAxes(layer network.Layer, inputs learn.Matrix) network.Layer {
	outputs := learn.NewMatrix(inputs.Rows(), len(layer.Bias))
	for i := range inputs.Rows() {
		layer.Apply(outputs.Row(i), inputs.Row(i), false)
	}
	outputs.Normalize()
	_, axes := outputs.PrincipalAxes()
	turn := func(values []float32) []float32 {
		return learn.Matrix{Columns: len(layer.Bias), Values: values}.Times(axes).Values
	}
	return network.Layer{Weights: turn(layer.Weights), Bias: turn(layer.Bias)}
}
