package isolate

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/blobworld/blobworld/segmenter/decode"
)

const maxChunk = 4 << 20

// file holds a photo's bytes in chunks, so that growing never copies them.
type file struct {
	chunks [][]byte
	size   int
}

// readFile reads a photo whole. Of anything else it reads only the start.
func readFile(r io.Reader) (*file, error) {
	f := &file{}
	ended, err := f.readChunk(r, decode.HeadSize)
	if err != nil {
		return nil, err
	}
	if _, err := decode.Recognize(f.chunks[0]); err != nil {
		return nil, verdict(err)
	}
	for declared := declaredSize(r); ; {
		if max(int64(f.size), declared) > MaxBytes {
			return nil, verdict(fmt.Errorf("%w: the limit is %d MiB", decode.ErrTooLarge, MaxBytes>>20))
		}
		if ended {
			return f, nil
		}
		if ended, err = f.readChunk(r, min(4*f.size, maxChunk)); err != nil {
			return nil, err
		}
	}
}

// readChunk does without io.ReadFull, which reports a short last chunk with
// the very error that a cut connection gives.
func (f *file) readChunk(r io.Reader, size int) (ended bool, err error) {
	chunk, filled := make([]byte, size), 0
	for filled < size && err == nil {
		var n int
		n, err = r.Read(chunk[filled:])
		filled += n
	}
	if err != nil && err != io.EOF {
		return false, fmt.Errorf("read photo: %w", err)
	}
	f.chunks, f.size = append(f.chunks, chunk[:filled]), f.size+filled
	return err != nil, nil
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
