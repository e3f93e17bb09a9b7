package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

func roots() {
	b.TEXT("rootsAVX2", b.NOSPLIT, "func(dst, src []float32, scale float32)")
	b.Pragma("noescape")
	dst := b.Load(b.Param("dst").Base(), b.GP64())
	left := b.Load(b.Param("dst").Len(), b.GP64())
	src := b.Load(b.Param("src").Base(), b.GP64())
	scale, values := b.YMM(), b.YMM()
	b.VBROADCASTSS(b.Load(b.Param("scale"), b.XMM()), scale)
	b.Label("block")
	b.CMPQ(left, operand.U8(8))
	b.JL(operand.LabelRef("done"))
	b.VMULPS(operand.Mem{Base: src}, scale, values)
	b.VSQRTPS(values, values)
	b.VMOVUPS(values, operand.Mem{Base: dst})
	b.ADDQ(operand.U8(32), dst)
	b.ADDQ(operand.U8(32), src)
	b.SUBQ(operand.U8(8), left)
	b.JMP(operand.LabelRef("block"))
	b.Label("done")
	b.VZEROUPPER()
	b.RET()
}
