package scan

import (
	"math"
	"math/bits"
	"slices"
)

// block regions have one word of bits, and are summed together.
const block = 64

// A pick from memory costs as much as streaming past several others. So regions are
// picked once fewer than one in thinRegions is left, and photos likewise.
const thinRegions, thinPhotos = 24, 6

// Sifter finds the photos that have some region within a limit. As it needs no
// photo's least sum, it drops single regions, and so reads far less than Sums.Regions.
// It streams through strips while many regions are left, and then picks out the rest.
type Sifter struct {
	set instructions

	// The regions that are left, and their sums so far.
	regions []uint32
	sums    []float32

	streamed []float32
	within   []uint64
	picked   []byte
	kept     []uint32
}

// NewSifter returns a sifter for one goroutine.
func NewSifter() *Sifter { return &Sifter{set: widest()} }

// Sift keeps, in place, the photos whose total and sum of the steps over one of
// their regions are within the limit. The slots must ascend. Photos between them
// are never kept, but cost time unless their totals rule them out.
//
// Steps are quicker to stream together, so depth remembers for the next call how many it took.
func (f *Sifter) Sift(form Form, s Sums, slots []uint16, stored Strips, steps []Step, depth *int) []uint16 {
	if len(slots) == 0 {
		return slots
	}
	first := len(steps) // products can fall, so nothing is dropped until the last
	if form == Squares {
		first = min(first, max(*depth, 1))
	}
	taken, regions := f.stream(form, s, slots, stored, steps, first)
	// A step seldom leaves less than a sixteenth, so with so few left the last one was not needed.
	if *depth = taken; len(f.regions)*thinRegions*16 < regions {
		*depth--
	}
	for _, step := range steps[taken:] {
		f.pick(s.Limit, stored.Bytes, step)
	}
	return f.owners(slots, stored.Starts)
}

// Exclude makes the totals of the photos between some slots infinite, for Sift. It spoils their own.
func (s Sums) Exclude(slots []uint16) {
	if len(slots) == 0 || int(slots[len(slots)-1]-slots[0]) < len(slots) {
		return
	}
	totals := s.Totals[slots[0]:slots[len(slots)-1]]
	totals[0] = float32(math.Inf(1))
	for done := 1; done < len(totals); done *= 2 {
		copy(totals[done:], totals[:done])
	}
}

// Dense reports whether the slots are so many and so close that to stream past the others is the quicker way.
func Dense(slots []uint16) bool {
	return len(slots) >= block && len(slots)*thinPhotos > int(slots[len(slots)-1]-slots[0])
}

// stream sums over all the regions from the first slot to the last, lists those
// that are left, and returns how many steps and regions it took.
func (f *Sifter) stream(form Form, s Sums, slots []uint16, stored Strips, steps []Step, taken int) (_, count int) {
	from, to := int(slots[0]), int(slots[len(slots)-1])+1
	starts, totals := stored.Starts[from:to+1], s.Totals[from:to]
	count, strips := int(starts[len(totals)]-starts[0]), stored.Bytes[starts[0]*Width:]
	f.streamed = resized(f.streamed, count+block) // spread writes past the end
	spread(f.set, f.streamed, totals, starts)
	sums := f.streamed[:count]

	f.add(form, sums, s.Limit, strips, steps[:taken])
	for ; taken < len(steps) && f.left()*thinRegions > count; taken++ {
		f.add(form, sums, s.Limit, strips, steps[taken:taken+1])
	}
	f.regions = f.places(f.regions)
	f.sums = resized(f.sums, len(f.regions))
	for k, i := range f.regions {
		f.regions[k], f.sums[k] = starts[0]+i, sums[i]
	}
	return taken, count
}

// pick takes a step of squares over the listed regions alone, and drops those that pass the limit.
func (f *Sifter) pick(limit float32, strips []byte, step Step) {
	if len(f.regions) == 0 {
		return
	}
	f.picked = resized(f.picked, len(f.regions)*Width+Overread)
	gather(f.set, f.picked, strips[step.offset:][:(f.regions[len(f.regions)-1]+1)*Width], f.regions)
	step.offset, f.sums = 0, slices.Grow(f.sums, block)
	f.add(Squares, f.sums, limit, f.picked, []Step{step})
	f.kept = f.places(f.kept)
	for k, i := range f.kept {
		f.regions[k], f.sums[k] = f.regions[i], f.sums[i]
	}
	f.regions, f.sums = f.regions[:len(f.kept)], f.sums[:len(f.kept)]
}

// places lists the sums that are within the limit, in the room of dst. It writes
// two for each word before it asks whether there are so many, which would be hard to predict.
func (f *Sifter) places(dst []uint32) []uint32 {
	count := f.left()
	dst, next := resized(dst, count+2), 0
	for w, word := range f.within {
		first, end := uint32(w*block), next+bits.OnesCount64(word)
		for {
			pair := (*[2]uint32)(dst[next:])
			pair[0], pair[1] = first+uint32(bits.TrailingZeros64(word)), first+uint32(bits.TrailingZeros64(word&(word-1)))
			if next += 2; next >= end {
				break
			}
			word &= word - 1
			word &= word - 1
		}
		next = end
	}
	return dst[:count]
}

// add adds the steps to the sums, which need room for a block more, and notes which are within the limit.
func (f *Sifter) add(form Form, sums []float32, limit float32, strips []byte, steps []Step) {
	blocks := (len(sums) + block - 1) / block
	if f.within = resized(f.within, blocks); blocks == 0 {
		return
	}
	for i := range steps {
		_ = strips[steps[i].offset:][blocks*block*Width-1] // the assembly checks no bounds
	}
	add(f.set, form, sums[:blocks*block], f.within, limit, strips, steps)
	f.within[blocks-1] &= math.MaxUint64 >> (blocks*block - len(sums))
}

func (f *Sifter) left() (count int) {
	for _, word := range f.within {
		count += bits.OnesCount64(word)
	}
	return count
}

// owners keeps the photos that have a region in the list.
func (f *Sifter) owners(slots []uint16, starts []uint32) []uint16 {
	kept, regions := slots[:0], f.regions
	for _, slot := range slots {
		for len(regions) > 0 && regions[0] < starts[slot] {
			regions = regions[1:]
		}
		if len(regions) == 0 {
			break
		}
		if regions[0] < starts[int(slot)+1] {
			kept = append(kept, slot)
		}
	}
	return kept
}

func resized[T any](values []T, length int) []T { return slices.Grow(values[:0], length)[:length] }
