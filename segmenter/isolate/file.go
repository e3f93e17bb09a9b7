package isolate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"sync"

	"golang.org/x/sync/semaphore"

	"github.com/blobworld/blobworld/segmenter/decode"
)

const (
	chunkSize = 256 << 10
	// A file over largeFile waits until it fits in largeRoom with the others in
	// hand, so a folder of huge scans takes no more memory on more cores.
	largeFile = 32 << 20
	largeRoom = 2 * MaxBytes
)

type chunk = [chunkSize]byte

// room is the memory that a pool's files share.
type room struct {
	spare sync.Pool
	large *semaphore.Weighted
}

func newRoom() *room {
	return &room{spare: sync.Pool{New: func() any { return new(chunk) }}, large: semaphore.NewWeighted(largeRoom)}
}

// file holds a photo's bytes in chunks, so that growing never copies them, and
// the next photo can use them again.
type file struct {
	*room
	booked int64
	chunks []*chunk
	size   int
}

// read takes in a photo whole. Of anything else it reads only the start.
func (f *file) read(ctx context.Context, r io.Reader) error {
	ended, err := f.readUpTo(r, decode.HeadSize)
	if err != nil {
		return err
	}
	if _, err := decode.Recognize(f.chunks[0][:f.size]); err != nil {
		return verdict(err)
	}
	if ended {
		return nil
	}
	declared := declaredSize(r)
	if declared > MaxBytes {
		return tooManyBytes()
	}
	if ended, err = f.readUpTo(r, largeFile); ended || err != nil {
		return err
	}
	needed := cmp.Or(declared, MaxBytes)
	if f.large.Acquire(ctx, needed) != nil {
		return context.Cause(ctx)
	}
	f.booked = needed
	if _, err = f.readUpTo(r, MaxBytes+1); f.size > MaxBytes {
		return tooManyBytes()
	}
	return err
}

func tooManyBytes() error {
	return verdict(fmt.Errorf("%w: the limit is %d MiB", decode.ErrTooLarge, MaxBytes>>20))
}

// readUpTo does without io.ReadFull, which reports a short file with the very
// error that a cut connection gives.
func (f *file) readUpTo(r io.Reader, size int) (ended bool, err error) {
	for f.size < size && err == nil {
		if f.size == len(f.chunks)*chunkSize {
			f.chunks = append(f.chunks, f.spare.Get().(*chunk))
		}
		room := f.chunks[len(f.chunks)-1][f.size%chunkSize:]
		var n int
		n, err = r.Read(room[:min(len(room), size-f.size)])
		f.size += n
	}
	if err != nil && err != io.EOF {
		return false, fmt.Errorf("read photo: %w", err)
	}
	return err != nil, nil
}

func (f *file) writeTo(w io.Writer) error {
	for i, c := range f.chunks {
		if _, err := w.Write(c[:min(chunkSize, f.size-i*chunkSize)]); err != nil {
			return err
		}
	}
	return nil
}

func (f *file) release() {
	for _, c := range f.chunks {
		f.spare.Put(c)
	}
	f.large.Release(f.booked)
}

// declaredSize is the length of r if it can tell without being read, or else 0.
func declaredSize(r io.Reader) int64 {
	switch r := r.(type) {
	case interface{ Size() int64 }:
		return r.Size()
	case fs.File:
		if info, err := r.Stat(); err == nil {
			return info.Size()
		}
	}
	return 0
}

func verdict(err error) *FileError {
	return &FileError{Skipped: errors.Is(err, decode.ErrUnsupported), Reason: err.Error()}
}
