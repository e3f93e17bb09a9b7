package queryapi

import (
	"bytes"
	"fmt"
)

// Limits on the JSON in a body. All but a photo's base64 takes many times its size to decode.
const (
	maxJSONValues = 20_000
	maxJSONDepth  = 64
	maxJSONText   = 1 << 20 // beside photos
)

// checkStructure runs before the decoder, and leaves the syntax to it.
func checkStructure(json []byte) error {
	values, depth, text := 0, 0, len(json)
	var previous []byte // the last string
	for i := 0; i < len(json); i++ {
		switch json[i] {
		case '"':
			current := json[i+1 : i+1+stringLength(json[i+1:])]
			if string(previous) == "image" && bytes.HasSuffix(bytes.TrimSpace(json[:i]), []byte(":")) {
				text -= len(current)
			}
			previous, i = current, i+1+len(current)
		case '{', '[':
			values, depth = values+1, depth+1
		case '}', ']':
			depth--
		case ',':
			values++
		}
		if values > maxJSONValues {
			return fmt.Errorf("a body may hold at most %d JSON values", maxJSONValues)
		} else if depth > maxJSONDepth {
			return fmt.Errorf("a body's JSON may be nested at most %d deep", maxJSONDepth)
		}
	}
	if text > maxJSONText {
		return fmt.Errorf("beside its photos, a body may have at most %d MiB", maxJSONText>>20)
	}
	return nil
}

// stringLength finds the first quote that is not escaped.
func stringLength(json []byte) (length int) {
	for length < len(json) && json[length] != '"' {
		if json[length] == '\\' {
			length++
		}
		length++
	}
	return min(length, len(json))
}
