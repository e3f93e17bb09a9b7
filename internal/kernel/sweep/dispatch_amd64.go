//go:build amd64 && !purego

package sweep

import "golang.org/x/sys/cpu"

// vectored is how many of count values the assembly does.
func vectored(count int) int {
	if cpu.X86.HasAVX2 {
		return count &^ 7
	}
	return 0
}

func exceeds(bits Bits, values, others []float32, scale, offset float32) (done int) {
	if done = vectored(len(values)); done > 0 {
		exceedsAVX2(bits, values, others, scale, offset)
	}
	return done
}

func resample(dst, xs, ys, pixels []float32, width int, lastX, lastY float32) (done int) {
	if done = vectored(len(dst)); done > 0 {
		resampleAVX2(dst, xs, ys, pixels, pixels[width:], float32(width), lastX, lastY)
	}
	return done
}
