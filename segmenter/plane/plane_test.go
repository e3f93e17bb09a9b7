package plane

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestBinomialIsPascalsRow(t *testing.T) {
	got := Binomial(9)
	for i := range got {
		got[i] *= 256
	}
	if want := []float32{1, 8, 28, 56, 70, 56, 28, 8, 1}; !slices.Equal(got, want) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestFilterIsTheDirectSumAtEverySize(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	horizontal, vertical := []float32{1, -2, 0.5}, []float32{3, 1, 0, -1, 2, 0.25, 1}
	for range 50 {
		p := New(1+random.IntN(20), 1+random.IntN(12))
		for i := range p.Pix {
			p.Pix[i] = random.Float32()
		}
		for i, got := range p.Filter(horizontal, vertical).Pix {
			var want float32
			for j, v := range vertical {
				for k, h := range horizontal {
					want += v * h * p.At(i%p.W+k-1, i/p.W+j-3)
				}
			}
			if math.Abs(float64(got-want)) > 1e-4 {
				t.Fatalf("%d x %d, pixel %d: got %v, want %v", p.W, p.H, i, got, want)
			}
		}
	}
}
