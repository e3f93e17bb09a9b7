// Command filters learns the texture filters from folders of unlabelled photos.
//
//	go run ./internal/train/filters FOLDER...
package main

import (
	"errors"
	"log"
	"math"
	"math/rand/v2"
	"os"

	"gonum.org/v1/gonum/mat"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/internal/network"
	"github.com/blobworld/blobworld/internal/train/learn"
	"github.com/blobworld/blobworld/internal/train/sample"
	"github.com/blobworld/blobworld/segmenter/describe"
)

const (
	output          = "segmenter/describe/models/filters.bin"
	size            = describe.PatchSide * describe.PatchSide
	photos          = 1500
	patchesPerLevel = 60
	rounds          = 20
	// whiteningFloor keeps the faintest patterns, which are mostly noise, from being amplified.
	whiteningFloor = 0.05
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(folders []string) error {
	paths, err := sample.Paths(folders...)
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 1))
	patches, err := collect(random, paths)
	if err != nil {
		return err
	}
	whiten, err := whitening(patches)
	if err != nil {
		return err
	}
	filters := whiten.Times(cluster(random, patches.Times(whiten)).Transposed()).Transposed()
	for k := range filters.Rows() {
		centre(filters.Row(k), 1)
	}
	layer := network.Layer{Weights: filters.Transposed().Values, Bias: make([]float32, describe.FilterCount)}
	return os.WriteFile(output, network.Network{layer}.Encode(), 0o600)
}

func collect(random *rand.Rand, paths []string) (learn.Matrix, error) {
	patches := learn.Matrix{Columns: size}
	for range photos {
		img, err := sample.Load(paths[random.IntN(len(paths))])
		if err != nil {
			return patches, err
		}
		for _, light := range sample.Random(random, 1, 0).Render(img).Lab()[0].Pyramid(describe.FilterLevels) {
			for range patchesPerLevel {
				var patch [size]float32
				centre(patch[:], describe.Patch(&patch, light, random.IntN(light.W), random.IntN(light.H)))
				patches.Values = append(patches.Values, patch[:]...)
			}
		}
	}
	return patches, nil
}

// centre takes the mean from values, then multiplies them by gain.
func centre(values []float32, gain float32) {
	var mean float32
	for _, value := range values {
		mean += value / float32(len(values))
	}
	for i := range values {
		values[i] = (values[i] - mean) * gain
	}
}

// whitening returns the ZCA transform V (Λ + floor)^-1/2 Vᵀ.
func whitening(patches learn.Matrix) (learn.Matrix, error) {
	covariance := mat.NewSymDense(size, nil)
	for i, sum := range patches.Transposed().Times(patches).Values {
		covariance.SetSym(i/size, i%size, float64(sum)/float64(patches.Rows()))
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(covariance, true) {
		return learn.Matrix{}, errors.New("the patches' covariance has no eigenvectors")
	}
	var axes mat.Dense
	eigen.VectorsTo(&axes)
	whiten := learn.NewMatrix(size, size)
	for k, variance := range eigen.Values(nil) {
		for i := range whiten.Values {
			whiten.Values[i] += float32(axes.At(i/size, k) * axes.At(i%size, k) / math.Sqrt(variance+whiteningFloor))
		}
	}
	return whiten, nil
}

// cluster is spherical k-means, in which a pattern and its negative are one cluster.
func cluster(random *rand.Rand, patches learn.Matrix) learn.Matrix {
	centres := learn.NewMatrix(describe.FilterCount, size)
	for i := range centres.Values {
		centres.Values[i] = float32(random.NormFloat64())
	}
	for range rounds {
		centres.Normalize()
		responses := patches.Times(centres.Transposed())
		for i := range patches.Rows() {
			row, best := responses.Row(i), 0
			for k, response := range row {
				if kernel.Abs(response) > kernel.Abs(row[best]) {
					best = k
				}
			}
			for j, value := range patches.Row(i) {
				centres.Row(best)[j] += row[best] * value
			}
		}
	}
	centres.Normalize()
	return centres
}
