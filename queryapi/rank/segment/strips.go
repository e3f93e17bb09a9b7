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
	// signBits turn signed bytes into the unsigned ones that the scan takes, and back.
	signBits = 0x8080808080808080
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

// offset is where a strip starts. The gap keeps strips from competing for one set of the cache.
func (l Layout) offset(strip int) int { return strip * (l.Regions*scan.Width + 5*cacheLine) }

// Steps compares one block with a target's: a step for each strip that it
// touches, in order. The weight applies to squared stored steps.
func (l Layout) Steps(target *blob.Descriptor, b blob.Block, weight float32) (steps []scan.Step) {
	var r reordered
	r.read(target)
	from, to := spanOf(b)
	for strip := from / scan.Width; strip*scan.Width < to; strip++ {
		at := strip * scan.Width
		var unsigned [scan.Width]byte
		binary.LittleEndian.PutUint64(unsigned[:], binary.LittleEndian.Uint64(r[at:])^signBits)
		steps = append(steps, scan.NewStep(l.offset(strip), unsigned, max(from-at, 0), min(to-at, scan.Width), weight))
	}
	return steps
}

// Nearest gives each photo's least sum of the steps over its regions, or most if that is less.
func (s *Segment) Nearest(dst []float32, slots []uint16, steps []scan.Step, most float32) {
	scan.Nearest(dst, slots, s.starts, s.strips, steps, most)
}

// SceneDistances gives the weighted squared distance of each photo's scene from a target.
func (s *Segment) SceneDistances(dst []float32, slots []uint16, target *[blob.SceneSize]int16, weight float32) {
	scan.Rows(dst, slots, s.scenes, target[:], weight)
}
