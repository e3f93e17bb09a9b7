package main

import (
	"math"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

func binary(name string, op instruction) {
	f := begin(name, "dst, a, b", "")
	f.store(func() vector { return apply(op, f.load("a"), f.at("b")) })
}

func addProduct() {
	f := begin("addProduct", "dst, a, b", "")
	f.store(func() vector { return apply(b.VADDPS, apply(b.VMULPS, f.load("a"), f.at("b")), f.at("dst")) })
}

func affine() {
	f := begin("affine", "dst, a", ", scale, offset float32")
	scale, offset := parameter("scale"), parameter("offset")
	f.store(func() vector { return apply(b.VADDPS, apply(b.VMULPS, scale, f.at("a")), offset) })
}

func rectify() {
	f := begin("rectify", "dst, a, b", "")
	zero := number(0)
	f.store(func() vector { return apply(b.VMAXPS, apply(b.VADDPS, f.load("a"), f.at("b")), zero) })
}

func maxTagged() {
	f := begin("maxTagged", "dst, a", ", tag uint32")
	keep, tag := constant(^uint32(15)), parameter("tag")
	f.store(func() vector {
		return apply(b.VMAXPS, apply(b.VORPS, apply(b.VANDPS, keep, f.at("a")), tag), f.at("dst"))
	})
}

func evens() {
	f := begin("evens", "dst, a", "")
	f.store(func() vector {
		pairs, v := operand.Mem{Base: f.rows["a"], Index: f.index, Scale: 8}, b.YMM()
		b.VMOVUPS(pairs, v)
		b.VSHUFPS(operand.U8(0b10_00_10_00), pairs.Offset(32), v, v)
		b.VPERMPD(operand.U8(0b11_01_10_00), v, v)
		return v
	})
}

func exp() {
	f := begin("exp", "dst, a", "")
	least, log2e, rounder := number(-40), number(math.Log2E), number(3<<22)
	var series []vector
	for _, c := range []float32{1.5403530e-4, 1.3333558e-3, 9.6181291e-3, 5.5504109e-2, 0.24022651, math.Ln2, 1} {
		series = append(series, number(c))
	}
	f.store(func() vector {
		power := apply(b.VMULPS, apply(b.VMAXPS, f.load("a"), least), log2e)
		whole := apply(b.VADDPS, power, rounder)
		fraction, sum := apply(b.VSUBPS, power, apply(b.VSUBPS, whole, rounder)), series[0]
		for _, c := range series[1:] {
			sum = apply(b.VADDPS, apply(b.VMULPS, sum, fraction), c)
		}
		return apply(b.VPADDD, sum, apply(b.VPSLLD, whole, operand.U8(23)))
	})
}

func dot() {
	f := begin("dot", "a, b", ", total *float32")
	sums, half := b.YMM(), b.XMM()
	b.VXORPS(sums, sums, sums)
	f.loop(func() { b.VADDPS(apply(b.VMULPS, f.load("a"), f.at("b")), sums, sums) })
	b.VEXTRACTF128(operand.U8(1), sums, half)
	b.VADDPS(sums.AsX(), half, half)
	b.VMOVHLPS(half, half, sums.AsX())
	b.VADDPS(sums.AsX(), half, half)
	b.VMOVSHDUP(half, sums.AsX())
	b.VADDSS(sums.AsX(), half, half)
	b.VMOVSS(half, operand.Mem{Base: b.Load(b.Param("total"), b.GP64())})
	finish()
}
