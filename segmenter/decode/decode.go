// Package decode turns a photo's bytes into small, upright sRGB pixels, and
// such pixels into a thumbnail. It is the only code that calls libvips, and
// Little CMS, which comes with it.
//
// The decoders are C libraries that run in the caller's process. Package
// isolate runs them where a hostile file can do no harm.
package decode

// #cgo pkg-config: vips
// #include "vips.h"
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

// MaxPixels is the largest original that is decoded.
const MaxPixels = 500_000_000

// minEighth is the shortest side to which a JPEG is shrunk while it is decoded.
const minEighth = 64

// Verdicts on a file. Photo and Recognize wrap them with the details.
var (
	ErrUnsupported = errors.New("not a supported photo")
	ErrDamaged     = errors.New("cannot be decoded")
	ErrTooLarge    = errors.New("too large")
)

// Picture is a decoded photo.
type Picture struct {
	Pixels        *image.NRGBA
	Width, Height int // of the upright original
}

// libvips is set up once a process.
var startOnce = sync.OnceValue(func() error { return vipsError(C.bw_start()) })

// Start sets up libvips. Photo and Encode do so themselves; calling it first
// tells a broken installation from a broken file.
func Start() error {
	if err := startOnce(); err != nil {
		return fmt.Errorf("start libvips: %w", err)
	}
	return nil
}

// Photo decodes the first page or frame of a file, shrunk to fit a square of
// the given side and never enlarged.
func Photo(data []byte, side int) (*Picture, error) {
	format, err := Recognize(data)
	if err != nil {
		return nil, err
	}
	if err := Start(); err != nil {
		return nil, err
	}
	head, err := measure(data)
	if err != nil {
		return nil, fmt.Errorf("%w as %s: %w", ErrDamaged, format, err)
	}
	defer C.g_free(C.gpointer(head.rgb_profile))
	if int64(head.width)*int64(head.height) > MaxPixels {
		return nil, fmt.Errorf("%w: %d x %d pixels, and the limit is %d megapixels", ErrTooLarge, head.width, head.height, MaxPixels/1_000_000)
	}
	pixels, err := shrink(data, format, side, head)
	if err != nil {
		return nil, fmt.Errorf("%w as %s: %w", ErrDamaged, format, err)
	}
	if profile := profileOf(data, format, head); profile != nil {
		toSRGB(pixels, profile)
	}
	return &Picture{Pixels: pixels, Width: int(head.width), Height: int(head.height)}, nil
}

// File is Photo for a trusted file on disk.
func File(path string, side int) (*Picture, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	picture, err := Photo(data, side)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return picture, nil
}

func measure(data []byte) (head C.bw_header, err error) {
	err = vipsError(C.bw_measure(unsafe.Pointer(&data[0]), C.size_t(len(data)), &head))
	return head, err
}

func shrink(data []byte, format string, side int, head C.bw_header) (*image.NRGBA, error) {
	// Left to itself, libvips would decode twice the size that it needs. It drops
	// the last, partial block, which would distort a narrow strip.
	eighth := C.gboolean(C.FALSE)
	if format == "JPEG" && int(max(head.width, head.height))/8 >= side && min(head.width, head.height)/8 >= minEighth {
		eighth, data = C.TRUE, withoutFineScans(data)
	}
	var out C.bw_pixels
	if err := vipsError(C.bw_shrink(unsafe.Pointer(&data[0]), C.size_t(len(data)), &head, C.int(side), eighth, &out)); err != nil {
		return nil, err
	}
	defer C.g_free(C.gpointer(out.bytes))
	if out.bands < 3 {
		return nil, fmt.Errorf("its %d channels are neither grey nor colour", out.bands)
	}
	bands, pixels := int(out.bands), image.NewNRGBA(image.Rect(0, 0, int(out.width), int(out.height)))
	from := unsafe.Slice((*byte)(out.bytes), bands*len(pixels.Pix)/4)
	for to := pixels.Pix; len(to) > 0; to, from = to[4:], from[bands:] {
		if to[0], to[1], to[2], to[3] = from[0], from[1], from[2], 255; bands > 3 {
			to[3] = from[3]
		}
	}
	return pixels, nil
}

// Encode saves the pixels without metadata: as JPEG, or as WebP if any of them
// is transparent.
func (p *Picture) Encode() (data []byte, mediaType string, err error) {
	if err := Start(); err != nil {
		return nil, "", err
	}
	mediaType, bands, pixels := "image/webp", 4, p.Pixels.Pix
	if p.Pixels.Opaque() {
		mediaType, bands, pixels = "image/jpeg", 3, withoutAlpha(pixels)
	}
	var file unsafe.Pointer
	var size C.size_t
	bounds := p.Pixels.Rect
	if err := vipsError(C.bw_encode(unsafe.Pointer(&pixels[0]), C.int(bounds.Dx()), C.int(bounds.Dy()), C.int(bands), &file, &size)); err != nil {
		return nil, "", fmt.Errorf("encode %s: %w", mediaType, err)
	}
	defer C.g_free(C.gpointer(file))
	return C.GoBytes(file, C.int(size)), mediaType, nil
}

func withoutAlpha(rgba []byte) []byte {
	rgb := make([]byte, len(rgba)/4*3)
	for to := rgb; len(to) > 0; to, rgba = to[3:], rgba[4:] {
		to[0], to[1], to[2] = rgba[0], rgba[1], rgba[2]
	}
	return rgb
}

// vipsError frees a message from C and keeps its first distinct lines, which
// name the cause. They may quote the file, so they need not be UTF-8.
func vipsError(message *C.char) error {
	if message == nil {
		return nil
	}
	defer C.g_free(C.gpointer(message))
	text := cmp.Or(strings.TrimSpace(C.GoString(message)), "the data is damaged")
	lines := slices.Compact(strings.Split(text, "\n"))
	return errors.New(strings.ToValidUTF8(strings.Join(lines[:min(len(lines), 2)], "; "), "?"))
}
