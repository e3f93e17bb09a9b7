package main

import (
	"fmt"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// combine multiplies and adds in separate steps, not fused, so that it rounds
// exactly as the portable form does.
func combine() {
	b.TEXT("combineAVX2", b.NOSPLIT, "func(dst, src []float32, stride int, weights []float32)")
	b.Pragma("noescape")
	dst := b.Load(b.Param("dst").Base(), b.GP64())
	left := b.Load(b.Param("dst").Len(), b.GP64())
	src := b.Load(b.Param("src").Base(), b.GP64())
	stride := b.Load(b.Param("stride"), b.GP64())
	weights := b.Load(b.Param("weights").Base(), b.GP64())
	taps := b.Load(b.Param("weights").Len(), b.GP64())
	b.SHLQ(operand.U8(2), stride)

	for _, vectors := range []int{8, 4, 2, 1} {
		label := func(name string) string { return fmt.Sprint(name, vectors) }
		b.Label(label("block"))
		b.CMPQ(left, operand.U32(8*vectors))
		b.JL(operand.LabelRef(label("done")))
		sums := make([]reg.VecVirtual, vectors)
		for i := range sums {
			sums[i] = b.YMM()
			b.VXORPS(sums[i], sums[i], sums[i])
		}
		row, tap, weight, product := b.GP64(), b.GP64(), b.YMM(), b.YMM()
		b.MOVQ(src, row)
		b.XORQ(tap, tap)
		b.Label(label("tap"))
		b.VBROADCASTSS(operand.Mem{Base: weights, Index: tap, Scale: 4}, weight)
		for i, sum := range sums {
			b.VMULPS(operand.Mem{Base: row, Disp: 32 * i}, weight, product)
			b.VADDPS(product, sum, sum)
		}
		b.ADDQ(stride, row)
		b.INCQ(tap)
		b.CMPQ(tap, taps)
		b.JL(operand.LabelRef(label("tap")))
		for i, sum := range sums {
			b.VMOVUPS(sum, operand.Mem{Base: dst, Disp: 32 * i})
		}
		b.ADDQ(operand.U32(32*vectors), dst)
		b.ADDQ(operand.U32(32*vectors), src)
		b.SUBQ(operand.U32(8*vectors), left)
		b.JMP(operand.LabelRef(label("block")))
		b.Label(label("done"))
	}
	b.VZEROUPPER()
	b.RET()
}
