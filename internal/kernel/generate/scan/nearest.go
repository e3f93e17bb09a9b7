package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The layout of scan.Step.
const (
	pickAt   = 0
	targetAt = 32
	offsetAt = 48
	weightAt = 56
	stepSize = 64
)

// Orders for VPSHUFD.
const (
	swapNeighbors = 0b10_11_00_01
	swapPairs     = 0b01_00_11_10
)

// A vector holds a strip's eight bytes of four regions, and then two sums for each.
const regionsPerVector = 4

type nearestKernel struct {
	starts, strips, steps reg.Register
	stepsEnd              reg.GPVirtual
}

func nearest() {
	// tails, read from 8*(4-n) on, sets every bit of the regions after the first n.
	tails := b.GLOBL("tails", b.RODATA|b.NOPTR)
	for i := range 2 * regionsPerVector {
		b.DATA(8*i, operand.I64(-(i / regionsPerVector)))
	}

	b.TEXT("nearestAVX2", b.NOSPLIT, "func(dst []float32, slots []uint16, starts []uint32, strips []byte, steps *byte, count int, most float32)")
	b.Pragma("noescape")
	k := nearestKernel{
		starts: b.Load(b.Param("starts").Base(), b.GP64()), strips: b.Load(b.Param("strips").Base(), b.GP64()),
		steps: b.Load(b.Param("steps"), b.GP64()), stepsEnd: b.GP64(),
	}
	b.IMUL3Q(operand.U8(stepSize), b.Load(b.Param("count"), b.GP64()), k.stepsEnd)
	b.ADDQ(k.steps, k.stepsEnd)
	most := b.YMM()
	b.VBROADCASTSS(b.Load(b.Param("most"), b.XMM()), most)

	eachSlot(8, k.fetch, func(slot reg.GPVirtual) reg.Register {
		at, left, best := b.GP64(), b.GP64(), b.YMM()
		b.MOVL(operand.Mem{Base: k.starts, Index: slot, Scale: 4}, at.As32())
		b.MOVL(operand.Mem{Base: k.starts, Index: slot, Scale: 4, Disp: 4}, left.As32())
		b.SUBQ(at, left)
		b.LEAQ(operand.Mem{Base: k.strips, Index: at, Scale: 8}, at)
		b.VMOVDQA(most, best)

		// Floats that are not negative have the order of their bits.
		for _, loop := range []struct {
			name    string
			vectors int
		}{{"sixteen", 4}, {"eight", 2}} {
			regions := operand.U8(loop.vectors * regionsPerVector)
			b.Label(loop.name)
			b.CMPQ(left, regions)
			b.JL(operand.LabelRef(loop.name + "Done"))
			for _, distances := range k.distances(loop.name, at, loop.vectors) {
				b.VPMINUD(distances, best, best)
			}
			b.ADDQ(operand.U32(32*loop.vectors), at)
			b.SUBQ(regions, left)
			b.JMP(operand.LabelRef(loop.name))
			b.Label(loop.name + "Done")
		}

		b.Label("four")
		b.TESTQ(left, left)
		b.JLE(operand.LabelRef("fourDone"))
		distances, beyond, table := k.distances("four", at, 1)[0], b.GP64(), b.GP64()
		b.MOVQ(operand.U32(regionsPerVector), beyond)
		b.XORQ(table, table)
		b.SUBQ(left, beyond)
		b.CMOVQLT(table, beyond)
		b.LEAQ(tails, table)
		b.VPOR(operand.Mem{Base: table, Index: beyond, Scale: 8}, distances, distances)
		b.VPMINUD(distances, best, best)
		b.ADDQ(operand.U8(32), at)
		b.SUBQ(operand.U8(regionsPerVector), left)
		b.JMP(operand.LabelRef("four"))
		b.Label("fourDone")

		least, other := best.AsX(), b.XMM()
		b.VEXTRACTI128(operand.U8(1), best, other)
		b.VPMINUD(other, least, least)
		b.VPSHUFD(operand.U8(swapPairs), least, other)
		b.VPMINUD(other, least, least)
		return least
	})
}

// eachStep calls body with the step and the address in its strip of the regions at.
func (k nearestKernel) eachStep(label string, at reg.Register, body func(step, stored operand.Mem)) {
	step, stored := b.GP64(), b.GP64()
	b.MOVQ(k.steps, step)
	b.Label(label)
	b.MOVQ(operand.Mem{Base: step, Disp: offsetAt}, stored)
	body(operand.Mem{Base: step}, operand.Mem{Base: at, Index: stored, Scale: 1})
	b.ADDQ(operand.U8(stepSize), step)
	b.CMPQ(step, k.stepsEnd)
	b.JB(operand.LabelRef(label))
}

// fetch asks for the first 17 regions, which are all that most photos have.
func (k nearestKernel) fetch(slot reg.GPVirtual) {
	b.MOVL(operand.Mem{Base: k.starts, Index: slot, Scale: 4}, slot.As32())
	b.LEAQ(operand.Mem{Base: k.strips, Index: slot, Scale: 8}, slot)
	k.eachStep("fetchStep", slot, func(_, stored operand.Mem) {
		for line := range 3 {
			b.PREFETCHT0(stored.Offset(64 * line))
		}
	})
}

// distances sums the steps for the regions at, and gives each distance twice over.
func (k nearestKernel) distances(label string, at reg.Register, vectors int) []reg.VecVirtual {
	sums := make([]reg.VecVirtual, vectors)
	for v := range sums {
		sums[v] = b.YMM()
		b.VXORPS(sums[v], sums[v], sums[v])
	}
	k.eachStep(label+"Step", at, func(step, stored operand.Mem) {
		picks, targets, weight := [2]reg.VecVirtual{b.YMM(), b.YMM()}, [2]reg.VecVirtual{b.YMM(), b.YMM()}, b.YMM()
		for half := range 2 {
			b.VBROADCASTI128(step.Offset(pickAt+16*half), picks[half])
			b.VPBROADCASTQ(step.Offset(targetAt+8*half), targets[half])
		}
		b.VBROADCASTSS(step.Offset(weightAt), weight)
		for v, sum := range sums {
			words := [2]reg.VecVirtual{b.YMM(), b.YMM()}
			b.VMOVDQU(stored.Offset(32*v), words[1])
			for half := range 2 {
				b.VPSHUFB(picks[half], words[1], words[half])
				b.VPSUBW(targets[half], words[half], words[half])
				b.VPMADDWD(words[half], words[half], words[half])
			}
			squares := words[0]
			b.VPADDD(words[1], squares, squares)
			b.VCVTDQ2PS(squares, squares)
			b.VMULPS(weight, squares, squares)
			b.VADDPS(squares, sum, sum)
		}
	})
	for _, sum := range sums {
		swapped := b.YMM()
		b.VPSHUFD(operand.U8(swapNeighbors), sum, swapped)
		b.VADDPS(swapped, sum, sum)
	}
	return sums
}
