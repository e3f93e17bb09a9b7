//go:build amd64 && !purego

package kernel

import "golang.org/x/sys/cpu"

// inVectors returns how many of a row's first numbers the assembly can take.
func inVectors[V any](row []V) int {
	if cpu.X86.HasAVX2 {
		return len(row) &^ (lanes - 1)
	}
	return 0
}

func combine(dst, src []float32, stride int, weights []float32) {
	if !cpu.X86.HasAVX2 || len(dst) < lanes {
		combinePortable(dst, src, stride, weights)
		return
	}
	combineAVX2(dst, src, stride, weights)
	if len(dst)%lanes != 0 {
		last := len(dst) - lanes // overlaps what is done, with the same result
		combineAVX2(dst[last:], src[last:], stride, weights)
	}
}

func roots(dst, src []float32, scale float32) {
	done := 0
	if cpu.X86.HasAVX2 {
		rootsAVX2(dst, src, scale)
		done = len(dst) / lanes * lanes
	}
	rootsPortable(dst[done:], src[done:], scale)
}
