package rank

import (
	"math"
	"math/bits"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/rank/segment"
)

// shelf is a segment with what the index's lock guards: which of its photos are
// still there, and their tags.
type shelf struct {
	*segment.Segment
	number  uint16
	live    slotSet
	removed int
	tagged  map[tag][]uint16
}

func (s *shelf) add(id string, photo blob.Signature, tags []tag) uint16 {
	slot := s.Append(id, photo)
	if int(slot)/64 == len(s.live) {
		s.live = append(s.live, 0)
	}
	s.live.add(slot)
	for _, t := range tags {
		s.tagged[t] = append(s.tagged[t], slot)
	}
	return slot
}

func (s *shelf) remove(slot uint16) {
	s.live.remove(slot)
	s.removed++
}

func (s *shelf) tagsBySlot() [][]tag {
	tags := make([][]tag, s.Len())
	for t, slots := range s.tagged {
		for _, slot := range slots {
			tags[slot] = append(tags[slot], t)
		}
	}
	return tags
}

// admitted returns the photos that have a tag of every clause.
func (s *shelf) admitted(clauses [][]tag) slotSet {
	admitted := slices.Clone(s.live)
	for _, clause := range clauses {
		met := make(slotSet, len(admitted))
		for _, t := range clause {
			for _, slot := range s.tagged[t] {
				met.add(slot)
			}
		}
		for i, word := range met {
			admitted[i] &= word
		}
	}
	return admitted
}

// slotSet has a bit for each slot.
type slotSet []uint64

func (s slotSet) add(slot uint16)      { s[slot/64] |= 1 << (slot % 64) }
func (s slotSet) remove(slot uint16)   { s[slot/64] &^= 1 << (slot % 64) }
func (s slotSet) has(slot uint16) bool { return s[slot/64]>>(slot%64)&1 == 1 }

// members lists the slots in order, in the room of dst.
func (s slotSet) members(dst []uint16) []uint16 {
	dst, count := slices.Grow(dst[:0], 64*len(s))[:64*len(s)], 0
	for i, word := range s {
		if word == math.MaxUint64 { // as most are
			for slot := uint16(64 * i); word != 0; slot, word, count = slot+4, word>>4, count+4 {
				four := (*[4]uint16)(dst[count:])
				four[0], four[1], four[2], four[3] = slot, slot+1, slot+2, slot+3
			}
		}
		for ; word != 0; word, count = word&(word-1), count+1 {
			dst[count] = uint16(64*i + bits.TrailingZeros64(word))
		}
	}
	return dst[:count]
}
