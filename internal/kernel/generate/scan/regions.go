package main

import (
	"fmt"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// usualRegions are all that most photos have. They are fetched ahead and summed in one round.
const usualRegions = 17

// tailMasks returns the middle of 64 clear bytes and 64 set ones. Read from n
// regions before it, they turn the sums of all but n regions into NaN.
func tailMasks() operand.Mem {
	masks := b.GLOBL("tails", b.RODATA|b.NOPTR)
	for i := range 16 {
		b.DATA(8*i, operand.I64(-(i / 8)))
	}
	return masks.Offset(64)
}

type regionLoop struct {
	*stepLoop
	starts reg.Register
}

func (v variant) regions(tails operand.Mem) {
	b.TEXT("region"+v.name, b.NOSPLIT,
		"func(list []uint16, totals []float32, limit float32, terms []float32, starts []uint32, strips []byte, steps *byte, count int, most float32) int")
	b.Pragma("noescape")
	l := &regionLoop{v.stepLoop(), b.Load(b.Param("starts").Base(), b.GP64())}
	most := v.vector()
	b.Load(b.Param("most"), most.AsX())

	filterPhotos(24, func() { b.VBROADCASTSS(most.AsX(), most) }, l.fetch, func(slot reg.GPVirtual, total operand.Mem) reg.Register {
		at, left, least := b.GP64(), b.GP64(), v.vector()
		b.MOVL(operand.Mem{Base: l.starts, Index: slot, Scale: 4}, at.As32())
		b.MOVL(operand.Mem{Base: l.starts, Index: slot, Scale: 4, Disp: 4}, left.As32())
		b.SUBQ(at, left)
		b.LEAQ(operand.Mem{Base: l.strips, Index: at, Scale: width}, at)
		b.VMOVAPS(most, least)
		l.rounds(at, left, least, tails)

		term := operand.Mem{Base: b.Load(b.Param("terms").Base(), b.GP64()), Index: slot, Scale: 4}
		found, sum := v.fold(least, b.VMINPS), b.XMM()
		b.VSUBSS(term, found, sum)
		b.VMOVSS(found, term)
		b.VADDSS(total, sum, sum)
		return sum
	})
}

// rounds lowers least by the regions at, in as few vectors as hold those that are left.
func (l *regionLoop) rounds(at, left reg.GPVirtual, least reg.VecVirtual, tails operand.Mem) {
	each := l.size / width
	b.Label("round")
	for vectors := (usualRegions + each - 1) / each; vectors > 0; vectors-- {
		fewer := fmt.Sprint("fewerThan", vectors)
		b.CMPQ(left, operand.U8((vectors-1)*each))
		b.JLE(operand.LabelRef(fewer))
		sums := l.sums(at, vectors)
		for _, sum := range sums {
			swapped := l.vector()
			b.VPSHUFD(swapNeighbors, sum, swapped)
			b.VADDPS(swapped, sum, sum)
		}

		extra, mask := b.GP64(), b.GP64()
		b.XORQ(mask, mask)
		b.MOVQ(operand.U32(vectors*each), extra)
		b.SUBQ(left, extra)
		b.CMOVQLT(mask, extra)
		b.LEAQ(tails.Offset(-l.size), mask)
		b.VORPS(operand.Mem{Base: mask, Index: extra, Scale: width}, sums[vectors-1], sums[vectors-1])
		for _, sum := range sums {
			b.VMINPS(least, sum, least) // gives least if sum is NaN
		}
		b.ADDQ(operand.U32(vectors*l.size), at)
		b.SUBQ(operand.U8(vectors*each), left)
		b.JG(operand.LabelRef("round"))
		b.JMP(operand.LabelRef("roundsDone"))
		b.Label(fewer)
	}
	b.Label("roundsDone")
}

func (l *regionLoop) fetch(slot reg.GPVirtual) {
	b.MOVL(operand.Mem{Base: l.starts, Index: slot, Scale: 4}, slot.As32())
	b.LEAQ(operand.Mem{Base: l.strips, Index: slot, Scale: width}, slot)
	l.eachStep(slot, func(_, stored operand.Mem) {
		for line := 0; line < usualRegions*width; line += 64 {
			b.PREFETCHT0(stored.Offset(line))
		}
	})
}
