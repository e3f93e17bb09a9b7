package decode

// #cgo pkg-config: lcms2
// #include <lcms2.h>
// #include "vips.h"
import "C"

import (
	"bytes"
	_ "embed"
	"image"
	"runtime"
	"sync"
	"unsafe"
)

// adobeRGB is colord's profile "Compatible with Adobe RGB (1998)", by Richard Hughes, under CC0.
//
//go:embed adobe-rgb.icc
var adobeRGB []byte

// profileOf returns the profile of a file's RGB, or nil if that is sRGB.
func profileOf(file []byte, format string, head C.bw_header) []byte {
	switch {
	case head.rgb_profile != nil:
		return C.GoBytes(head.rgb_profile, C.int(head.rgb_profile_size))
	case head.names_adobe_rgb != 0:
		return adobeRGB
	case (format == "HEIC" || format == "AVIF") && namesP3(file):
		p3 := C.bw_display_p3()
		return C.GoBytes(p3.data, C.int(p3.length))
	}
	return nil
}

// namesP3 reports a HEIC or AVIF file that gives Display P3 by its code (ITU-T
// H.273), which libvips does not read. The first such box is the primary image's.
func namesP3(file []byte) bool {
	const reach, primaries = 64 << 10, "\x00\x0c"
	_, codes, _ := bytes.Cut(file[:min(len(file), reach)], []byte("colrnclx"))
	return bytes.HasPrefix(codes, []byte(primaries))
}

// toSRGB converts in place. A profile that is damaged, or not one of RGB, changes nothing.
func toSRGB(pixels *image.NRGBA, profile []byte) {
	if t := transformFrom(profile); t.handle != nil {
		first := unsafe.Pointer(&pixels.Pix[0])
		C.cmsDoTransform(t.handle, first, first, C.cmsUInt32Number(len(pixels.Pix)/4))
		runtime.KeepAlive(t)
	}
}

type transform struct{ handle C.cmsHTRANSFORM }

// A library has few profiles, and a transform costs several times more to build
// than to apply. libvips would build one for each photo.
const keptTransforms = 8

var transforms struct {
	sync.Mutex
	byProfile map[string]*transform
}

func transformFrom(profile []byte) *transform {
	transforms.Lock()
	defer transforms.Unlock()
	t := transforms.byProfile[string(profile)]
	if t == nil {
		if len(transforms.byProfile)%keptTransforms == 0 {
			transforms.byProfile = map[string]*transform{}
		}
		t = newTransform(profile)
		transforms.byProfile[string(profile)] = t
	}
	return t
}

func newTransform(profile []byte) *transform {
	from := C.cmsOpenProfileFromMem(unsafe.Pointer(&profile[0]), C.cmsUInt32Number(len(profile)))
	if from == nil {
		return &transform{}
	}
	defer C.cmsCloseProfile(from)
	to := C.cmsCreate_sRGBProfile()
	defer C.cmsCloseProfile(to)
	t := &transform{C.cmsCreateTransform(from, C.TYPE_RGBA_8, to, C.TYPE_RGBA_8, C.INTENT_RELATIVE_COLORIMETRIC, C.cmsFLAGS_NOCACHE)}
	if t.handle != nil {
		runtime.AddCleanup(t, func(handle C.cmsHTRANSFORM) { C.cmsDeleteTransform(handle) }, t.handle)
	}
	return t
}
