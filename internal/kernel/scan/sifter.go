package scan

import (
	"math"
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

// spill is more than spread writes past its last line or sum.
const spill = 64

// Sifter finds the photos that have some region within a limit. As it needs no
// photo's least sum, it drops single lines, and so reads far less than Sums.Regions.
// Its time is that of fetching them from memory.
type Sifter struct {
	set   instructions
	lines []uint16
	sums  []float32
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
	for i := 0; i < len(steps) && len(lines) > 0; i++ {
		limit := s.Limit
		if form == Products && i < len(steps)-1 { // they can fall again
			limit = math.MaxFloat32
		}
		strip := stored.Bytes[steps[i].offset+int(base)*Width:][:span*lineRegions*Width]
		lines = lines[:addToLines(f.set, form, lines, f.sums, limit, strip, &steps[i])]
	}
	return f.owners(lines, s.Limit, slots, stored.Starts, base)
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
