package scan

func (f Form) of(stored int32, target int16) int32 {
	if f == Products {
		return stored * int32(target)
	}
	return (stored - int32(target)) * (stored - int32(target))
}

func (s Sums) rowsPortable(form Form, slots []uint16, stored []byte, target *[RowSize]int16, weight float32) (kept int) {
	for _, slot := range slots {
		sum := int32(0)
		for k, value := range (*[RowSize]byte)(stored[int(slot)*RowSize:]) {
			sum += form.of(int32(int8(value)), target[k])
		}
		if s.Totals[slot], slots[kept] = weight*float32(sum), slot; s.Totals[slot] <= s.Limit {
			kept++
		}
	}
	return kept
}

func (s Sums) regionsPortable(form Form, slots []uint16, terms []float32, stored Strips, steps []Step, most float32) (kept int) {
	for _, slot := range slots {
		least := most
		for region := stored.Starts[slot]; region < stored.Starts[int(slot)+1]; region++ {
			var sum float32
			for i := range steps {
				sum += steps[i].sum(form, (*[Width]byte)(stored.Bytes[steps[i].offset+int(region)*Width:]))
			}
			if sum < least {
				least = sum
			}
		}
		s.Totals[slot] += least - terms[slot]
		if terms[slot], slots[kept] = least, slot; s.Totals[slot] <= s.Limit {
			kept++
		}
	}
	return kept
}

func (s *Step) sum(form Form, stored *[Width]byte) float32 {
	sum := int32(0)
	for i, value := range stored {
		if s.pick[i%2][i&^1] != leftOut {
			sum += form.of(int32(value), s.target[i%2][i/2])
		}
	}
	return s.weight * float32(sum)
}

// addPortable adds the steps to each region's sum, and sets its bit if that is within the limit.
func addPortable(form Form, sums []float32, within []uint64, limit float32, strips []byte, steps []Step) {
	clear(within)
	for region := range sums {
		for i := range steps {
			sums[region] += steps[i].sum(form, (*[Width]byte)(strips[steps[i].offset+region*Width:]))
		}
		if sums[region] <= limit {
			within[region/block] |= 1 << (region % block)
		}
	}
}

// spreadPortable starts each region's sum at its photo's total.
func spreadPortable(sums, totals []float32, starts []uint32) {
	for photo, total := range totals {
		for region := starts[photo]; region < starts[photo+1]; region++ {
			sums[region-starts[0]] = total
		}
	}
}

// gatherPortable makes a strip of some regions of another.
func gatherPortable(dst, strip []byte, regions []uint32) {
	for i, region := range regions {
		*(*[Width]byte)(dst[i*Width:]) = [Width]byte(strip[region*Width:])
	}
}
