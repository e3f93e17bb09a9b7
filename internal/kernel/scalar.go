package kernel

import "math"

// Log2 reads a positive float's bits as a number, which is its base-2 logarithm
// to within 0.09 and rises with it. That is enough for a feature or a bin.
func Log2(x float32) float32 { return float32(int32(math.Float32bits(x)))*(1.0/(1<<23)) - 127 }

// Sqrt is the square root in single precision, of 0 for a negative rounding error.
func Sqrt(x float32) float32 {
	bits := math.Float32bits(x)
	return float32(math.Sqrt(float64(math.Float32frombits(bits &^ uint32(int32(bits)>>31)))))
}

// Abs is the absolute value in single precision.
func Abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Bit is 1 for true and 0 for false. It compiles without a branch.
func Bit(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
