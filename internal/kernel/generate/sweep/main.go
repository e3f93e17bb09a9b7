// Command sweep writes the AVX2 assembly of package sweep. Each kernel does the
// whole blocks of eight values, and rounds as the portable form does.
package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	b.ConstraintExpr("amd64,!purego")
	exceeds()
	resample()
	b.Generate()
}

func begin(name, signature string) {
	b.TEXT(name, b.NOSPLIT, signature)
	b.Pragma("noescape")
}

func base(name string) reg.Register { return b.Load(b.Param(name).Base(), b.GP64()) }

func broadcast(name string) reg.VecVirtual {
	all := b.YMM()
	b.VBROADCASTSS(b.Load(b.Param(name), b.XMM()), all)
	return all
}

// blocks runs body for each block of a slice, with the index of the block's first value, and returns.
func blocks(slice string, body func(i reg.Register)) {
	i, end := b.GP64(), b.Load(b.Param(slice).Len(), b.GP64())
	b.XORQ(i, i)
	b.ANDQ(operand.I8(-8), end)
	b.JZ(operand.LabelRef("done"))
	b.Label("block")
	body(i)
	b.ADDQ(operand.U8(8), i)
	b.CMPQ(i, end)
	b.JL(operand.LabelRef("block"))
	b.Label("done")
	b.VZEROUPPER()
	b.RET()
}

func floats(base, i reg.Register) operand.Mem { return operand.Mem{Base: base, Index: i, Scale: 4} }

func gather(from operand.Mem) reg.VecVirtual {
	values, every := b.YMM(), b.YMM()
	b.VXORPS(values, values, values)
	b.VPCMPEQD(values, values, every)
	b.VGATHERDPS(every, from, values)
	return values
}

func exceeds() {
	const lessThan = 1
	begin("exceedsAVX2", "func(bits []uint64, values, others []float32, scale, offset float32)")
	bits, values, others, scale, offset := base("bits"), base("values"), base("others"), broadcast("scale"), broadcast("offset")
	blocks("values", func(i reg.Register) {
		limit, mask := b.YMM(), b.GP32()
		b.VMULPS(floats(others, i), scale, limit)
		b.VADDPS(offset, limit, limit)
		b.VCMPPS(operand.U8(lessThan), floats(values, i), limit, limit)
		b.VMOVMSKPS(limit, mask)
		b.MOVB(mask.As8(), operand.Mem{Base: bits})
		b.INCQ(bits)
	})
}

func resample() {
	begin("resampleAVX2", "func(dst, xs, ys, pixels, below []float32, width, lastX, lastY float32)")
	dst, xs, ys, pixels, below := base("dst"), base("xs"), base("ys"), base("pixels"), base("below")
	width, lastX, lastY, zero := broadcast("width"), broadcast("lastX"), broadcast("lastY"), b.YMM()
	b.VXORPS(zero, zero, zero)
	split := func(from operand.Mem, last reg.VecVirtual) (whole, fraction reg.VecVirtual) {
		const towardZero = 3
		whole, fraction = b.YMM(), b.YMM()
		b.VMOVUPS(from, fraction)
		b.VMAXPS(zero, fraction, fraction) // NaN gives 0
		b.VMINPS(last, fraction, fraction)
		b.VROUNDPS(operand.U8(towardZero), fraction, whole)
		b.VSUBPS(whole, fraction, fraction)
		return whole, fraction
	}
	mix := func(from, to, share reg.VecVirtual) reg.VecVirtual {
		b.VSUBPS(from, to, to)
		b.VMULPS(share, to, to)
		b.VADDPS(to, from, to)
		return to
	}
	blocks("dst", func(i reg.Register) {
		column, across := split(floats(xs, i), lastX)
		index, down := split(floats(ys, i), lastY)
		b.VMULPS(width, index, index)
		b.VADDPS(column, index, index)
		b.VCVTTPS2DQ(index, index)
		along := func(row reg.Register) reg.VecVirtual {
			return mix(gather(floats(row, index)), gather(floats(row, index).Offset(4)), across)
		}
		b.VMOVUPS(mix(along(pixels), along(below), down), floats(dst, i))
	})
}
