package segment

import (
	"encoding/binary"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/kernel/scan"
)

// A descriptor is stored in strips of eight bytes, each a column of its own, so
// that a scan reads only the dimensions that it needs. The bytes that fill no
// strip are looked up, never compared.
const (
	stripCount = blob.DescriptorSize / scan.Width
	restAt     = stripCount * scan.Width
	restSize   = blob.DescriptorSize - restAt
	// signBit turns a signed byte into the unsigned one that the scan takes, and back.
	signBit  = 0x80
	signBits = signBit * 0x0101010101010101
)

// reordered is a descriptor with the learned summaries moved ahead of the
// paper's numbers, so that each starts a strip.
type reordered [blob.DescriptorSize]byte

func learnedSpan() (from, to int) {
	from, _ = blob.ColorMix.Span()
	_, to = blob.TextureMix.Span()
	return from, to
}

func (r *reordered) read(d *blob.Descriptor) {
	from, to := learnedSpan()
	*r = reordered(*d)
	copy(r[copy(r[:], d[from:to]):], d[:from])
}

func (r *reordered) write(d *blob.Descriptor) {
	from, to := learnedSpan()
	*d = blob.Descriptor(*r)
	copy(d[:from], r[copy(d[from:to], r[:]):])
}

// spanOf is where a block is once it is reordered.
func spanOf(b blob.Block) (from, to int) {
	first, last := learnedSpan()
	if from, to = b.Span(); from < first {
		return from + last - first, to + last - first
	}
	return from - first, to - first
}

func (s *Segment) storeRegion(region int, d *blob.Descriptor) {
	var r reordered
	r.read(d)
	for strip := range stripCount {
		word := binary.LittleEndian.Uint64(r[strip*scan.Width:])
		binary.LittleEndian.PutUint64(s.strips[s.layout.offset(strip)+region*scan.Width:], word^signBits)
	}
	copy(s.rests[region*restSize:], r[restAt:])
}

func (s *Segment) loadRegion(region int, d *blob.Descriptor) {
	var r reordered
	for strip := range stripCount {
		word := binary.LittleEndian.Uint64(s.strips[s.layout.offset(strip)+region*scan.Width:])
		binary.LittleEndian.PutUint64(r[strip*scan.Width:], word^signBits)
	}
	copy(r[restAt:], s.rests[region*restSize:])
	r.write(d)
}

// offset is where a strip starts. The gap also keeps strips from competing for one set of the cache.
func (l Layout) offset(strip int) int {
	return strip * (l.Regions*scan.Width + scan.Overread + cacheLine)
}
