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

func addToLines(set instructions, form Form, lines []uint16, sums []float32, limit float32, strip []byte, step *Step) int {
	if set == portable {
		return linesPortable(form, lines, sums, limit, strip, step)
	}
	loop := [2][2]func([]uint16, []float32, float32, []byte, *byte) int{
		{lineSquaresAVX2, lineProductsAVX2}, {lineSquaresAVX512, lineProductsAVX512},
	}[set-avx2][form]
	return loop(lines, sums, limit, strip, &step.pick[0][0])
}

func spread(set instructions, lines []uint16, sums []float32, slots []uint16, totals []float32, starts []uint32, base uint32) int {
	if set == portable {
		return spreadPortable(lines, sums, slots, totals, starts, base)
	}
	return spreadAVX2(lines, sums, slots, totals, starts, base)
}
