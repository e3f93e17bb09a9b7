package strategies

import (
	"math/bits"

	"github.com/blobworld/blobworld/internal/kernel"
)

// Side is the side of a window in pixels. One channel of one window is a 64-bit
// word, a byte to a row, so each measure is a few shifts and a count of ones.
const Side = 8

// separate returns each channel's binary image, as words of columns x rows windows.
func separate[C ~uint8](channelOf []C, opaque []bool, w, channels, columns, rows int) [][]uint64 {
	all := make([]uint64, channels*columns*rows)
	for y := range len(channelOf) / w {
		solid, first := opaque[y*w:][:w], y/Side*columns
		for x, channel := range channelOf[y*w:][:w] {
			if solid[x] {
				all[int(channel)*columns*rows+first+x/Side] |= 1 << (y%Side*Side + x%Side)
			}
		}
	}
	separations := make([][]uint64, channels)
	for channel := range separations {
		separations[channel] = all[channel*columns*rows:][:columns*rows]
	}
	return separations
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
