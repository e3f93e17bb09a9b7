//go:build !amd64 || purego

package sweep

func exceeds(_ Bits, _, _ []float32, _, _ float32) (done int)       { return 0 }
func resample(_, _, _, _ []float32, _ int, _, _ float32) (done int) { return 0 }
