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

// loadedStep is a scan.Step in vectors.
type loadedStep struct {
	variant
	picks, targets [2]reg.VecVirtual
	weight         reg.VecVirtual
}

func (v variant) loadStep(address operand.Mem) loadedStep {
	s := loadedStep{variant: v, weight: v.vector()}
	for half := range 2 {
		if s.picks[half], s.targets[half] = v.vector(), v.vector(); v.wide() {
			b.VBROADCASTI32X4(address.Offset(pickAt+16*half), s.picks[half])
		} else {
			b.VBROADCASTI128(address.Offset(pickAt+16*half), s.picks[half])
		}
		b.VPBROADCASTQ(address.Offset(targetAt+8*half), s.targets[half])
	}
	b.VBROADCASTSS(address.Offset(weightAt), s.weight)
	return s
}

// halves gives two whole numbers for each region of a vector, which add up to its unweighted sum.
func (s loadedStep) halves(stored operand.Mem) reg.VecVirtual {
	even, odd := s.vector(), s.vector()
	b.VMOVUPS(stored, odd)
	b.VPSHUFB(s.picks[0], odd, even)
	b.VPSHUFB(s.picks[1], odd, odd)
	return s.accumulate(odd, s.targets[1], s.accumulate(even, s.targets[0], nil))
}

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
func (l *stepLoop) sums(at reg.Register, vectors int) []reg.VecVirtual {
	sums := make([]reg.VecVirtual, vectors)
	for i := range sums {
		sums[i] = l.vector()
		b.VXORPS(sums[i], sums[i], sums[i])
	}
	l.eachStep(at, func(address, stored operand.Mem) {
		step := l.loadStep(address)
		for i, sum := range sums {
			halves := step.halves(stored.Offset(i * l.size))
			b.VCVTDQ2PS(halves, halves)
			b.VFMADD231PS(step.weight, halves, sum)
		}
	})
	return sums
}
