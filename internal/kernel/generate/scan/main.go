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
		v.lines()
	}
	spread()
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
