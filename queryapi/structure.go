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

// abridge returns a body with only the opening of each photo, unless the rest is past a limit.
// It runs before the decoder, and leaves the syntax to it.
func abridge(json []byte) (abridged []byte, err error) {
	values, depth, taken, atPhoto := 0, 0, 0, false
	var text []byte // of the last string
	for i := 0; i < len(json); {
		char := json[i]
		switch i++; char {
		case '"':
			text = json[i : i+stringLength(json[i:])]
			if atPhoto {
				abridged, taken = append(abridged, json[taken:i+openingLength(text)]...), i+len(text)
			}
			i, atPhoto = min(i+len(text)+1, len(json)), false
		case ':':
			atPhoto = bytes.EqualFold(text, []byte("image")) // the decoder takes a name in any case
		case '{', '[':
			values, depth, atPhoto = values+1, depth+1, false
		case '}', ']':
			depth--
		case ',':
			values, atPhoto = values+1, false
		}
		switch {
		case values > maxJSONValues:
			return nil, fmt.Errorf("a body may hold at most %d JSON values", maxJSONValues)
		case depth > maxJSONDepth:
			return nil, fmt.Errorf("a body's JSON may be nested at most %d deep", maxJSONDepth)
		case len(abridged)+i-taken > maxJSONText:
			return nil, fmt.Errorf("beside its photos, a body may have at most %d MiB", maxJSONText>>20)
		}
	}
	return append(abridged, json[taken:]...), nil
}

// openingLength is enough of a string to tell base64 from a URL or a file's name, and splits no escape.
func openingLength(text []byte) int {
	const most = 256
	opening, _, _ := bytes.Cut(text[:min(len(text), most)], []byte(`\`))
	return len(opening)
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
