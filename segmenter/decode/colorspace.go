package decode

import (
	"bytes"
	_ "embed"
)

// adobeRGB is colord's profile "Compatible with Adobe RGB (1998)", by Richard Hughes, under CC0.
//
//go:embed adobe-rgb.icc
var adobeRGB []byte

// namesP3 reports a HEIC or AVIF file that gives Display P3 by its code (ITU-T
// H.273), which libvips does not read. The first such box is the primary image's.
func namesP3(file []byte) bool {
	const reach, primaries = 64 << 10, "\x00\x0c"
	_, codes, _ := bytes.Cut(file[:min(len(file), reach)], []byte("colrnclx"))
	return bytes.HasPrefix(codes, []byte(primaries))
}
