// Package kernel holds the few inner loops that are worth vector instructions.
// Each has a portable form that gives the same bits.
package kernel

//go:generate go run -C generate . -out ../avx2_amd64.s -stubs ../avx2_amd64.go -pkg kernel

// Combine sets dst[i] to the sum over k of weights[k] * src[i + k*stride].
//
// With stride 1 it is a horizontal filter, with a picture's width a vertical
// one, and with a matrix's row length a vector-matrix product. dst must not
// overlap src.
func Combine(dst, src []float32, stride int, weights []float32) {
	if len(dst) == 0 || len(weights) == 0 {
		clear(dst)
		return
	}
	_ = src[(len(weights)-1)*stride+len(dst)-1] // the assembly checks no bounds
	combine(dst, src, stride, weights)
}

func combinePortable(dst, src []float32, stride int, weights []float32) {
	clear(dst)
	for k, weight := range weights {
		for i, value := range src[k*stride:][:len(dst)] {
			dst[i] += float32(weight * value) // the conversion forbids fusing
		}
	}
}
