package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomFloats(random *rand.Rand, n int) []float32 {
	values := make([]float32, n)
	for i := range values {
		values[i] = float32(random.NormFloat64())
	}
	return values
}

func TestCombineIsAVectorMatrixProduct(t *testing.T) {
	got := make([]float32, 2)
	Combine(got, []float32{1, 2, 99, 3, 4}, 3, []float32{10, 100})
	if want := []float32{310, 420}; !slices.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestCombineGivesThePortableBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 500 {
		n, stride, taps := 1+random.IntN(200), 1+random.IntN(300), 1+random.IntN(12)
		src, weights := randomFloats(random, (taps-1)*stride+n), randomFloats(random, taps)
		got, want := randomFloats(random, n), make([]float32, n)
		Combine(got, src, stride, weights)
		combinePortable(want, src, stride, weights)
		if !slices.Equal(got, want) {
			t.Fatalf("length %d, stride %d, %d taps: results differ", n, stride, taps)
		}
	}
}

func TestRootsGivesThePortableBits(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for n := range 40 {
		src, got, want := randomFloats(random, n), make([]float32, n), make([]float32, n)
		for i := range src {
			src[i] = Abs(src[i])
		}
		Roots(got, src, 0.3)
		rootsPortable(want, src, 0.3)
		if !slices.Equal(got, want) {
			t.Fatalf("length %d: results differ", n)
		}
	}
}
