package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// rowSize is scan.RowSize.
const rowSize = 64

func (v variant) rows() {
	b.TEXT("row"+v.name, b.NOSPLIT, "func(list []uint16, totals []float32, limit float32, stored []byte, target *int16, weight float32) int")
	b.Pragma("noescape")
	stored, target := b.Load(b.Param("stored").Base(), b.GP64()), b.Load(b.Param("target"), b.GP64())
	weight := b.Load(b.Param("weight"), b.XMM())
	targets := make([]reg.VecVirtual, 2*rowSize/v.size)
	rowOf := func(slot reg.GPVirtual) operand.Mem {
		at := b.GP64()
		b.IMUL3Q(operand.U8(rowSize), slot, at)
		return operand.Mem{Base: stored, Index: at, Scale: 1}
	}

	filterPhotos(112, func() {
		for i := range targets {
			targets[i] = v.vector()
			b.VMOVUPS(operand.Mem{Base: target, Disp: i * v.size}, targets[i])
		}
	}, func(slot reg.GPVirtual) { b.PREFETCHT0(rowOf(slot)) }, func(slot reg.GPVirtual, _ operand.Mem) reg.Register {
		var sum reg.VecVirtual
		row := rowOf(slot)
		for i, target := range targets {
			words := v.vector()
			b.VPMOVSXBW(row.Offset(i*v.size/2), words)
			sum = v.accumulate(words, target, sum)
		}
		total, other := v.fold(sum, b.VPADDD), b.XMM()
		b.VPSHUFD(swapNeighbors, total, other)
		b.VPADDD(other, total, total)
		b.VCVTDQ2PS(total, total)
		b.VMULSS(weight, total, total)
		return total
	})
}
