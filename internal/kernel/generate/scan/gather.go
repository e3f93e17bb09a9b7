package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// gather asks for every region before it copies any, so that the waits for memory overlap.
func gather() {
	b.TEXT("gatherAhead", b.NOSPLIT, "func(dst, strip []byte, regions []uint32)")
	b.Pragma("noescape")
	dst, strip := b.Load(b.Param("dst").Base(), b.GP64()), b.Load(b.Param("strip").Base(), b.GP64())
	regions, count := b.Load(b.Param("regions").Base(), b.GP64()), b.Load(b.Param("regions").Len(), b.GP64())
	i, value := b.GP64(), b.GP64()
	each := func(label string, body func(stored operand.Mem)) {
		b.XORQ(i, i)
		b.Label(label)
		b.MOVL(operand.Mem{Base: regions, Index: i, Scale: 4}, value.As32())
		body(operand.Mem{Base: strip, Index: value, Scale: width})
		b.INCQ(i)
		b.CMPQ(i, count)
		b.JL(operand.LabelRef(label))
	}
	each("fetch", func(stored operand.Mem) { b.PREFETCHT1(stored) })
	each("copy", func(stored operand.Mem) {
		b.MOVQ(stored, value)
		b.MOVQ(value, operand.Mem{Base: dst, Index: i, Scale: width})
	})
	b.RET()
}
