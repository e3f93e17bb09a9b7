// Package learn trains the networks of package network by gradient descent.
package learn

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/internal/network"
)

// Trainer improves a network one batch at a time with AdamW (Loshchilov and Hutter, 2019).
type Trainer struct {
	Network network.Network
	// Decay shrinks weights by this share of the learning rate at each step.
	Decay float32

	first, second network.Network // running moments of the gradient
	steps         int
	activations   []Matrix
}

// NewTrainer starts a network with these layer sizes, inputs first, from He's random weights.
func NewTrainer(random *rand.Rand, decay float32, sizes ...int) *Trainer {
	zeros := func() (n network.Network) {
		for i, size := range sizes[1:] {
			n = append(n, network.Layer{Weights: make([]float32, sizes[i]*size), Bias: make([]float32, size)})
		}
		return n
	}
	t := &Trainer{Network: zeros(), Decay: decay, first: zeros(), second: zeros()}
	for i, layer := range t.Network {
		for k := range layer.Weights {
			layer.Weights[k] = float32(random.NormFloat64() * math.Sqrt(1/float64(sizes[i])))
		}
	}
	return t
}

// Forward returns the outputs of a batch, one row an example.
func (t *Trainer) Forward(batch Matrix) Matrix {
	t.activations = append(t.activations[:0], batch)
	for i := range t.Network {
		layer := &t.Network[i]
		out := NewMatrix(batch.Rows(), len(layer.Bias))
		for row := range batch.Rows() {
			layer.Apply(out.Row(row), batch.Row(row), i < len(t.Network)-1)
		}
		batch, t.activations = out, append(t.activations, out)
	}
	return batch
}

// Backward takes one step, given the loss's gradient by the last Forward's outputs.
func (t *Trainer) Backward(gradient Matrix, rate float32) {
	t.steps++
	for i := range slices.Backward(t.Network) {
		layer, input := &t.Network[i], t.activations[i]
		byWeight, byBias := input.Transposed().Times(gradient), make([]float32, gradient.Columns)
		for row := range gradient.Rows() {
			kernel.Add(byBias, gradient.Row(row))
		}
		if i > 0 {
			gradient = gradient.Times(Matrix{Columns: len(layer.Bias), Values: layer.Weights}.Transposed())
			for k, active := range input.Values {
				if active <= 0 {
					gradient.Values[k] = 0
				}
			}
		}
		t.adam(layer.Weights, byWeight.Values, t.first[i].Weights, t.second[i].Weights, rate, t.Decay)
		t.adam(layer.Bias, byBias, t.first[i].Bias, t.second[i].Bias, rate, 0)
	}
}

func (t *Trainer) adam(values, gradient, first, second []float32, rate, decay float32) {
	const beta1, beta2, tiny = 0.9, 0.99, 1e-15 // tiny keeps the moments clear of slow subnormal numbers
	unbiased := rate * float32(math.Sqrt(1-math.Pow(beta2, float64(t.steps)))/(1-math.Pow(beta1, float64(t.steps))))
	for i, g := range gradient {
		first[i] = beta1*first[i] + (1-beta1)*g + tiny
		second[i] = beta2*second[i] + (1-beta2)*g*g + tiny
		values[i] -= unbiased*first[i]/kernel.Sqrt(second[i]) + rate*decay*values[i]
	}
}

// Rate is the learning rate at a step: a short warm-up to peak, then a cosine down to 0.
func Rate(peak float32, step, steps int) float32 {
	progress := float64(step+1) / float64(steps)
	return peak * float32(min(progress*20, 1)*(1+math.Cos(math.Pi*progress))/2)
}
