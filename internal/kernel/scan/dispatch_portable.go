//go:build !amd64 || purego

package scan

func nearest(dst []float32, slots []uint16, starts []uint32, strips []byte, steps []Step, most float32) {
	nearestPortable(dst, slots, starts, strips, steps, most)
}

func rows(dst []float32, slots []uint16, stored []byte, target []int16, weight float32) {
	rowsPortable(dst, slots, stored, target, weight)
}
