package cells

import (
	"slices"

	"github.com/blobworld/blobworld/internal/kernel"
)

// Pair is two cells in no order. A photo has fewer than 65,535 pixels, so each fits in 16 bits.
type Pair uint32

// NewPair packs two labels.
func NewPair(a, b int32) Pair { return Pair(min(a, b))<<16 | Pair(uint16(max(a, b))) }

// Cells returns the lower label and the higher.
func (p Pair) Cells() (low, high int32) { return int32(p >> 16), int32(uint16(p)) }

// Opaque reports whether neither label is components.None.
func (p Pair) Opaque() bool { return int32(p>>16) != 1<<16-1 }

// Hash scatters pairs over the numbers of so many bits.
func (p Pair) Hash(bits int) uint32 { return uint32(p) * 2654435761 >> ((32 - bits) & 31) }

// Cracks calls visit twice for each row y, with the columns at which the label
// differs from the one step further on: 1 for the right, and W for below.
func (p *Partition) Cracks(visit func(y, step int, columns []int32)) {
	room := make([]int32, p.W)
	for y := range p.H {
		rest := p.Labels[y*p.W:]
		visit(y, 1, kernel.Differences(room, rest[:p.W-1], rest[1:]))
		if y+1 < p.H {
			visit(y, p.W, kernel.Differences(room, rest[:p.W], rest[p.W:]))
		}
	}
}

const recentBits = 11

// recent drops most repeats from a stream of pairs.
type recent [1 << recentBits]Pair

// isNew is 1 for a pair that was not seen lately, and otherwise 0.
func (r *recent) isNew(pair Pair) int {
	slot := &r[pair.Hash(recentBits)]
	isNew := kernel.Bit(*slot != pair)
	*slot = pair
	return isNew
}

// neighbours lists the cells that touch; a pair may be there more than once.
func (p *Partition) neighbours() []Pair {
	var seen recent
	pairs := make([]Pair, 0, 3*p.Count+2*p.W)
	p.Cracks(func(y, step int, columns []int32) {
		here, there, count := p.Labels[y*p.W:], p.Labels[y*p.W+step:], len(pairs)
		grown := slices.Grow(pairs, len(columns))[:count+len(columns)]
		for _, x := range columns {
			pair := NewPair(here[x], there[x])
			grown[count] = pair
			count += seen.isNew(pair) & kernel.Bit(pair.Opaque())
		}
		pairs = grown[:count]
	})
	return pairs
}

// renumber rewrites the pairs, without those whose cells have been joined.
func renumber(pairs []Pair, numbers []int32) []Pair {
	var seen recent
	kept := 0
	for _, pair := range pairs {
		a, b := pair.Cells()
		a, b = numbers[a], numbers[b]
		pair = NewPair(a, b)
		pairs[kept] = pair
		kept += seen.isNew(pair) & kernel.Bit(a != b)
	}
	return pairs[:kept]
}
