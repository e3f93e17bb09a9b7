package blob

import (
	"encoding/binary"
	"errors"
	"image"
)

// maxMapPixels bounds what a damaged map can make Image allocate.
const maxMapPixels = 1 << 20

// ErrBadMap reports runs that do not fill a map exactly.
var ErrBadMap = errors.New("damaged map")

// Map is a small 8-bit picture, run-length coded so that it fits in a document.
type Map struct {
	Width  int `json:"width" bson:"width"`
	Height int `json:"height" bson:"height"`
	// Runs holds, in reading order, a value byte and then its count as a uvarint.
	Runs []byte `json:"runs" bson:"runs"`
}

// NewMap codes width x height values given in reading order.
func NewMap(width, height int, values []uint8) Map {
	m := Map{Width: width, Height: height}
	for start := 0; start < len(values); {
		end := start + 1
		for end < len(values) && values[end] == values[start] {
			end++
		}
		m.Runs = binary.AppendUvarint(append(m.Runs, values[start]), uint64(end-start))
		start = end
	}
	return m
}

// Image expands the map.
func (m Map) Image() (*image.Gray, error) {
	if m.Width < 1 || m.Height < 1 || m.Width > maxMapPixels/m.Height {
		return nil, ErrBadMap
	}
	img := image.NewGray(image.Rect(0, 0, m.Width, m.Height))
	rest := img.Pix
	for runs := m.Runs; len(runs) > 0; {
		count, size := binary.Uvarint(runs[1:])
		if size <= 0 || count > uint64(len(rest)) {
			return nil, ErrBadMap
		}
		for i := range rest[:count] {
			rest[i] = runs[0]
		}
		rest, runs = rest[count:], runs[1+size:]
	}
	if len(rest) > 0 {
		return nil, ErrBadMap
	}
	return img, nil
}

// Relabel returns the map with each value v replaced by to[v].
func (m Map) Relabel(to *[256]uint8) Map {
	m.Runs = append([]byte(nil), m.Runs...)
	for runs := m.Runs; len(runs) > 0; {
		runs[0] = to[runs[0]]
		_, size := binary.Uvarint(runs[1:])
		if size <= 0 {
			break // Image reports the damage
		}
		runs = runs[1+size:]
	}
	return m
}
