// Package segment stores some thousands of photos' signatures in columns that
// vector instructions can scan, outside Go's heap.
package segment

import (
	"hash/crc32"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/kernel/scan"
)

// Layout is the size of a segment. All those of one index have the same.
type Layout struct {
	// Photos is at most 65,535, and Regions at most scan.MostRegions.
	Photos, Regions, IDBytes int
}

const defaultRegions = 65 << 12

// DefaultLayout is full at about 16,000 photos, whose regions and scenes then fill nine huge pages.
func DefaultLayout() Layout {
	return Layout{Photos: 1 << 15, Regions: defaultRegions, IDBytes: 1 << 22}
}

// This fails to compile if a photo or a segment may have more regions than the scan takes.
const _, _ = uint(scan.MostPhotoRegions - blob.MaxRegions), uint(scan.MostRegions - defaultRegions)

// headRest is what a signature's head holds besides the scene.
const headRest = blob.HeadSize - blob.SceneSize

// Segment only grows, and a photo keeps its slot. So any number may read the
// slots that they know of while one appends.
type Segment struct {
	*memory
	layout Layout
	count  int

	// starts and idStarts give each slot's first region and first byte of ids.
	starts, idStarts   []uint32
	tickets            []uint32
	scenes, heads, ids []byte
	strips, rests      []byte
}

// New returns an empty segment, which the caller must Release. One that is
// likely to fill up is given huge pages.
func New(l Layout, willFill bool) (*Segment, error) {
	const columns = 8
	strips, offsets := l.offset(stripCount), l.Photos+1
	m, err := newMemory(strips + l.Regions*restSize + l.Photos*blob.HeadSize + l.IDBytes + 3*4*offsets + columns*cacheLine)
	if err != nil {
		return nil, err
	}
	if willFill {
		preferHugePages(m.rest[:(strips+l.Regions*restSize+l.Photos*blob.SceneSize)/hugePage*hugePage])
	}
	return &Segment{
		memory: m, layout: l, strips: m.take(strips), rests: m.take(l.Regions * restSize),
		scenes: m.take(l.Photos * blob.SceneSize), heads: m.take(l.Photos * headRest), ids: m.take(l.IDBytes),
		starts: m.takeWords(offsets), idStarts: m.takeWords(offsets), tickets: m.takeWords(offsets),
	}, nil
}

// Len counts the slots in use. Only the one who appends may call it.
func (s *Segment) Len() int { return s.count }

// Fits reports whether there is room to append a photo.
func (s *Segment) Fits(id string, photo blob.Signature) bool {
	return s.count < s.layout.Photos && int(s.starts[s.count])+photo.Regions() <= s.layout.Regions &&
		int(s.idStarts[s.count])+len(id) <= s.layout.IDBytes
}

// Append stores a photo that Fits, and returns its slot.
func (s *Segment) Append(id string, photo blob.Signature) uint16 {
	slot := s.count
	s.idStarts[slot+1] = s.idStarts[slot] + uint32(copy(s.ids[s.idStarts[slot]:], id))
	s.starts[slot+1] = s.starts[slot] + uint32(photo.Regions())
	for r := range photo.Regions() {
		s.storeRegion(int(s.starts[slot])+r, photo.Region(r))
	}
	copy(s.scenes[slot*blob.SceneSize:], photo.Scene()[:])
	s.tickets[slot] = crc32.ChecksumIEEE(photo.Scene()[:])
	head := s.heads[slot*headRest:][:headRest]
	copy(head[copy(head, photo[:blob.SceneAt]):], photo[blob.SceneAt+blob.SceneSize:])
	s.count++
	return uint16(slot)
}

// ID returns the segment's own bytes, which last until it is released.
func (s *Segment) ID(slot uint16) []byte { return s.ids[s.idStarts[slot]:s.idStarts[slot+1]] }

// Tickets gives each slot a number that depends on its photo alone, and is as good as random.
func (s *Segment) Tickets() []uint32 { return s.tickets }

// Buffer has room for any signature.
type Buffer [blob.HeadSize + blob.MaxRegions*blob.DescriptorSize]byte

// Survey returns a photo's signature without its regions, and with whatever scene the buffer held.
func (s *Segment) Survey(slot uint16, buffer *Buffer) blob.Signature {
	head := (*[headRest]byte)(s.heads[int(slot)*headRest:])
	*(*[blob.SceneAt]byte)(buffer[:]) = [blob.SceneAt]byte(head[:])
	*(*[headRest - blob.SceneAt]byte)(buffer[blob.SceneAt+blob.SceneSize:]) = [headRest - blob.SceneAt]byte(head[blob.SceneAt:])
	return buffer[:blob.HeadSize]
}

// Signature puts a photo's signature together again in the buffer.
func (s *Segment) Signature(slot uint16, buffer *Buffer) blob.Signature {
	first, regions := int(s.starts[slot]), int(s.starts[slot+1]-s.starts[slot])
	photo := s.Survey(slot, buffer)[:blob.HeadSize+regions*blob.DescriptorSize]
	copy(photo.Scene()[:], s.scenes[int(slot)*blob.SceneSize:])
	for r := range regions {
		s.loadRegion(first+r, photo.Region(r))
	}
	return photo
}
