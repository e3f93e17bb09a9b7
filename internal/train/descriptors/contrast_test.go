package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/blobworld/blobworld/internal/train/learn"
)

func TestContrastGivesTheSlopeOfItsLoss(t *testing.T) {
	const size, warmth, step = 6, 0.5, 0.01
	assert.InDelta(t, math.Log(size-1), contrast(learn.NewMatrix(size, size), warmth), 1e-6, "a guess among the other rows")

	similarity, random := learn.NewMatrix(size, size), rand.New(rand.NewPCG(1, 2))
	for i := range similarity.Values {
		similarity.Values[i] = random.Float32()
	}
	// One cosine stands on both sides of the diagonal.
	nudged := func(i, j int, by float32) learn.Matrix {
		m := learn.Matrix{Columns: size, Values: slices.Clone(similarity.Values)}
		m.Row(i)[j] += by
		m.Row(j)[i] += by
		return m
	}
	gradient := nudged(0, 0, 0)
	contrast(gradient, warmth)
	for i := range size {
		for j := range size {
			slope := (contrast(nudged(i, j, step), warmth) - contrast(nudged(i, j, -step), warmth)) / (2 * step)
			assert.InDelta(t, slope, gradient.Row(i)[j], 1e-3, "row %d, column %d", i, j)
		}
	}
}
