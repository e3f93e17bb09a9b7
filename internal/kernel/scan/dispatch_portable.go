//go:build !amd64 || purego

package scan

func widest() instructions { return portable }

func (s Sums) rows(_ instructions, form Form, slots []uint16, stored []byte, target *[RowSize]int16, weight float32) int {
	return s.rowsPortable(form, slots, stored, target, weight)
}

func (s Sums) regions(_ instructions, form Form, slots []uint16, terms []float32, stored Strips, steps []Step, most float32) int {
	return s.regionsPortable(form, slots, terms, stored, steps, most)
}

func add(_ instructions, form Form, sums []float32, within []uint64, limit float32, strips []byte, steps []Step) {
	addPortable(form, sums, within, limit, strips, steps)
}

func spread(_ instructions, sums, totals []float32, starts []uint32) {
	spreadPortable(sums, totals, starts)
}

func gather(_ instructions, dst, strip []byte, regions []uint32) { gatherPortable(dst, strip, regions) }
