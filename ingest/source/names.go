package source

import (
	"strings"
	"unicode/utf8"
)

// File names are bytes and keys are UTF-8. A byte that is not UTF-8 becomes the
// private-use character rawByte + byte. So do the bytes of a character that is
// itself in that range, which makes the mapping one to one.
const rawByte = 0xEF00

func isRawByte(r rune) bool { return r >= rawByte+0x80 && r <= rawByte+0xFF }

func keyOfName(name string) string {
	var key strings.Builder
	for len(name) > 0 {
		r, size := utf8.DecodeRuneInString(name)
		if r == utf8.RuneError && size == 1 || isRawByte(r) {
			r, size = rawByte+rune(name[0]), 1
		}
		key.WriteRune(r)
		name = name[size:]
	}
	return key.String()
}

func nameOfKey(key string) string {
	var name strings.Builder
	for _, r := range key {
		if isRawByte(r) {
			name.WriteByte(byte(r - rawByte))
		} else {
			name.WriteRune(r)
		}
	}
	return name.String()
}
