//go:build !amd64 || purego

package kernel

// Without the assembly, its share of every row is empty.
func inVectors[V any]([]V) int { return 0 }

func sumAVX2(_, _, _ []float32)               {}
func subtractAVX2(_, _, _ []float32)          {}
func multiplyAVX2(_, _, _ []float32)          {}
func divideAVX2(_, _, _ []float32)            {}
func maxAVX2(_, _, _ []float32)               {}
func addProductAVX2(_, _, _ []float32)        {}
func affineAVX2(_, _ []float32, _, _ float32) {}
func rectifyAVX2(_, _, _ []float32)           {}
func maxTaggedAVX2(_, _ []float32, _ uint32)  {}
func evensAVX2(_, _ []float32)                {}
func expAVX2(_, _ []float32)                  {}
func dotAVX2(_, _ []float32, _ *float32)      {}

func differentBytesAVX2(_ []int32, _, _ *byte) int { return 0 }
func differentWordsAVX2(_ []int32, _, _ *byte) int { return 0 }
