// Command scan writes the scan package's AVX2 assembly.
package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	b.ConstraintExpr("amd64,!purego")
	nearest()
	rows()
	b.Generate()
}

// eachSlot stores in dst what measure gives for each of slots. Sifting leaves
// gaps that the processor cannot foresee, so fetch is called for each slot some way ahead.
func eachSlot(ahead int, fetch func(slot reg.GPVirtual), measure func(slot reg.GPVirtual) reg.Register) {
	dst := b.Load(b.Param("dst").Base(), b.GP64())
	slots := b.Load(b.Param("slots").Base(), b.GP64())
	count := b.Load(b.Param("slots").Len(), b.GP64())
	i, slot := b.GP64(), b.GP64()
	b.XORQ(i, i)

	b.Label("slot")
	b.CMPQ(i, count)
	b.JGE(operand.LabelRef("fetched"))
	b.MOVWQZX(operand.Mem{Base: slots, Index: i, Scale: 2}, slot)
	fetch(slot)
	b.Label("fetched")
	b.INCQ(i)
	b.MOVQ(i, slot)
	b.SUBQ(operand.U8(ahead+1), slot)
	b.JL(operand.LabelRef("slot"))
	b.CMPQ(slot, count)
	b.JGE(operand.LabelRef("done"))
	b.MOVWQZX(operand.Mem{Base: slots, Index: slot, Scale: 2}, slot)
	b.VMOVSS(measure(slot), operand.Mem{Base: dst, Index: i, Scale: 4, Disp: -4 * (ahead + 1)})
	b.JMP(operand.LabelRef("slot"))

	b.Label("done")
	b.VZEROUPPER()
	b.RET()
}
