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
	temperature = 0.1
	peakRate    = 2e-3
	decay       = 0.05
	// scalerFloor keeps rare bins from being blown up.
	scalerFloor = 0.03
)

// pairs holds the roots of two views of each thing.
type pairs [][2]*[describe.Bins]float32

func (p *pairs) add(a describe.Histograms, aCells []byte, b describe.Histograms, bCells []byte) {
	pair := [2]*[describe.Bins]float32{{}, {}}
	a.Roots(pair[0], aCells)
	b.Roots(pair[1], bCells)
	*p = append(*p, pair)
}

// tower is a network that reads the bins from one to another.
type tower struct {
	from, to int
	layers   []int
}

// learn trains the towers together. Similarity is the mean of their cosines,
// which is what the scorer's equal default weights amount to.
func (p pairs) learn(random *rand.Rand, steps int, towers ...tower) []network.Network {
	trainers, scalers := make([]*learn.Trainer, len(towers)), make([]learn.Scaler, len(towers))
	for t, tower := range towers {
		some := learn.Matrix{Columns: tower.to - tower.from}
		for range 10000 {
			some.Values = append(some.Values, p[random.IntN(len(p))][0][tower.from:tower.to]...)
		}
		scalers[t] = learn.NewScaler(some, scalerFloor)
		trainers[t] = learn.NewTrainer(random, decay, append([]int{some.Columns}, tower.layers...)...)
	}
	units, lengths := make([]learn.Matrix, len(towers)), make([][]float32, len(towers))
	for step := range steps {
		picks, similarity := random.Perm(len(p))[:batchPairs], learn.NewMatrix(2*batchPairs, 2*batchPairs)
		for t, tower := range towers {
			batch := learn.NewMatrix(2*batchPairs, tower.to-tower.from)
			for row := range batch.Rows() {
				scalers[t].Apply(batch.Row(row), p[picks[row/2]][row%2][tower.from:tower.to])
			}
			units[t] = trainers[t].Forward(batch)
			lengths[t] = units[t].Normalize()
			kernel.Add(similarity.Values, units[t].Times(units[t].Transposed()).Values)
		}
		loss := contrast(similarity, temperature*float32(len(towers)))
		for t, unit := range units {
			gradient := similarity.Times(unit)
			for row, length := range lengths[t] { // back through the scaling to unit length
				along := kernel.Dot(gradient.Row(row), unit.Row(row))
				for k, u := range unit.Row(row) {
					gradient.Row(row)[k] = (gradient.Row(row)[k] - along*u) / length
				}
			}
			trainers[t].Backward(gradient, learn.Rate(peakRate, step, steps))
		}
		if step%500 == 0 {
			log.Printf("step %d: loss %.3f", step, loss)
		}
	}
	networks := make([]network.Network, len(towers))
	for t := range towers {
		networks[t] = scalers[t].Fold(trainers[t].Network)
	}
	return networks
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
