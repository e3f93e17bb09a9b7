// Command scan writes the scan package's assembly: each loop for AVX2 and for
// AVX-512, and each of those for squares and for products.
package main

import (
	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	b.ConstraintExpr("amd64,!purego")
	tails := tailMasks()
	for _, v := range []variant{{"SquaresAVX2", 32, true}, {"ProductsAVX2", 32, false}, {"SquaresAVX512", 64, true}, {"ProductsAVX512", 64, false}} {
		v.rows()
		v.regions(tails)
		v.add()
	}
	spread()
	gather()
	b.Generate()
}

// variant is one version of a loop.
type variant struct {
	name    string
	size    int // of a vector, in bytes
	squares bool
}

func (v variant) wide() bool { return v.size == 64 }

func (v variant) vector() reg.VecVirtual {
	if v.wide() {
		return b.ZMM()
	}
	return b.YMM()
}

// accumulate compares words with a target, which spoils them, and adds up pairs
// of the results in sum. If that is nil, they start one.
func (v variant) accumulate(words, target, sum reg.VecVirtual) reg.VecVirtual {
	if v.squares {
		b.VPSUBW(target, words, words)
		target = words
	}
	switch {
	case sum == nil:
		b.VPMADDWD(target, words, words)
		return words
	case v.wide():
		b.VPDPWSSD(target, words, sum)
	default:
		b.VPMADDWD(target, words, words)
		b.VPADDD(words, sum, sum)
	}
	return sum
}

// Orders for VPSHUFD.
const (
	swapNeighbors = operand.U8(0b10_11_00_01)
	swapPairs     = operand.U8(0b01_00_11_10)
)

// fold combines a vector's even lanes into its first, and its odd lanes into its second.
func (v variant) fold(values reg.VecVirtual, combine func(...operand.Op)) reg.Register {
	other := v.vector()
	if v.wide() {
		b.VEXTRACTI64X4(operand.U8(1), values, other.AsY())
		combine(other.AsY(), values.AsY(), values.AsY())
	}
	b.VEXTRACTI128(operand.U8(1), values.AsY(), other.AsX())
	combine(other.AsX(), values.AsX(), values.AsX())
	b.VPSHUFD(swapPairs, values.AsX(), other.AsX())
	combine(other.AsX(), values.AsX(), values.AsX())
	return values.AsX()
}

// sift stores the total that measure gives for each of slots, and keeps those
// within the limit. Sifting leaves gaps that the processor cannot foresee, so
// fetch is called for each slot some way ahead.
func sift(ahead int, prepare func(), fetch func(slot reg.GPVirtual), measure func(slot reg.GPVirtual, total operand.Mem) reg.Register) {
	next := b.Load(b.Param("slots").Base(), b.GP64())
	end := b.Load(b.Param("slots").Len(), b.GP64())
	b.LEAQ(operand.Mem{Base: next, Index: end, Scale: 2}, end)
	totals, limit := b.Load(b.Param("totals").Base(), b.GP64()), b.Load(b.Param("limit"), b.XMM())
	prepare() // after the loads, whose SSE instructions are slow once wide registers are in use
	kept, slot := b.GP64(), b.GP64()
	b.MOVQ(next, kept)
	fetchAt := func(at reg.Register, otherwise string) {
		b.CMPQ(at, end)
		b.JAE(operand.LabelRef(otherwise))
		b.MOVWQZX(operand.Mem{Base: at}, slot)
		fetch(slot)
	}

	early, left := b.GP64(), b.GP64()
	b.MOVQ(next, early)
	b.MOVQ(operand.U32(ahead), left)
	b.Label("start")
	fetchAt(early, "slot")
	b.ADDQ(operand.U8(2), early)
	b.DECQ(left)
	b.JNZ(operand.LabelRef("start"))

	b.Label("slot")
	b.CMPQ(next, end)
	b.JAE(operand.LabelRef("done"))
	b.LEAQ(operand.Mem{Base: next, Disp: 2 * ahead}, slot)
	fetchAt(slot, "fetched")
	b.Label("fetched")
	b.MOVWQZX(operand.Mem{Base: next}, slot)
	b.ADDQ(operand.U8(2), next)
	stored := operand.Mem{Base: totals, Index: slot, Scale: 4}
	total, after := measure(slot, stored), b.GP64()
	b.VMOVSS(total, stored)
	b.MOVW(slot.As16(), operand.Mem{Base: kept})
	b.LEAQ(operand.Mem{Base: kept, Disp: 2}, after)
	b.VUCOMISS(total, limit)
	b.CMOVQCC(after, kept)
	b.JMP(operand.LabelRef("slot"))

	b.Label("done")
	b.VZEROUPPER()
	b.SUBQ(b.Load(b.Param("slots").Base(), b.GP64()), kept)
	b.SHRQ(operand.U8(1), kept)
	b.Store(kept, b.ReturnIndex(0))
	b.RET()
}
