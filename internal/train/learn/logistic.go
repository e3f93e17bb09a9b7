package learn

import (
	"math/rand/v2"

	"github.com/blobworld/blobworld/internal/network"
)

// Examples are inputs, each with a target from 0 to 1.
type Examples struct {
	Inputs  Matrix
	Targets []float32
}

// Add copies in one example.
func (e *Examples) Add(input []float32, target float32) {
	e.Inputs.Columns, e.Inputs.Values, e.Targets = len(input), append(e.Inputs.Values, input...), append(e.Targets, target)
}

// Logistic fits a network whose one output is the logit of the target, by cross-entropy.
func (e *Examples) Logistic(random *rand.Rand, steps int, decay float32, hidden ...int) network.Network {
	const batchSize, peakRate = 256, 4e-3
	trainer := NewTrainer(random, decay, append(append([]int{e.Inputs.Columns}, hidden...), 1)...)
	scaler, batch, targets := NewScaler(e.Inputs, 1e-4), NewMatrix(batchSize, e.Inputs.Columns), make([]float32, batchSize)
	for step := range steps {
		for row := range targets {
			pick := random.IntN(len(e.Targets))
			scaler.Apply(batch.Row(row), e.Inputs.Row(pick))
			targets[row] = e.Targets[pick]
		}
		gradient := trainer.Forward(batch)
		for row, logit := range gradient.Values {
			gradient.Values[row] = (network.Sigmoid(logit) - targets[row]) / batchSize
		}
		trainer.Backward(gradient, Rate(peakRate, step, steps))
	}
	return scaler.Fold(trainer.Network)
}
