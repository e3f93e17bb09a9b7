package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A line is 1<<lineShift regions, whose sums fill one AVX2 vector.
const (
	lineShift = 3
	lineSize  = width << lineShift
	sumsSize  = 4 << lineShift
)

func (v variant) lines() {
	b.TEXT("line"+v.name, b.NOSPLIT, "func(list []uint16, sums []float32, limit float32, strip []byte, step *byte) int")
	b.Pragma("noescape")
	sums, strip := b.Load(b.Param("sums").Base(), b.GP64()), b.Load(b.Param("strip").Base(), b.GP64())
	limit := b.YMM()
	b.VBROADCASTSS(b.Load(b.Param("limit"), limit.AsX()), limit)
	step := v.loadStep(operand.Mem{Base: b.Load(b.Param("step"), b.GP64())})
	evens := v.vector()
	if v.wide() {
		table := b.GLOBL("evens"+v.name, b.RODATA|b.NOPTR)
		for i := range 8 {
			b.DATA(4*i, operand.U32(2*i))
		}
		b.VMOVUPS(table, evens.AsY())
	}
	locate := func(line reg.GPVirtual) (stored, sum operand.Mem) {
		at := b.GP64()
		b.IMUL3Q(operand.U8(sumsSize), line, at)
		return operand.Mem{Base: strip, Index: at, Scale: lineSize / sumsSize}, operand.Mem{Base: sums, Index: at, Scale: 1}
	}

	filter(144, func(line reg.GPVirtual) {
		stored, _ := locate(line)
		b.PREFETCHT0(stored)
	}, func(line reg.GPVirtual) {
		stored, sum := locate(line)
		whole, within := v.lineSums(step, stored, evens), b.GP32()
		const lessOrEqual = operand.U8(2)
		b.VCVTDQ2PS(whole, whole)
		b.VFMADD213PS(sum, step.weight.AsY(), whole)
		b.VMOVUPS(whole, sum)
		b.VCMPPS(lessOrEqual, limit, whole, whole)
		b.VMOVMSKPS(whole, within)
		b.CMPL(within, operand.U8(1))
	})
}

// lineSums adds the halves of each region of a line.
func (v variant) lineSums(step loadedStep, stored operand.Mem, evens reg.VecVirtual) reg.Register {
	sums := step.halves(stored)
	if v.wide() {
		swapped := v.vector()
		b.VPSHUFD(swapNeighbors, sums, swapped)
		b.VPADDD(swapped, sums, sums)
		b.VPERMD(sums, evens, sums)
	} else {
		const swapMiddle = operand.U8(0b11_01_10_00)
		b.VPHADDD(step.halves(stored.Offset(v.size)), sums, sums)
		b.VPERMQ(swapMiddle, sums, sums)
	}
	return sums.AsY()
}

// spread writes whole vectors whether a photo needs them or not; the next photo's overwrite the rest.
func spread() {
	const vectors = (usualRegions + 7) / 8
	constants := b.GLOBL("spreading", b.RODATA|b.NOPTR)
	for i := range 8 {
		b.DATA(2*i, operand.U16(i))
	}
	b.DATA(16, operand.U32(0x7f800000))

	b.TEXT("spreadAVX2", b.NOSPLIT, "func(list []uint16, sums []float32, slots []uint16, totals []float32, starts []uint32, base uint32) int")
	b.Pragma("noescape")
	base := func(name string) reg.Register { return b.Load(b.Param(name).Base(), b.GP64()) }
	listed, sums, slots, totals, starts := base("list"), base("sums"), base("slots"), base("totals"), base("starts")
	left, unlisted, infinite := b.Load(b.Param("slots").Len(), b.GP64()), b.GP64(), b.YMM()
	origin := b.Load(b.Param("base"), b.GP32())
	b.VBROADCASTSS(constants.Offset(16), infinite)
	b.XORQ(unlisted, unlisted)

	b.Label("photo")
	slot, from, to, total := b.GP64(), b.GP64(), b.GP64(), b.YMM()
	b.MOVWQZX(operand.Mem{Base: slots}, slot)
	b.VBROADCASTSS(operand.Mem{Base: totals, Index: slot, Scale: 4}, total)
	for i, region := range []reg.GPVirtual{from, to} {
		b.MOVL(operand.Mem{Base: starts, Index: slot, Scale: 4, Disp: 4 * i}, region.As32())
		b.SUBL(origin, region.As32())
	}

	first, lines := b.GP64(), b.XMM()
	b.MOVQ(from, first)
	b.SHRQ(operand.U8(lineShift), first)
	b.CMPQ(first, unlisted)
	b.CMOVQLT(unlisted, first)
	b.VMOVD(first.As32(), lines)
	b.VPBROADCASTW(lines, lines)
	b.VPADDW(constants, lines, lines)
	b.VMOVDQU(lines, operand.Mem{Base: listed})
	b.LEAQ(operand.Mem{Base: to, Disp: 1<<lineShift - 1}, unlisted)
	b.SHRQ(operand.U8(lineShift), unlisted)
	b.MOVQ(unlisted, slot)
	b.SUBQ(first, slot)
	b.LEAQ(operand.Mem{Base: listed, Index: slot, Scale: 2}, listed)

	b.SHLQ(operand.U8(lineShift), first)
	b.VMOVUPS(infinite, operand.Mem{Base: sums, Index: first, Scale: 4})
	b.Label("round")
	for i := range vectors {
		b.VMOVUPS(total, operand.Mem{Base: sums, Index: from, Scale: 4, Disp: sumsSize * i})
	}
	b.ADDQ(operand.U8(vectors<<lineShift), from)
	b.CMPQ(from, to)
	b.JB(operand.LabelRef("round"))
	b.VMOVUPS(infinite, operand.Mem{Base: sums, Index: to, Scale: 4})

	b.ADDQ(operand.U8(2), slots)
	b.DECQ(left)
	b.JNZ(operand.LabelRef("photo"))
	returnLength(listed)
}
