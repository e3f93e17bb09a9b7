//go:build !amd64 || purego

package kernel

func combine(dst, src []float32, stride int, weights []float32) {
	combinePortable(dst, src, stride, weights)
}

func roots(dst, src []float32, scale float32) { rootsPortable(dst, src, scale) }
