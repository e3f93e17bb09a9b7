package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (v variant) add() {
	const vectors, ahead = 4, 2048
	b.TEXT("add"+v.name, b.NOSPLIT, "func(sums []float32, within []uint64, limit float32, strips []byte, steps *byte, count int)")
	b.Pragma("noescape")
	l, limit := v.stepLoop(), v.vector()
	sums, left := b.Load(b.Param("sums").Base(), b.GP64()), b.Load(b.Param("sums").Len(), b.GP64())
	within := b.Load(b.Param("within").Base(), b.GP64())
	b.VBROADCASTSS(b.Load(b.Param("limit"), limit.AsX()), limit)
	order := v.pairOrder()

	b.Label("block")
	halves, regions := l.sums(l.strips, vectors, ahead), 2*v.size/width
	for i := range vectors / 2 {
		sum, stored := v.addPairs(halves[2*i], halves[2*i+1], order), operand.Mem{Base: sums, Disp: i * v.size}
		b.VADDPS(stored, sum, sum)
		b.VMOVUPS(sum, stored)
		const lessOrEqual = operand.U8(2)
		if bits := (operand.Mem{Base: within, Disp: i * regions / 8}); v.wide() {
			mask := b.K()
			b.VCMPPS(lessOrEqual, limit, sum, mask)
			b.KMOVW(mask, bits)
		} else {
			mask := b.GP32()
			b.VCMPPS(lessOrEqual, limit, sum, sum)
			b.VMOVMSKPS(sum, mask)
			b.MOVB(mask.As8(), bits)
		}
	}
	regions *= vectors / 2
	b.ADDQ(operand.U32(width*regions), l.strips)
	b.ADDQ(operand.U32(4*regions), sums)
	b.ADDQ(operand.U8(regions/8), within)
	b.SUBQ(operand.U8(regions), left)
	b.JG(operand.LabelRef("block"))
	b.VZEROUPPER()
	b.RET()
}

// pairOrder loads what puts back in order the regions that addPairs interleaves two by two.
func (v variant) pairOrder() reg.VecVirtual {
	table, lanes, order := b.GLOBL("order"+v.name, b.RODATA|b.NOPTR), v.size/4, v.vector()
	for region := range lanes {
		source, place := region/(lanes/2), region%(lanes/2)
		b.DATA(4*region, operand.U32(place/2*4+source*2+place%2))
	}
	b.VMOVUPS(table, order)
	return order
}

// addPairs makes one vector of whole sums from two of halves.
func (v variant) addPairs(first, second, order reg.VecVirtual) reg.VecVirtual {
	const evens, odds = operand.U8(0b10_00_10_00), operand.U8(0b11_01_11_01)
	sum := v.vector()
	b.VSHUFPS(evens, second, first, sum)
	b.VSHUFPS(odds, second, first, first)
	b.VADDPS(first, sum, sum)
	b.VPERMPS(sum, order, sum)
	return sum
}

// spread writes a round of regions whether a photo has so many or not; the next photo's overwrite the rest.
func spread() {
	const vectors = (usualRegions + 7) / 8
	b.TEXT("spreadAVX2", b.NOSPLIT, "func(sums, totals []float32, starts []uint32)")
	b.Pragma("noescape")
	next, starts := b.Load(b.Param("sums").Base(), b.GP64()), b.Load(b.Param("starts").Base(), b.GP64())
	totals, count := b.Load(b.Param("totals").Base(), b.GP64()), b.Load(b.Param("totals").Len(), b.GP64())
	photo, at, regions, total := b.GP64(), b.GP64(), b.GP64(), b.YMM()
	b.XORQ(photo, photo)

	b.Label("photo")
	b.VBROADCASTSS(operand.Mem{Base: totals, Index: photo, Scale: 4}, total)
	b.MOVL(operand.Mem{Base: starts, Index: photo, Scale: 4, Disp: 4}, regions.As32())
	b.SUBL(operand.Mem{Base: starts, Index: photo, Scale: 4}, regions.As32())
	b.MOVQ(next, at)
	b.LEAQ(operand.Mem{Base: next, Index: regions, Scale: 4}, next)
	b.Label("round")
	for i := range vectors {
		b.VMOVUPS(total, operand.Mem{Base: at, Disp: 32 * i})
	}
	b.ADDQ(operand.U32(32*vectors), at)
	b.CMPQ(at, next)
	b.JB(operand.LabelRef("round"))
	b.INCQ(photo)
	b.CMPQ(photo, count)
	b.JL(operand.LabelRef("photo"))
	b.VZEROUPPER()
	b.RET()
}
