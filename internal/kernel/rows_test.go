package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// A row of one number never reaches the assembly.
func TestRowsGiveThePortableBits(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for name, operation := range map[string]func(dst, a, b []float32){
		"Sum": Sum, "Subtract": Subtract, "Multiply": Multiply, "Divide": Divide, "Max": Max, "AddProduct": AddProduct, "Rectify": Rectify,
		"Affine":    func(dst, a, _ []float32) { Affine(dst, a, 0.3, -1.7) },
		"MaxTagged": func(dst, a, _ []float32) { MaxTagged(dst, a, 11) },
		"Exp":       func(dst, a, _ []float32) { Affine(dst, a, 15, -20); Exp(dst, dst) },
	} {
		for n := range 70 {
			got, a, b := randomFloats(random, n), randomFloats(random, n), randomFloats(random, n)
			want := slices.Clone(got)
			operation(got, a, b)
			for i := range want {
				if operation(want[i:i+1], a[i:], b[i:]); math.Float32bits(got[i]) != math.Float32bits(want[i]) {
					t.Fatalf("%s, %d of %d: got %v, want %v", name, i, n, got[i], want[i])
				}
			}
		}
	}
}

func TestEvens(t *testing.T) {
	a, got := randomFloats(rand.New(rand.NewPCG(5, 5)), 42), make([]float32, 21)
	Evens(got, a)
	for i, value := range got {
		if value != a[2*i] {
			t.Fatalf("place %d: got %v, want %v", i, value, a[2*i])
		}
	}
}

func TestDot(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for n := range 100 {
		a, b, exact := randomFloats(random, n), randomFloats(random, n), 0.0
		for i := range a {
			exact += float64(a[i]) * float64(b[i])
		}
		if got := Dot(a, b); math.Abs(float64(got)-exact) > 1e-4 || n%lanes == 0 && got != dotPortable(a, b) {
			t.Fatalf("length %d: got %v, want %v, and %v in portable bits", n, got, exact, dotPortable(a, b))
		}
	}
}

func TestExpHasFiveDigits(t *testing.T) {
	powers, got := make([]float32, 1200), make([]float32, 1200)
	for i := range powers {
		powers[i] = float32(i)/10 - 40
	}
	Exp(got, powers)
	for i, power := range powers {
		if want := math.Exp(float64(power)); math.Abs(float64(got[i])/want-1) > 1e-5 {
			t.Fatalf("e^%v: got %v, want %v", power, got[i], want)
		}
	}
}

func TestTagNamesTheGreatestRow(t *testing.T) {
	best := []float32{-100, -100, -100}
	for tag, row := range [][]float32{{-1, 2, -9}, {-2, 3, -8}, {-3, 1, -7}} {
		MaxTagged(best, row, uint32(tag))
	}
	if got := []uint8{Tag(best[0]), Tag(best[1]), Tag(best[2])}; !slices.Equal(got, []uint8{0, 1, 2}) {
		t.Fatalf("got %v", got)
	}
}

func TestDifferences(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	for n := range 300 {
		bytes, words, want := make([]uint8, n), make([]int32, n), []int32{}
		for i := range n {
			if random.IntN(5) < n%6 {
				bytes[i], words[i], want = 1<<random.IntN(8), 1<<random.IntN(32), append(want, int32(i))
			}
		}
		ofBytes, ofWords := Differences(make([]int32, n), bytes, make([]uint8, n)), Differences(make([]int32, n), make([]int32, n), words)
		if !slices.Equal(ofBytes, want) || !slices.Equal(ofWords, want) {
			t.Fatalf("got %v and %v, want %v", ofBytes, ofWords, want)
		}
	}
}
