package sweep

import (
	"iter"
	"math/bits"
	"slices"
)

// Bits is a set of indexes: i is bit i%64 of word i/64.
type Bits []uint64

// All yields the indexes, ascending.
func (b Bits) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for at, word := range b {
			for ; word != 0; word &= word - 1 {
				if !yield(64*at + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Backward yields the indexes, descending.
func (b Bits) Backward() iter.Seq[int] {
	return func(yield func(int) bool) {
		for at, word := range slices.Backward(b) {
			for word = bits.Reverse64(word); word != 0; word &= word - 1 {
				if !yield(64*at + 63 - bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Has reports whether an index is in the set.
func (b Bits) Has(i int) bool { return b[i>>6]>>(i&63)&1 != 0 }

// Any reports whether an index from first to end-1 is in the set.
func (b Bits) Any(first, end int) bool {
	for ; end-first > 64; first += 64 {
		if b.From(first) != 0 {
			return true
		}
	}
	return b.From(first)<<(64-(end-first)) != 0
}

// Remove takes an index out.
func (b Bits) Remove(i int) { b[i>>6] &^= 1 << (i & 63) }

// Keep takes out what is not in other.
func (b Bits) Keep(other Bits) {
	for at, word := range other[:len(b)] {
		b[at] &= word
	}
}

// Drop takes out what is in other.
func (b Bits) Drop(other Bits) {
	for at, word := range other[:len(b)] {
		b[at] &^= word
	}
}

// From returns the 64 bits from index i on, which may lie outside the set's words.
func (b Bits) From(i int) (word uint64) {
	if at := i >> 6; uint(at) < uint(len(b)) {
		word = b[at] >> (i & 63)
	}
	if at := i>>6 + 1; uint(at) < uint(len(b)) {
		word |= b[at] << 1 << (63 - i&63)
	}
	return word
}
