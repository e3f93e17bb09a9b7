//go:build amd64 && !purego

package scan

import "golang.org/x/sys/cpu"

func nearest(dst []float32, slots []uint16, starts []uint32, strips []byte, steps []Step, most float32) {
	if cpu.X86.HasAVX2 {
		nearestAVX2(dst, slots, starts, strips, &steps[0].pick[0][0], len(steps), most)
	} else {
		nearestPortable(dst, slots, starts, strips, steps, most)
	}
}

func rows(dst []float32, slots []uint16, stored []byte, target []int16, weight float32) {
	if cpu.X86.HasAVX2 {
		rowsAVX2(dst, slots, stored, target, weight)
	} else {
		rowsPortable(dst, slots, stored, target, weight)
	}
}
