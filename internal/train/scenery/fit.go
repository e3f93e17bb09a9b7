package main

import (
	"math/rand/v2"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/forest"
	"github.com/blobworld/blobworld/internal/network"
	"github.com/blobworld/blobworld/internal/train/learn"
	"github.com/blobworld/blobworld/segmenter/scenery"
)

const (
	trees, treeSample = 100, 12000
	steps, hidden     = 8000, 128
	decay, dropout    = 0.2, 0.25
)

// fit trains both learners on every view outside one fold.
func fit(random *rand.Rand, basis *network.Layer, views []seen, heldOut int) *scenery.Model {
	lessons := gather(random, views, heldOut)
	return &scenery.Model{Basis: basis, Forest: forest.Grow(random, lessons, trees, treeSample), Network: fitNetwork(random, lessons)}
}

// gather draws a collection by its weight, and a cell within it by its labelled area.
func gather(random *rand.Rand, views []seen, heldOut int) forest.Lessons {
	areas, cells := map[string]float64{}, 0
	for _, v := range views {
		for _, truth := range v.Truth {
			areas[v.Collection.Name] += float64(total(truth))
			cells++
		}
	}
	l := forest.Lessons{Width: scenery.FeatureCount, Rows: make([]float32, 0, cells*scenery.FeatureCount)}
	var cumulative []float64
	var sum float64
	var targets []scenery.Chances
	var allowed []*scenery.Chances
	for _, v := range views {
		for cell, truth := range v.Truth {
			area := total(truth)
			if v.Fold == heldOut || area < max(v.Areas[cell]/2, 30) {
				continue
			}
			sum += v.Collection.Weight * float64(area) / areas[v.Collection.Name]
			l.Rows = append(l.Rows, v.Features[cell*l.Width:][:l.Width]...)
			targets, allowed, cumulative = append(targets, normalized(truth)), append(allowed, v.Odds[cell]), append(cumulative, sum)
		}
	}
	l.Pick = func() int {
		index, _ := slices.BinarySearch(cumulative, sum*random.Float64())
		return index
	}
	l.Target = func(example int, chances scenery.Chances) scenery.Chances {
		if allowed[example] == nil {
			return targets[example]
		}
		return among(allowed[example], chances)
	}
	return l
}

func normalized(counts scenery.Chances) scenery.Chances {
	sum := total(counts)
	for concept := range counts {
		counts[concept] /= sum
	}
	return counts
}

func total(counts scenery.Chances) (sum float32) {
	for _, count := range counts {
		sum += count
	}
	return sum
}

// fitNetwork minimises the cross-entropy, with some inputs dropped at random (Srivastava et al., 2014).
func fitNetwork(random *rand.Rand, l forest.Lessons) network.Network {
	const batchSize, peakRate = 128, 4e-3
	rows := learn.Matrix{Columns: l.Width, Values: l.Rows}
	trainer, scaler := learn.NewTrainer(random, decay, l.Width, hidden, hidden/2, blob.Concepts), learn.NewScaler(rows, 1e-3)
	batch, picked, masks := learn.NewMatrix(batchSize, l.Width), make([]int, batchSize), make([]float32, 1<<16)
	for i := range masks {
		if random.Float64() >= dropout {
			masks[i] = float32(1 / (1 - dropout))
		}
	}
	for step := range steps {
		for i := range picked {
			picked[i] = l.Pick()
			row := batch.Row(i)
			scaler.Apply(row, rows.Row(picked[i]))
			for j, keep := range masks[random.IntN(len(masks)-l.Width):][:l.Width] {
				row[j] *= keep
			}
		}
		gradient := trainer.Forward(batch)
		for i, example := range picked {
			chances := forest.Softmax(forest.Logits(gradient.Row(i)))
			for concept, share := range l.Target(example, chances) {
				gradient.Row(i)[concept] = (chances[concept] - share) / batchSize
			}
		}
		trainer.Backward(gradient, learn.Rate(peakRate, step, steps))
	}
	return scaler.Fold(trainer.Network)
}
