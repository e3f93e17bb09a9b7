package main

import (
	"log"
	"math"
	"math/rand/v2"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/internal/network"
	"github.com/blobworld/blobworld/internal/train/learn"
	"github.com/blobworld/blobworld/segmenter/describe"
)

const (
	batchPairs  = 256
	temperature = 0.08
	peakRate    = 3e-3
	decay       = 0.7
	// scalerFloor keeps rare bins from being blown up.
	scalerFloor = 0.02
	// mostStray is the largest share of another region that is mixed into an
	// example, as a segmentation's mistakes would.
	mostStray = 0.25
)

// contrastive trains a colour and a texture projection together, so that the two
// of a pair end up close and all else apart. Similarity is the mean of their cosines.
func (p pairs) contrastive(random *rand.Rand, steps int, sizes [2]int) (layers [2]network.Layer) {
	var trainers [2]*learn.Trainer
	var scalers [2]learn.Scaler
	for half, inputs := range halves(p.batch(random, 20*batchPairs)) {
		scalers[half] = learn.NewScaler(inputs, scalerFloor)
		trainers[half] = learn.NewTrainer(random, decay, inputs.Columns, sizes[half])
	}
	var units [2]learn.Matrix
	var lengths [2][]float32
	for step := range steps {
		similarity := learn.NewMatrix(2*batchPairs, 2*batchPairs)
		for half, inputs := range halves(p.batch(random, batchPairs)) {
			for row := range inputs.Rows() {
				scalers[half].Apply(inputs.Row(row), inputs.Row(row))
			}
			units[half] = trainers[half].Forward(inputs)
			lengths[half] = units[half].Normalize()
			kernel.Add(similarity.Values, units[half].Times(units[half].Transposed()).Values)
		}
		loss := contrast(similarity, 2*temperature)
		for half, unit := range units {
			gradient := similarity.Times(unit)
			for row, length := range lengths[half] { // back through the scaling to unit length
				along := kernel.Dot(gradient.Row(row), unit.Row(row))
				for k, u := range unit.Row(row) {
					gradient.Row(row)[k] = (gradient.Row(row)[k] - along*u) / length
				}
			}
			trainers[half].Backward(gradient, learn.Rate(peakRate, step, steps))
		}
		if step%500 == 0 {
			log.Printf("step %d: loss %.3f", step, loss)
		}
	}
	for half, inputs := range halves(p.batch(random, 20*batchPairs)) {
		layers[half] = turnToPrincipalAxes(scalers[half].Fold(trainers[half].Network)[0], inputs)
	}
	return layers
}

// batch draws pairs as neighbouring rows, each with some stray pixels mixed in.
func (p pairs) batch(random *rand.Rand, count int) learn.Matrix {
	rows, stray := learn.NewMatrix(2*count, describe.Bins), make([]float32, describe.Bins)
	for i := range count {
		for side, own := range p[random.IntN(len(p))] {
			row, other, share := rows.Row(2*i+side), p[random.IntN(len(p))][0][:], mostStray*float32(math.Pow(random.Float64(), 2))
			kernel.Affine(stray, other, kernel.Sqrt(share/(1-share)), 0)
			kernel.Multiply(row, own[:], own[:])
			kernel.AddProduct(row, stray, stray)
			kernel.Roots(row, row, 1-share)
		}
	}
	return rows
}

// contrast returns the InfoNCE loss (van den Oord et al., 2018), in which row i
// must pick row i^1 from all others, and turns the similarities into its gradient.
func contrast(similarity learn.Matrix, temperature float32) (loss float64) {
	n := similarity.Columns
	for i := range n {
		row, total := similarity.Row(i), float32(0)
		for j, value := range row {
			if row[j] = float32(math.Exp(float64(value / temperature))); j == i {
				row[j] = 0
			}
			total += row[j]
		}
		loss -= math.Log(float64(row[i^1]/total)) / float64(n)
		row[i^1] -= total
		for j := range row {
			row[j] /= total * temperature * float32(n)
		}
	}
	kernel.Add(similarity.Values, similarity.Transposed().Values)
	return loss
}
