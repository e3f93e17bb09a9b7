package kernel

import "math"

// Roots sets dst[i] to the square root of scale * src[i]. dst may be src.
func Roots(dst, src []float32, scale float32) { roots(dst, src[:len(dst)], scale) }

func rootsPortable(dst, src []float32, scale float32) {
	for i, value := range src {
		dst[i] = float32(math.Sqrt(float64(scale * value)))
	}
}
