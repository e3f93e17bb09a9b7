package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// filter ends a function by keeping, in place, those of its list for which test
// clears the carry flag. The list has gaps that the processor cannot foresee, so
// fetch is called for each item some way ahead.
func filter(ahead int, fetch, test func(item reg.GPVirtual)) {
	next := b.Load(b.Param("list").Base(), b.GP64())
	end := b.Load(b.Param("list").Len(), b.GP64())
	b.LEAQ(operand.Mem{Base: next, Index: end, Scale: 2}, end)
	kept, item := b.GP64(), b.GP64()
	b.MOVQ(next, kept)
	fetchAt := func(at reg.Register, otherwise string) {
		b.CMPQ(at, end)
		b.JAE(operand.LabelRef(otherwise))
		b.MOVWQZX(operand.Mem{Base: at}, item)
		fetch(item)
	}

	early, left := b.GP64(), b.GP64()
	b.MOVQ(next, early)
	b.MOVQ(operand.U32(ahead), left)
	b.Label("start")
	fetchAt(early, "item")
	b.ADDQ(operand.U8(2), early)
	b.DECQ(left)
	b.JNZ(operand.LabelRef("start"))

	b.Label("item")
	b.CMPQ(next, end)
	b.JAE(operand.LabelRef("done"))
	b.LEAQ(operand.Mem{Base: next, Disp: 2 * ahead}, item)
	fetchAt(item, "fetched")
	b.Label("fetched")
	b.MOVWQZX(operand.Mem{Base: next}, item)
	b.ADDQ(operand.U8(2), next)
	test(item)
	after := b.GP64()
	b.MOVW(item.As16(), operand.Mem{Base: kept})
	b.LEAQ(operand.Mem{Base: kept, Disp: 2}, after)
	b.CMOVQCC(after, kept)
	b.JMP(operand.LabelRef("item"))

	b.Label("done")
	returnLength(kept)
}

// returnLength returns how many items of the list come before end.
func returnLength(end reg.Register) {
	b.VZEROUPPER()
	b.SUBQ(b.Load(b.Param("list").Base(), b.GP64()), end)
	b.SHRQ(operand.U8(1), end)
	b.Store(end, b.ReturnIndex(0))
	b.RET()
}

// filterPhotos stores the total that measure gives for each listed slot, and keeps those within the limit.
func filterPhotos(ahead int, prepare func(), fetch func(slot reg.GPVirtual), measure func(slot reg.GPVirtual, total operand.Mem) reg.Register) {
	totals, limit := b.Load(b.Param("totals").Base(), b.GP64()), b.Load(b.Param("limit"), b.XMM())
	prepare() // after the loads, whose SSE instructions are slow once wide registers are in use
	filter(ahead, fetch, func(slot reg.GPVirtual) {
		stored := operand.Mem{Base: totals, Index: slot, Scale: 4}
		total := measure(slot, stored)
		b.VMOVSS(total, stored)
		b.VUCOMISS(total, limit)
	})
}
