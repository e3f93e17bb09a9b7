package main

import (
	"math"
	"slices"

	"github.com/blobworld/blobworld/segmenter/plane"
	"github.com/blobworld/blobworld/segmenter/skin"
)

// sample is one labelled pixel.
type sample struct {
	color, texture int // cells of the model
	weight         float32
	isSkin         bool
}

const (
	// noTexture is the cell, always zero, of a sample that is a bare colour.
	noTexture = skin.Cells
	// unseenColor is the log odds of a colour that no sample comes near.
	unseenColor = -5

	rounds  = 8
	ridge   = 2
	maxStep = 1.5
	window  = 15
)

// fit is additive logistic regression by backfitting: each round takes a Newton
// step on one table and then on the other.
func fit(samples []sample) skin.Model {
	entries := make([]float64, skin.Cells+1)
	for cell := range skin.ColorCells {
		entries[cell] = unseenColor
	}
	for range rounds {
		step(entries, samples, 0, skin.ChromaBins, skin.ChromaBins)
		step(entries, samples, skin.ColorCells, skin.AmplitudeBins, 1)
	}
	model := make(skin.Model, skin.Cells)
	for cell := range model {
		model[cell] = byte(int8(min(max(math.Round(entries[cell]/skin.Step), -127), 127)))
	}
	return model
}

// step updates the table at start, which has w x h cells for each intensity.
// Gradient and curvature are smoothed, so that rare cells follow their neighbours.
func step(entries []float64, samples []sample, start, w, h int) {
	gradient, curvature := make([]float32, len(entries)), make([]float32, len(entries))
	for _, s := range samples {
		p := float32(1 / (1 + math.Exp(-entries[s.color]-entries[s.texture])))
		residual := -p
		if s.isSkin {
			residual++
		}
		for _, cell := range [2]int{s.color, s.texture} {
			gradient[cell] += s.weight * residual
			curvature[cell] += s.weight * p * (1 - p)
		}
	}
	gradient, curvature = smooth(gradient[start:], w, h), smooth(curvature[start:], w, h)
	for i := range gradient {
		entries[start+i] += float64(min(max(gradient[i]/(curvature[i]+ridge), -maxStep), maxStep))
	}
}

func smooth(table []float32, w, h int) []float32 {
	blurred := plane.Plane{W: w * h, H: skin.IntensityBins}
	for slice := range slices.Chunk(table[:blurred.W*blurred.H], blurred.W) {
		blurred.Pix = append(blurred.Pix, plane.Plane{W: w, H: h, Pix: slice}.Blur(window).Pix...)
	}
	return blurred.Filter([]float32{1}, plane.Binomial(5)).Pix
}
