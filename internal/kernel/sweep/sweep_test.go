package sweep_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/internal/kernel/sweep"
)

func normals(random *rand.Rand, count int, spread float64) []float32 {
	values := make([]float32, count)
	for i := range values {
		values[i] = float32(spread * random.NormFloat64())
	}
	return values
}

// One value alone always takes the portable path.
func TestKernelsGiveThePortableBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for count := range 140 {
		xs, ys, pixels := normals(random, count, 6), normals(random, count, 6), normals(random, 35, 1)
		for i := 5; i < count; i += 30 {
			xs[i] = float32(math.NaN())
		}
		together, alone := make([]float32, count), make([]float32, count)
		sweep.Resample(together, xs, ys, pixels, 7)
		for i := range alone {
			sweep.Resample(alone[i:][:1], xs[i:], ys[i:], pixels, 7)
		}
		require.Equal(t, alone, together)
		var want []int
		for i := range xs {
			if xs[i] > ys[i]/2+1 {
				want = append(want, i)
			}
		}
		bits := sweep.Exceeds(sweep.Bits{7, 7, 7}, xs, ys, 0.5, 1)
		require.Equal(t, want, slices.Collect(bits.All()))
		slices.Reverse(want)
		require.Equal(t, want, slices.Collect(bits.Backward()))
	}
}

func TestResampleInterpolatesAndRepeatsTheBorder(t *testing.T) {
	got := make([]float32, 3)
	sweep.Resample(got, []float32{0.25, -3, 9}, []float32{0.5, 0, 9}, []float32{0, 4, 8, 12}, 2)
	require.InDeltaSlice(t, []float32{5, 0, 12}, got, 0.02)
}

func TestFromReadsAcrossWords(t *testing.T) {
	bits := sweep.Bits{1<<63 | 1, 0b10}
	require.Equal(t, []uint64{0b100, 1<<63 | 1, 0b101, 1, 0}, []uint64{bits.From(-2), bits.From(0), bits.From(63), bits.From(65), bits.From(200)})
	require.Equal(t, []bool{false, true, true, false}, []bool{bits.Any(1, 63), bits.Any(1, 64), bits.Any(64, 200), bits.Any(66, 200)})
}
