package segment

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"

	"golang.org/x/sys/unix"
)

// memory is mapped from the system, because Go's collector would let the heap
// grow to twice its size. Pages cost nothing until they are written.
type memory struct {
	rest  []byte
	users atomic.Int32
	unmap func()
}

// newMemory starts on a huge page.
func newMemory(size int) (*memory, error) {
	data, err := unix.Mmap(-1, 0, size+hugePage, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err != nil {
		return nil, fmt.Errorf("map %d bytes for the index: %w", size, err)
	}
	start := int(-uintptr(unsafe.Pointer(&data[0])) % hugePage)                              //nolint:gosec // only the address is used
	m := &memory{rest: data[start:], unmap: sync.OnceFunc(func() { _ = unix.Munmap(data) })} // fails only for what is not mapped
	m.users.Store(1)
	// An index that is dropped whole releases nothing.
	runtime.AddCleanup(m, func(unmap func()) { unmap() }, m.unmap)
	return m, nil
}

// Retain keeps the memory mapped until a matching Release.
func (m *memory) Retain() { m.users.Add(1) }

// Release undoes New or Retain.
func (m *memory) Release() {
	if m.users.Add(-1) == 0 {
		m.unmap()
	}
}

const (
	cacheLine = 64
	hugePage  = 2 << 20
)

func roundUp(size, unit int) int { return (size + unit - 1) / unit * unit }

// take cuts off the next bytes, and leaves the rest on a cache line.
func (m *memory) take(size int) []byte {
	taken := m.rest[:size:size]
	m.rest = m.rest[roundUp(size, cacheLine):]
	return taken
}

func (m *memory) takeWords(count int) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(&m.take(4 * count)[0])), count) //nolint:gosec // aligned, and free of pointers
}
