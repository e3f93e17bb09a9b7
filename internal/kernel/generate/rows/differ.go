package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// differences compares eight elements at a time. The mask of equal ones picks,
// from a table, the places of the others.
func differences() {
	table := b.GLOBL("placesOfZeros", b.RODATA|b.NOPTR)
	for mask := range 256 {
		var places uint64
		for place := 7; place >= 0; place-- {
			if mask>>place&1 == 0 {
				places = places<<8 | uint64(place)
			}
		}
		b.DATA(8*mask, operand.U64(places))
	}
	different("Bytes", table, 1, func(from, to operand.Op) { b.VPMOVZXBD(from, to) })
	different("Words", table, 4, b.VMOVDQU)
}

func different(name string, table operand.Mem, size uint8, load func(from, to operand.Op)) {
	b.TEXT("different"+name+"AVX2", b.NOSPLIT, "func(room []int32, a, b *byte) int")
	b.Pragma("noescape")
	f := &function{index: b.GP64(), end: b.Load(b.Param("room").Len(), b.GP64())}
	room, first, second := b.Load(b.Param("room").Base(), b.GP64()), b.Load(b.Param("a"), b.GP64()), b.Load(b.Param("b"), b.GP64())
	count, places, start, eight := b.GP64(), b.GP64(), constant(0), constant(8)
	b.XORQ(f.index, f.index)
	b.XORQ(count, count)
	b.LEAQ(table, places)
	f.loop(func() {
		x, y, mask := b.YMM(), b.YMM(), b.GP64()
		load(operand.Mem{Base: first, Index: f.index, Scale: size}, x)
		load(operand.Mem{Base: second, Index: f.index, Scale: size}, y)
		b.VMOVMSKPS(apply(b.VPCMPEQD, x, y), mask.As32())
		b.VPMOVZXBD(operand.Mem{Base: places, Index: mask, Scale: 8}, x)
		b.VMOVDQU(apply(b.VPADDD, x, start), operand.Mem{Base: room, Index: count, Scale: 4})
		b.VPADDD(eight, start, start)
		b.XORQ(operand.U32(255), mask)
		b.POPCNTQ(mask, mask)
		b.ADDQ(mask, count)
	})
	b.Store(count, b.ReturnIndex(0))
	finish()
}
