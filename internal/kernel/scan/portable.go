package scan

import "math"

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

// linesPortable adds a step to the sums of the listed lines, and keeps those that have one within the limit.
func linesPortable(form Form, lines []uint16, sums []float32, limit float32, strip []byte, step *Step) (kept int) {
	for _, line := range lines {
		within := false
		for region := int(line) * lineRegions; region < (int(line)+1)*lineRegions; region++ {
			if form == Products || sums[region] <= limit { // squares only rise
				sums[region] += step.sum(form, (*[Width]byte)(strip[region*Width:]))
				within = within || sums[region] <= limit
			}
		}
		if lines[kept] = line; within {
			kept++
		}
	}
	return kept
}

// spreadPortable lists the lines that hold the photos, counted from the region base. It starts
// each of their regions' sums at its photo's total, and those of other photos' at infinity.
func spreadPortable(lines []uint16, sums []float32, slots []uint16, totals []float32, starts []uint32, base uint32) (count int) {
	unlisted := uint32(0)
	for _, slot := range slots {
		from, to := starts[slot]-base, starts[int(slot)+1]-base
		for unlisted = max(unlisted, from/lineRegions); unlisted*lineRegions < to; unlisted, count = unlisted+1, count+1 {
			lines[count] = uint16(unlisted)
			for i := range uint32(lineRegions) {
				sums[unlisted*lineRegions+i] = float32(math.Inf(1))
			}
		}
		for region := from; region < to; region++ {
			sums[region] = totals[slot]
		}
	}
	return count
}
