package scan

import (
	"math"
	"math/bits"
	"slices"
	"sort"
)

// A line is the regions whose bytes of one strip share a line of the cache.
const lineRegions = 8

// Sift takes no more regions than these, as it lists eight lines of a photo at once and numbers them in 16 bits.
const (
	MostPhotoRegions = 7 * lineRegions
	MostRegions      = math.MaxUint16 * lineRegions
)

// To pick out a line takes about 1/streamedShare times as long as to stream past one.
const streamedShare = 0.7

// spill is more than spread writes past its last line or sum.
const spill = 64

// Sifter finds the photos that have some region within a limit. As it needs no
// photo's least sum, it drops single lines, and so reads far less than Sums.Regions.
// Its time is that of fetching them from memory.
type Sifter struct {
	set instructions
	// sums has one for each region of the lines, which are counted from the first photo's.
	sums             []float32
	lines, scattered []uint16
	left             []uint64
}

// NewSifter returns a sifter for one goroutine.
func NewSifter() *Sifter { return &Sifter{set: widest()} }

// Sift keeps, in place, the photos whose total and sum of the steps over one of
// their regions are within the limit, which must be finite. The slots must ascend.
func (f *Sifter) Sift(form Form, s Sums, slots []uint16, stored Strips, steps []Step) []uint16 {
	if len(slots) == 0 {
		return slots
	}
	last := int(slots[len(slots)-1])
	base := stored.Starts[slots[0]] / lineRegions * lineRegions
	span := int(stored.Starts[last+1]-base+lineRegions-1) / lineRegions
	f.lines, f.sums = resized(f.lines, span+spill), resized(f.sums, span*lineRegions+spill)
	_ = s.Totals[last] // the assembly checks no bounds
	lines := f.lines[:spread(f.set, f.lines, f.sums, slots, s.Totals, stored.Starts, base)]
	for i, ordered := 0, true; i < len(steps) && len(lines) > 0; i++ {
		if ordered && float64(len(lines)) < streamedShare*float64(span) {
			lines, ordered = f.scatter(lines), false
		}
		limit := s.Limit
		if form == Products && i < len(steps)-1 { // they can fall again
			limit = math.MaxFloat32
		}
		strip := stored.Bytes[steps[i].offset+int(base)*Width:][:span*lineRegions*Width]
		lines = lines[:addToLines(f.set, form, lines, f.sums, limit, strip, &steps[i])]
	}
	return f.owners(f.sorted(lines, span), s.Limit, slots, stored.Starts, base)
}

// scatter deals the lines into four runs. In their own order they would look like
// a stream to the processor, which would then fetch those between them too.
func (f *Sifter) scatter(lines []uint16) []uint16 {
	f.scattered = resized(f.scattered, len(lines))
	n := len(lines) / 4
	a, b, c, d := f.scattered[:n], f.scattered[n:][:n], f.scattered[2*n:][:n], f.scattered[3*n:][:n]
	for i := range a {
		four := (*[4]uint16)(lines[4*i:])
		a[i], b[i], c[i], d[i] = four[0], four[1], four[2], four[3]
	}
	copy(f.scattered[4*n:], lines[4*n:])
	return f.scattered
}

// sorted puts lines that are below span in order, in place.
func (f *Sifter) sorted(lines []uint16, span int) []uint16 {
	if len(lines) < 2 {
		return lines
	}
	f.left = resized(f.left, span/64+1)
	clear(f.left)
	for _, line := range lines {
		f.left[line/64] |= 1 << (line % 64)
	}
	lines = lines[:0]
	for i, word := range f.left {
		for ; word != 0; word &= word - 1 {
			lines = append(lines, uint16(64*i+bits.TrailingZeros64(word)))
		}
	}
	return lines
}

// owners keeps the photos that have a sum within the limit in one of the lines.
func (f *Sifter) owners(lines []uint16, limit float32, slots []uint16, starts []uint32, base uint32) []uint16 {
	kept, rest, done := slots[:0], slots, uint32(0)
	for _, line := range lines {
		for i := uint32(line) * lineRegions; i < (uint32(line)+1)*lineRegions; i++ {
			if region := base + i; region >= done && f.sums[i] <= limit {
				// Where many are kept, the owner is near.
				reach := 1
				for reach < len(rest) && starts[rest[reach]] <= region {
					reach *= 8
				}
				owner := sort.Search(min(reach, len(rest)), func(k int) bool { return starts[int(rest[k])+1] > region })
				done = starts[int(rest[owner])+1]
				kept, rest = append(kept, rest[owner]), rest[owner+1:]
			}
		}
	}
	return kept
}

func resized[T any](values []T, length int) []T { return slices.Grow(values[:0], length)[:length] }
