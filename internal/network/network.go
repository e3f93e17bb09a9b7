// Package network runs the small learned models: a few dense layers with ReLU
// between them, stored as 16-bit weights.
package network

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"

	"github.com/blobworld/blobworld/internal/kernel"
)

// Layer computes out = in · Weights + Bias.
type Layer struct {
	// Weights has a row of len(Bias) values for each input.
	Weights []float32
	Bias    []float32
}

// Inputs counts the layer's inputs.
func (l *Layer) Inputs() int { return len(l.Weights) / len(l.Bias) }

// Apply writes the layer's output, with negative values cut to 0 if rectify is set.
func (l *Layer) Apply(out, in []float32, rectify bool) {
	if len(out) == 1 { // one column is also one row
		out[0] = kernel.Dot(in, l.Weights)
	} else {
		kernel.Combine(out, l.Weights, len(out), in)
	}
	if rectify {
		kernel.Rectify(out, out, l.Bias)
	} else {
		kernel.Add(out, l.Bias)
	}
}

// Network is a multilayer perceptron. It is safe for concurrent use.
type Network []Layer

// Runner holds the working memory of one goroutine.
type Runner struct {
	network Network
	outputs [][]float32
}

// Runner returns a new runner of n.
func (n Network) Runner() *Runner {
	r := &Runner{network: n, outputs: make([][]float32, len(n))}
	for i, layer := range n {
		r.outputs[i] = make([]float32, len(layer.Bias))
	}
	return r
}

// Run returns the network's output, which holds until the next call.
func (r *Runner) Run(in []float32) []float32 {
	if first := &r.network[0]; len(in)*len(first.Bias) != len(first.Weights) {
		panic(fmt.Sprintf("network: %d inputs for a model trained on %d", len(in), first.Inputs()))
	}
	for i := range r.network {
		r.network[i].Apply(r.outputs[i], in, i < len(r.network)-1)
		in = r.outputs[i]
	}
	return in
}

// Sigmoid turns a logit into a probability.
func Sigmoid(logit float32) float32 { return float32(1 / (1 + math.Exp(-float64(logit)))) }

// Normalize scales values to unit length and returns the length that they had.
func Normalize(values []float32) float32 {
	length := kernel.Sqrt(kernel.Dot(values, values)) + 1e-12
	for i := range values {
		values[i] /= length
	}
	return length
}

// Encode writes, little-endian, each layer's input and output counts as uint32,
// then each row of weights and last the bias as a float32 step and int16 multiples of it.
func (n Network) Encode() []byte {
	var data []byte
	for _, layer := range n {
		width := len(layer.Bias)
		data = binary.LittleEndian.AppendUint32(data, uint32(layer.Inputs()))
		data = binary.LittleEndian.AppendUint32(data, uint32(width))
		for i := range layer.Inputs() {
			data = appendRow(data, layer.Weights[i*width:][:width])
		}
		data = appendRow(data, layer.Bias)
	}
	return data
}

func appendRow(data []byte, row []float32) []byte {
	step := float32(1e-30)
	for _, value := range row {
		step = max(step, value/math.MaxInt16, -value/math.MaxInt16)
	}
	data = binary.LittleEndian.AppendUint32(data, math.Float32bits(step))
	for _, value := range row {
		data = binary.LittleEndian.AppendUint16(data, uint16(int16(math.Round(float64(value/step)))))
	}
	return data
}

// MustDecode reads a model that Encode wrote and the build embedded.
func MustDecode(data []byte) Network {
	reader := bytes.NewReader(data)
	read := func(into any) {
		if err := binary.Read(reader, binary.LittleEndian, into); err != nil {
			panic("network: damaged embedded model: " + err.Error())
		}
	}
	var n Network
	for reader.Len() > 0 {
		var shape [2]uint32
		read(shape[:])
		values, row := make([]float32, 0, (shape[0]+1)*shape[1]), make([]int16, shape[1])
		for range shape[0] + 1 {
			var step float32
			read(&step)
			read(row)
			for _, multiple := range row {
				values = append(values, step*float32(multiple))
			}
		}
		n = append(n, Layer{Weights: values[:shape[0]*shape[1]], Bias: values[shape[0]*shape[1]:]})
	}
	return n
}
