package rank

import (
	"bytes"
	"cmp"
	"math"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/rank/segment"
)

// Drawn is one photo of a sample.
type Drawn struct {
	ID        string
	Signature blob.Signature
}

// ticket is a photo's place in the lottery.
type ticket struct {
	number uint32
	stored *segment.Segment
	slot   uint16
}

func compareTickets(a, b ticket) int {
	if order := cmp.Compare(a.number, b.number); order != 0 {
		return order
	}
	return bytes.Compare(a.stored.ID(a.slot), b.stored.ID(b.slot))
}

// Draw samples Limit photos from those that a search's Scope, Filter and Exclude admit.
// Which ones has nothing to do with what they show, and is the same on every replica.
func (x *Index) Draw(search *Search) []Drawn {
	views := x.snapshot(search)
	defer release(views)
	var lowest []ticket
	highest := uint32(math.MaxUint32)
	trim := func() {
		slices.SortFunc(lowest, compareTickets)
		if len(lowest) > search.Limit {
			highest, lowest = lowest[search.Limit].number, lowest[:search.Limit]
		}
	}
	for _, v := range views {
		for slot, number := range v.Tickets()[:v.count] {
			if number <= highest && v.admitted.has(uint16(slot)) {
				if lowest = append(lowest, ticket{number, v.Segment, uint16(slot)}); len(lowest) > 2*search.Limit {
					trim()
				}
			}
		}
	}
	trim()
	var buffer segment.Buffer
	drawn := make([]Drawn, len(lowest))
	for i, t := range lowest {
		drawn[i] = Drawn{string(t.stored.ID(t.slot)), slices.Clone(t.stored.Signature(t.slot, &buffer))}
	}
	return drawn
}
