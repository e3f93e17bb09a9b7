//go:build !amd64 || purego

package scan

func widest() instructions { return portable }

func (s Sums) rows(_ instructions, form Form, slots []uint16, stored []byte, target *[RowSize]int16, weight float32) int {
	return s.rowsPortable(form, slots, stored, target, weight)
}

func (s Sums) regions(_ instructions, form Form, slots []uint16, terms []float32, stored Strips, steps []Step, most float32) int {
	return s.regionsPortable(form, slots, terms, stored, steps, most)
}

func addToLines(_ instructions, form Form, lines []uint16, sums []float32, limit float32, strip []byte, step *Step) int {
	return linesPortable(form, lines, sums, limit, strip, step)
}

func spread(_ instructions, lines []uint16, sums []float32, slots []uint16, totals []float32, starts []uint32, base uint32) int {
	return spreadPortable(lines, sums, slots, totals, starts, base)
}
