package scan

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func someSlots(random *rand.Rand, photos int) (slots []uint16) {
	share := random.Float64()
	for slot := range photos {
		if random.Float64() < share {
			slots = append(slots, uint16(slot))
		}
	}
	return slots
}

func TestNearestGivesThePortableFormsBits(t *testing.T) {
	source := rand.NewChaCha8([32]byte{1})
	random := rand.New(source)
	for range 200 {
		starts := make([]uint32, 2+random.IntN(40))
		for p := 1; p < len(starts); p++ {
			starts[p] = starts[p-1] + random.Uint32N(50)
		}
		size := int(starts[len(starts)-1]) * Width
		strips, steps := make([]byte, 3*size+Overread), make([]Step, 1+random.IntN(7))
		source.Read(strips)
		for i := range steps {
			var target [Width]byte
			source.Read(target[:])
			from := random.IntN(Width)
			steps[i] = NewStep(random.IntN(3)*size, target, from, from+1+random.IntN(Width-from), random.Float32())
		}
		slots := someSlots(random, len(starts)-1)
		got, want := make([]float32, len(slots)), make([]float32, len(slots))
		Nearest(got, slots, starts, strips, steps, 1e5)
		nearestPortable(want, slots, starts, strips, steps, 1e5)
		require.Equal(t, want, got)
	}
}

func TestNearestWorkedByHand(t *testing.T) {
	strips := append([]byte{9, 0, 255, 9, 9, 9, 9, 9, 9, 13, 6, 9, 9, 9, 9, 9}, make([]byte, Overread)...)
	steps := []Step{NewStep(0, [Width]byte{0, 10, 10}, 1, 3, 0.5)}
	got := make([]float32, 3)
	Nearest(got, []uint16{0, 1, 2}, []uint32{0, 1, 1, 2}, strips, steps, 1e9)
	require.Equal(t, []float32{(10*10 + 245*245) / 2.0, 1e9, (3*3 + 4*4) / 2.0}, got)
}

func TestRowsGivesThePortableFormsBits(t *testing.T) {
	source := rand.NewChaCha8([32]byte{2})
	random := rand.New(source)
	for range 200 {
		photos, target := 1+random.IntN(100), make([]int16, RowUnit*(1+random.IntN(6)))
		for k := range target {
			target[k] = int16(random.IntN(256) - 128)
		}
		stored, slots := make([]byte, photos*len(target)), someSlots(random, photos)
		source.Read(stored)
		got, want := make([]float32, len(slots)), make([]float32, len(slots))
		Rows(got, slots, stored, target, 0.3)
		rowsPortable(want, slots, stored, target, 0.3)
		require.Equal(t, want, got)
	}
}

func TestReadsPastTheEndPanic(t *testing.T) {
	dst := make([]float32, 1)
	require.Panics(t, func() { Nearest(dst, []uint16{0}, []uint32{0, 1}, make([]byte, Width), []Step{{}}, 1) })
	require.Panics(t, func() { Rows(dst, []uint16{1}, make([]byte, RowUnit), make([]int16, RowUnit), 1) })
}
