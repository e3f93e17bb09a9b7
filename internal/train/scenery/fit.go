package main

import (
	"math/rand/v2"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/forest"
	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/internal/network"
	"github.com/blobworld/blobworld/internal/train/learn"
	"github.com/blobworld/blobworld/segmenter/scenery"
)

const trees, treeSample = 100, 12000

// fit trains the learners on every view outside one fold.
func fit(random *rand.Rand, basis *network.Layer, views []seen, heldOut int) *scenery.Model {
	lessons := gather(random, views, heldOut)
	return &scenery.Model{
		Basis: basis, Forest: forest.Grow(random, lessons, trees, treeSample),
		Network: fitNetwork(random, lessons), Presence: fitPresence(random, views, heldOut),
	}
}

// weigh counts a cell's labelled pixels, and those of the rare concepts more than once.
func weigh(truth scenery.Chances) float64 {
	return float64(total(truth) + 0.5*truth[blob.Water] + 2*truth[blob.Mountain])
}

// gather draws a collection by its weight, and a cell within it by its labelled area.
func gather(random *rand.Rand, views []seen, heldOut int) forest.Lessons {
	areas, cells := map[string]float64{}, 0
	for _, v := range views {
		for _, truth := range v.Truth {
			areas[v.Collection.Name] += weigh(truth)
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
			if v.Fold == heldOut || total(truth) < max(v.Areas[cell]/2, 30) {
				continue
			}
			sum += v.Collection.Weight * weigh(truth) / areas[v.Collection.Name]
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

// fitNetwork minimises the cross-entropy.
func fitNetwork(random *rand.Rand, l forest.Lessons) network.Network {
	rows := learn.Matrix{Columns: l.Width, Values: l.Rows}
	return schedule{steps: 16000, decay: 0.2, dropout: 0.25, hidden: []int{128, 64}}.fit(random, rows, l.Pick, func(example int, logits []float32) {
		chances := forest.Softmax(forest.Logits(logits))
		for concept, share := range l.Target(example, chances) {
			logits[concept] = chances[concept] - share
		}
	})
}

// schedule is how a network is trained, with some inputs dropped at random (Srivastava et al., 2014).
type schedule struct {
	steps          int
	decay, dropout float32
	hidden         []int
}

// fit learns from the rows that pick draws. slope replaces an example's logits by its loss's gradient.
func (s schedule) fit(random *rand.Rand, rows learn.Matrix, pick func() int, slope func(example int, logits []float32)) network.Network {
	const batchSize, peakRate = 128, 4e-3
	width := rows.Columns
	trainer, scaler := learn.NewTrainer(random, s.decay, slices.Concat([]int{width}, s.hidden, []int{blob.Concepts})...), learn.NewScaler(rows, 1e-3)
	batch, picked, masks := learn.NewMatrix(batchSize, width), make([]int, batchSize), make([]float32, 1<<16)
	for i := range masks {
		if random.Float32() >= s.dropout {
			masks[i] = 1 / (1 - s.dropout)
		}
	}
	for step := range s.steps {
		for i := range picked {
			picked[i] = pick()
			row := batch.Row(i)
			scaler.Apply(row, rows.Row(picked[i]))
			for j, keep := range masks[random.IntN(len(masks)-width):][:width] {
				row[j] *= keep
			}
		}
		gradient := trainer.Forward(batch)
		for i, example := range picked {
			slope(example, gradient.Row(i))
		}
		kernel.Affine(gradient.Values, gradient.Values, 1.0/batchSize, 0)
		trainer.Backward(gradient, learn.Rate(peakRate, step, s.steps))
	}
	return scaler.Fold(trainer.Network)
}
