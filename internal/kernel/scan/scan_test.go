package scan

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// The tests' weights are powers of two and their sums are below 2²⁴, so nothing is rounded.

func someSlots(random *rand.Rand, photos int) (slots []uint16) {
	share := random.Float64()
	for slot := range photos {
		if random.Float64() < share {
			slots = append(slots, uint16(slot))
		}
	}
	return slots
}

func fillTarget(random *rand.Rand, target []int16) {
	for k := range target {
		target[k] = int16(random.IntN(384) - 128)
	}
}

func wholeNumbers(random *rand.Rand, count int) []float32 {
	values := make([]float32, count)
	for i := range values {
		values[i] = float32(random.IntN(1000))
	}
	return values
}

func someRegions(source *rand.ChaCha8, photos int) (Strips, []Step) {
	random := rand.New(source)
	starts := make([]uint32, photos+1)
	for p := range photos {
		starts[p+1] = starts[p] + random.Uint32N(MostPhotoRegions+1)
	}
	size := int(starts[photos]) * Width
	stored, steps := Strips{starts, make([]byte, 3*size+Overread)}, make([]Step, 1+random.IntN(6))
	source.Read(stored.Bytes)
	for i := range steps {
		var target [Width]int16
		fillTarget(random, target[:])
		from := random.IntN(Width)
		steps[i] = NewStep(random.IntN(3)*size, target, from, from+1+random.IntN(Width-from), float32(1+random.IntN(2)))
	}
	return stored, steps
}

func TestRegionsAgreesWithThePortableForm(t *testing.T) {
	source := rand.NewChaCha8([32]byte{1})
	random := rand.New(source)
	for round := range 300 {
		form, photos := Form(round%2), 1+random.IntN(60)
		stored, steps := someRegions(source, photos)
		slots, totals, terms, limit := someSlots(random, photos), wholeNumbers(random, photos), wholeNumbers(random, photos), 1e5*random.Float32()
		run := func(set instructions) []any {
			sums, slots, terms := Sums{slices.Clone(totals), limit}, slices.Clone(slots), slices.Clone(terms)
			return []any{slots[:sums.regions(set, form, slots, terms, stored, steps, 3e5)], sums.Totals, terms}
		}
		for set := range widest() {
			require.Equal(t, run(portable), run(set+1), "instructions %d, form %d", set+1, form)
		}
	}
}

func TestSiftKeepsWhatRegionsKeeps(t *testing.T) {
	source := rand.NewChaCha8([32]byte{3})
	random := rand.New(source)
	for round := range 400 {
		form, photos := Form(round%2), 1+random.IntN(60)
		stored, steps := someRegions(source, photos)
		slots, totals := someSlots(random, photos), wholeNumbers(random, photos)
		// One photo is exactly at the limit.
		final := Sums{slices.Clone(totals), 0}
		final.regionsPortable(form, slices.Clone(slots), make([]float32, photos), stored, steps, 1e9)
		sums := Sums{totals, min(final.Totals[random.IntN(photos)], 1e8)}
		want := slices.DeleteFunc(slices.Clone(slots), func(slot uint16) bool { return final.Totals[slot] > sums.Limit })
		for set := range widest() + 1 {
			require.Equal(t, want, (&Sifter{set: set}).Sift(form, sums, slices.Clone(slots), stored, steps), "instructions %d, form %d", set, form)
		}
	}
}

func TestRowsAgreesWithThePortableForm(t *testing.T) {
	source := rand.NewChaCha8([32]byte{2})
	random := rand.New(source)
	for round := range 200 {
		form, photos := Form(round%2), 1+random.IntN(100)
		var target [RowSize]int16
		fillTarget(random, target[:])
		stored, slots, limit := make([]byte, photos*RowSize), someSlots(random, photos), [2]float32{7e5, 0}[form]
		source.Read(stored)
		run := func(set instructions) []any {
			sums, slots := Sums{make([]float32, photos), limit}, slices.Clone(slots)
			return []any{slots[:sums.rows(set, form, slots, stored, &target, 0.5)], sums.Totals}
		}
		for set := range widest() {
			require.Equal(t, run(portable), run(set+1), "instructions %d, form %d", set+1, form)
		}
	}
}

func TestRegionsWorkedByHand(t *testing.T) {
	stored := Strips{[]uint32{0, 1, 1, 2}, append([]byte{9, 0, 255, 9, 9, 9, 9, 9, 9, 13, 6, 9, 9, 9, 9, 9}, make([]byte, Overread)...)}
	steps := []Step{NewStep(0, [Width]int16{0, 10, 10}, 1, 3, 0.5)}
	sums, terms := Sums{Totals: []float32{0, 0, 3}, Limit: 14.5}, []float32{0, 0, 1}
	require.Equal(t, []uint16{2}, sums.Regions(Squares, []uint16{0, 1, 2}, terms, stored, steps, 1e9))
	require.Equal(t, []float32{(10*10 + 245*245) / 2.0, 1e9, (3*3 + 4*4) / 2.0}, terms)
}

func TestReadsPastTheEndPanic(t *testing.T) {
	sums := Sums{Totals: make([]float32, 2)}
	require.Panics(t, func() {
		sums.Regions(Squares, []uint16{0}, sums.Totals, Strips{[]uint32{0, 1}, make([]byte, Width)}, []Step{{}}, 1)
	})
	require.Panics(t, func() { sums.Rows(Squares, []uint16{1}, make([]byte, RowSize), new([RowSize]int16), 1) })
}
