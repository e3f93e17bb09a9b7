package decode

import (
	"bytes"
	"encoding/binary"
)

// JPEG markers (ITU-T T.81, table B.1).
const (
	markerProgressiveFrame = 0xC2
	markerHuffmanTable     = 0xC4
	markerFirstRestart     = 0xD0
	markerLastRestart      = 0xD7
	markerEnd              = 0xD9
	markerScan             = 0xDA
	markerRestartInterval  = 0xDD
)

// withoutFineScans returns a JPEG that gives the same pixels at an eighth of its
// size. There each block of a full-resolution component becomes one pixel, its DC
// term, so the scans of its AC terms, most of a progressive file, would be
// decoded for nothing. Other files come back as they are, and so does one that
// is damaged or cut short.
func withoutFineScans(file []byte) []byte {
	var fine []byte // ids of the full-resolution components
	kept := [][]byte{file[:2]}
	for rest := file[2:]; len(rest) >= 2 && rest[0] == 0xFF; {
		marker := rest[1]
		if marker == markerEnd && fine != nil {
			return bytes.Join(append(kept, emptyScans(fine), rest[:2]), nil)
		}
		if len(rest) < 4 {
			break
		}
		end := 2 + int(binary.BigEndian.Uint16(rest[2:]))
		if end < 4 || end > len(rest) {
			break
		}
		head, needed := rest[4:end], true
		switch marker {
		case markerProgressiveFrame:
			fine = fullResolution(head)
		case markerScan:
			if fine == nil {
				return file
			}
			// The header is a count, each component's id and tables, and the first term.
			needed = len(head) != 6 || head[3] == 0 || bytes.IndexByte(fine, head[1]) < 0
			end += codedLength(rest[end:])
		}
		if needed {
			kept = append(kept, rest[:end])
		}
		rest = rest[end:]
	}
	return file
}

// fullResolution reads a frame header, which has six bytes and then each
// component's id, sampling factors and table.
func fullResolution(frame []byte) (ids []byte) {
	var across, down byte
	for i := 6; i+2 < len(frame); i += 3 {
		across, down = max(across, frame[i+1]>>4), max(down, frame[i+1]&15)
	}
	for i := 6; i+2 < len(frame); i += 3 {
		if frame[i+1] == across<<4|down {
			ids = append(ids, frame[i])
		}
	}
	return ids
}

// codedLength finds the marker that ends a scan's data.
func codedLength(data []byte) int {
	for at := 0; ; at += 2 {
		skip := bytes.IndexByte(data[at:], 0xFF)
		if at += skip; skip < 0 || at+1 == len(data) {
			return len(data)
		}
		if next := data[at+1]; next != 0 && (next < markerFirstRestart || next > markerLastRestart) {
			return at
		}
	}
}

// emptyScans declares all AC terms of the components zero. Were they just
// missing, libjpeg would guess them and blur the picture.
func emptyScans(components []byte) []byte {
	// The table's one code is the bit 0. With 14 more zeros it ends 16,384 blocks.
	const runOfBlocks, blocksPerByte = 0xE0, 16384 * 8 / 15
	table := [18]byte{0: 0x10, 1: 1, 17: runOfBlocks}
	out := append([]byte{0xFF, markerRestartInterval, 0, 4, 0, 0, 0xFF, markerHuffmanTable, 0, 20}, table[:]...)
	for _, id := range components {
		out = append(out, 0xFF, markerScan, 0, 8, 1, id, 0, 1, 63, 0)
		out = append(out, make([]byte, 2*MaxPixels/64/blocksPerByte)...)
	}
	return out
}
