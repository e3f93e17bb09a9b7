//go:build amd64 && !purego

package scan

import "golang.org/x/sys/cpu"

const (
	avx2 = portable + 1 + iota
	avx512
)

func widest() instructions {
	switch has := &cpu.X86; {
	case !has.HasAVX2 || !has.HasFMA:
		return portable
	case has.HasAVX512BW && has.HasAVX512DQ && has.HasAVX512VL && has.HasAVX512VNNI:
		return avx512
	default:
		return avx2
	}
}

func (s Sums) rows(set instructions, form Form, slots []uint16, stored []byte, target *[RowSize]int16, weight float32) int {
	if set == portable {
		return s.rowsPortable(form, slots, stored, target, weight)
	}
	loop := [2][2]func([]uint16, []float32, float32, []byte, *int16, float32) int{
		{rowSquaresAVX2, rowProductsAVX2}, {rowSquaresAVX512, rowProductsAVX512},
	}[set-avx2][form]
	return loop(slots, s.Totals, s.Limit, stored, &target[0], weight)
}

func (s Sums) regions(set instructions, form Form, slots []uint16, terms []float32, stored Strips, steps []Step, most float32) int {
	if set == portable {
		return s.regionsPortable(form, slots, terms, stored, steps, most)
	}
	loop := [2][2]func([]uint16, []float32, float32, []float32, []uint32, []byte, *byte, int, float32) int{
		{regionSquaresAVX2, regionProductsAVX2}, {regionSquaresAVX512, regionProductsAVX512},
	}[set-avx2][form]
	return loop(slots, s.Totals, s.Limit, terms, stored.Starts, stored.Bytes, &steps[0].pick[0][0], len(steps), most)
}

func add(set instructions, form Form, sums []float32, within []uint64, limit float32, strips []byte, steps []Step) {
	if set == portable {
		addPortable(form, sums, within, limit, strips, steps)
		return
	}
	loop := [2][2]func([]float32, []uint64, float32, []byte, *byte, int){
		{addSquaresAVX2, addProductsAVX2}, {addSquaresAVX512, addProductsAVX512},
	}[set-avx2][form]
	loop(sums, within, limit, strips, &steps[0].pick[0][0], len(steps))
}

func spread(set instructions, sums, totals []float32, starts []uint32) {
	if set == portable {
		spreadPortable(sums, totals, starts)
	} else {
		spreadAVX2(sums, totals, starts)
	}
}

func gather(set instructions, dst, strip []byte, regions []uint32) {
	if set == portable {
		gatherPortable(dst, strip, regions)
	} else {
		gatherAhead(dst, strip, regions)
	}
}
