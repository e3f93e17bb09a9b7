package main

import (
	"fmt"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// scan.Width, and the layout of scan.Step.
const (
	width    = 8
	pickAt   = 0
	targetAt = 32
	offsetAt = 48
	weightAt = 56
	stepSize = 64
)

// stepLoop holds a strip's eight bytes of several regions in a vector.
type stepLoop struct {
	variant
	strips, steps, stepsEnd reg.Register
	labels                  int
}

func (v variant) stepLoop() *stepLoop {
	l := &stepLoop{
		variant: v, strips: b.Load(b.Param("strips").Base(), b.GP64()),
		steps: b.Load(b.Param("steps"), b.GP64()), stepsEnd: b.Load(b.Param("count"), b.GP64()),
	}
	b.IMUL3Q(operand.U8(stepSize), l.stepsEnd, l.stepsEnd)
	b.ADDQ(l.steps, l.stepsEnd)
	return l
}

// eachStep calls body with the step and the address in its strip of the regions at.
func (l *stepLoop) eachStep(at reg.Register, body func(step, stored operand.Mem)) {
	l.labels++
	label, step, offset := fmt.Sprint("step", l.labels), b.GP64(), b.GP64()
	b.MOVQ(l.steps, step)
	b.Label(label)
	b.MOVQ(operand.Mem{Base: step, Disp: offsetAt}, offset)
	body(operand.Mem{Base: step}, operand.Mem{Base: at, Index: offset, Scale: 1})
	b.ADDQ(operand.U8(stepSize), step)
	b.CMPQ(step, l.stepsEnd)
	b.JB(operand.LabelRef(label))
}

// sums adds up the steps for the regions at, and gives two halves of each region's sum.
// It fetches so many bytes ahead, unless that is 0.
func (l *stepLoop) sums(at reg.Register, vectors, ahead int) []reg.VecVirtual {
	sums := make([]reg.VecVirtual, vectors)
	for i := range sums {
		sums[i] = l.vector()
		b.VXORPS(sums[i], sums[i], sums[i])
	}
	l.eachStep(at, func(step, stored operand.Mem) {
		picks, targets, weight := [2]reg.VecVirtual{l.vector(), l.vector()}, [2]reg.VecVirtual{l.vector(), l.vector()}, l.vector()
		for half := range 2 {
			if l.wide() {
				b.VBROADCASTI32X4(step.Offset(pickAt+16*half), picks[half])
			} else {
				b.VBROADCASTI128(step.Offset(pickAt+16*half), picks[half])
			}
			b.VPBROADCASTQ(step.Offset(targetAt+8*half), targets[half])
		}
		b.VBROADCASTSS(step.Offset(weightAt), weight)
		for i, sum := range sums {
			if ahead > 0 && i*l.size%64 == 0 {
				b.PREFETCHT0(stored.Offset(ahead + i*l.size))
			}
			even, odd := l.vector(), l.vector()
			b.VMOVUPS(stored.Offset(i*l.size), odd)
			b.VPSHUFB(picks[0], odd, even)
			b.VPSHUFB(picks[1], odd, odd)
			whole := l.accumulate(odd, targets[1], l.accumulate(even, targets[0], nil))
			b.VCVTDQ2PS(whole, whole)
			b.VFMADD231PS(weight, whole, sum)
		}
	})
	return sums
}
