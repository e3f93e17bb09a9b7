package strategies

import (
	"encoding/binary"
	"math/bits"
	"unsafe"

	"github.com/blobworld/blobworld/internal/kernel"
)

// Side is the side of a window in pixels. One channel of one window is a 64-bit
// word, a byte to a row, so each measure is a few shifts and a count of ones.
const Side = 8

// separate returns each channel's binary image, as words of columns x rows windows.
func separate[C ~uint8](channelOf []C, opaque []bool, w, channels, columns, rows int) [][]uint64 {
	all := make([]uint64, channels*columns*rows)
	for y := range len(channelOf) / w {
		row, solid, first := channelOf[y*w:][:w], opaque[y*w:][:w], y/Side*columns
		for x := 0; x < w; x += Side {
			// A window's row mostly has one or two channels, and each is found in all eight pixels at once.
			names, left := eight(row[x:]), eight(solid[x:])
			for left != 0 {
				const ones, tops = 0x0101010101010101, 0x8080808080808080
				channel := names >> (bits.TrailingZeros64(left) & 63) & 0xff
				same := (tops - (names ^ channel*ones)) >> 7 & left
				all[int(channel)*columns*rows+first+x/Side] |= same * 0x0102040810204080 >> 56 << (y % Side * Side)
				left &^= same
			}
		}
	}
	separations := make([][]uint64, channels)
	for channel := range separations {
		separations[channel] = all[channel*columns*rows:][:columns*rows]
	}
	return separations
}

// eight reads up to eight one-byte values as a word, the first lowest.
func eight[V ~uint8 | ~bool](values []V) uint64 {
	var word [Side]byte
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), len(values)) //nolint:gosec // V is one byte
	if len(bytes) >= Side {
		return binary.LittleEndian.Uint64(bytes)
	}
	copy(word[:], bytes)
	return binary.LittleEndian.Uint64(word[:])
}

// A verdict is the rule that a window meets. Neighbours with the same one are grouped.
const (
	noVerdict = iota
	solidVerdict
	diffuseVerdict
	orientedVerdict // plus one of four orientations
)

const (
	// solidShare of a window must be in the channel for it to be solid.
	solidShare = 0.75
	// leastChanges between neighbours, along rows and columns together, is more than one edge makes.
	leastChanges = 17
	// leastCoherence tells stripes from speckle.
	leastCoherence = 0.45
)

// judge classes one window of a separation. present has a one for each pixel that is in the photo.
func judge(window, present uint64) uint8 {
	// changes counts the pixels that differ from their neighbour shift bits on.
	changes := func(shift int, inside uint64) float32 {
		return float32(bits.OnesCount64((window ^ window>>shift) & inside & present & (present >> shift)))
	}
	const notLastColumn, notFirstColumn = 0x7f7f7f7f7f7f7f7f, 0xfefefefefefefefe
	across, down := changes(1, notLastColumn), changes(Side, 1<<64-1)
	if across+down >= leastChanges || max(across, down) >= leastChanges-3 {
		// Stripes change least along their own direction.
		cos, sin := down-across, (changes(Side-1, notFirstColumn)-changes(Side+1, notLastColumn))*8/7
		switch least := leastCoherence * (across + down); {
		case cos*cos+sin*sin < least*least:
		case kernel.Abs(cos) >= kernel.Abs(sin) && cos > 0:
			return orientedVerdict
		case kernel.Abs(cos) >= kernel.Abs(sin):
			return orientedVerdict + 2
		case sin > 0:
			return orientedVerdict + 1
		default:
			return orientedVerdict + 3
		}
	}
	switch {
	case float32(bits.OnesCount64(window)) >= solidShare*float32(bits.OnesCount64(present)):
		return solidVerdict
	case across+down >= leastChanges:
		return diffuseVerdict
	default:
		return noVerdict
	}
}
