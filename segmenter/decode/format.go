package decode

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/gabriel-vasile/mimetype"
)

// HeadSize is how much of a file's start Recognize looks at.
const HeadSize = 3072

// Recognize names a photo's format from the start of the file. Anything else
// is ErrUnsupported, with what it is instead. It runs no decoder.
func Recognize(head []byte) (format string, err error) {
	if len(head) == 0 {
		return "", fmt.Errorf("%w: the file is empty", ErrUnsupported)
	}
	// Two formats that the mimetype package does not know.
	if bytes.HasPrefix(head, []byte("II+\x00")) || bytes.HasPrefix(head, []byte("MM\x00+")) {
		return "TIFF", nil // BigTIFF
	}
	if bytes.HasPrefix(head[min(4, len(head)):], []byte("ftypcrx ")) {
		return "", fmt.Errorf("%w: %s", ErrUnsupported, describe("image/x-canon-cr3"))
	}
	mediaType, _, _ := strings.Cut(mimetype.Detect(head[:min(len(head), HeadSize)]).String(), ";")
	switch mediaType {
	case "image/jpeg":
		return "JPEG", nil
	case "image/png", "image/apng", "image/vnd.mozilla.apng":
		return "PNG", nil
	case "image/webp":
		return "WebP", nil
	case "image/gif":
		return "GIF", nil
	case "image/tiff":
		return "TIFF", nil
	case "image/heic", "image/heif", "image/heic-sequence", "image/heif-sequence":
		return "HEIC", nil
	case "image/avif":
		return "AVIF", nil
	}
	return "", fmt.Errorf("%w: %s", ErrUnsupported, describe(mediaType))
}

func describe(mediaType string) string {
	switch family, _, _ := strings.Cut(mediaType, "/"); {
	case mediaType == "application/octet-stream":
		return "the file is not JPEG, PNG, WebP, GIF, TIFF, HEIC or AVIF"
	case family == "video":
		return "a video (" + mediaType + ")"
	case family == "audio":
		return "a sound recording (" + mediaType + ")"
	case family == "image":
		return "a picture in another format (" + mediaType + ")"
	case family == "text", strings.HasSuffix(mediaType, "json"), strings.HasSuffix(mediaType, "xml"):
		return "a sidecar or other text (" + mediaType + ")"
	default:
		return "a document or other file (" + mediaType + ")"
	}
}
