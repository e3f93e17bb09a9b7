// Command rows writes the AVX2 forms of the kernel package's operations on rows.
// Each takes whole vectors only, and runs no vector instruction on an empty row.
package main

import (
	"math"
	"strings"

	b "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type (
	vector      = reg.VecVirtual
	instruction = func(...operand.Op)
)

func main() {
	b.ConstraintExpr("amd64,!purego")
	binary("sum", b.VADDPS)
	binary("subtract", b.VSUBPS)
	binary("multiply", b.VMULPS)
	binary("divide", b.VDIVPS)
	binary("max", b.VMAXPS)
	addProduct()
	affine()
	rectify()
	maxTagged()
	evens()
	exp()
	dot()
	differences()
	b.Generate()
}

// function is a loop over rows of one length.
type function struct {
	rows       map[string]reg.Register
	index, end reg.Register
}

// begin declares a function of the named rows and further parameters.
func begin(name, rows, further string) *function {
	b.TEXT(name+"AVX2", b.NOSPLIT, "func("+rows+" []float32"+further+")")
	b.Pragma("noescape")
	names := strings.Split(rows, ", ")
	f := &function{rows: map[string]reg.Register{}, index: b.GP64(), end: b.Load(b.Param(names[0]).Len(), b.GP64())}
	b.TESTQ(f.end, f.end)
	b.JZ(operand.LabelRef("done"))
	for _, row := range names {
		f.rows[row] = b.Load(b.Param(row).Base(), b.GP64())
	}
	b.XORQ(f.index, f.index)
	return f
}

func (f *function) at(row string) operand.Mem {
	return operand.Mem{Base: f.rows[row], Index: f.index, Scale: 4}
}

func (f *function) load(row string) vector {
	v := b.YMM()
	b.VMOVUPS(f.at(row), v)
	return v
}

func (f *function) loop(body func()) {
	b.Label("vector")
	body()
	b.ADDQ(operand.U8(8), f.index)
	b.CMPQ(f.index, f.end)
	b.JL(operand.LabelRef("vector"))
}

func finish() {
	b.VZEROUPPER()
	b.Label("done")
	b.RET()
}

// store ends a function that sets each vector of dst to value.
func (f *function) store(value func() vector) {
	f.loop(func() { b.VMOVUPS(value(), f.at("dst")) })
	finish()
}

// apply returns x op y.
func apply(op instruction, x vector, y operand.Op) vector {
	result := b.YMM()
	op(y, x, result)
	return result
}

func parameter(name string) vector {
	address, err := b.Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	v := b.YMM()
	b.VBROADCASTSS(address.Addr, v)
	return v
}

func constant(bits uint32) vector {
	scalar, v := b.GP32(), b.YMM()
	b.MOVL(operand.U32(bits), scalar)
	b.VMOVD(scalar, v.AsX())
	b.VPBROADCASTD(v.AsX(), v)
	return v
}

func number(value float32) vector { return constant(math.Float32bits(value)) }
