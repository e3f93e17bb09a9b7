package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func rows() {
	b.TEXT("rowsAVX2", b.NOSPLIT, "func(dst []float32, slots []uint16, stored []byte, target []int16, weight float32)")
	b.Pragma("noescape")
	stored := b.Load(b.Param("stored").Base(), b.GP64())
	target := b.Load(b.Param("target").Base(), b.GP64())
	width := b.Load(b.Param("target").Len(), b.GP64())
	weight := b.Load(b.Param("weight"), b.XMM())

	eachSlot(32, func(slot reg.GPVirtual) {
		b.IMULQ(width, slot)
		b.PREFETCHT0(operand.Mem{Base: stored, Index: slot, Scale: 1})
	}, func(row reg.GPVirtual) reg.Register {
		b.IMULQ(width, row)
		b.ADDQ(stored, row)
		k, sum, words := b.GP64(), b.YMM(), b.YMM()
		b.XORQ(k, k)
		b.VPXOR(sum, sum, sum)
		b.Label("unit")
		b.VPMOVSXBW(operand.Mem{Base: row, Index: k, Scale: 1}, words)
		b.VPSUBW(operand.Mem{Base: target, Index: k, Scale: 2}, words, words)
		b.VPMADDWD(words, words, words)
		b.VPADDD(words, sum, sum)
		b.ADDQ(operand.U8(16), k)
		b.CMPQ(k, width)
		b.JL(operand.LabelRef("unit"))

		total, other := sum.AsX(), words.AsX()
		b.VEXTRACTI128(operand.U8(1), sum, other)
		b.VPADDD(other, total, total)
		for _, order := range []operand.U8{swapPairs, swapNeighbors} {
			b.VPSHUFD(order, total, other)
			b.VPADDD(other, total, total)
		}
		b.VCVTDQ2PS(total, total)
		b.VMULSS(weight, total, total)
		return total
	})
}
