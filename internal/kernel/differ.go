package kernel

import "unsafe"

// Differences returns the places at which a and b differ, in room, which must be as
// long as a. Given a row of labels and the next, they are the cracks between the
// two. Looping over them is quicker than a mispredicted test at each pixel.
func Differences[V ~uint8 | ~int32](room []int32, a, b []V) []int32 {
	room, b = room[:len(a)], b[:len(a)]
	n, count := inVectors(a), 0
	if n > 0 {
		first, second := (*byte)(unsafe.Pointer(&a[0])), (*byte)(unsafe.Pointer(&b[0])) //nolint:gosec // the lengths are checked above
		if unsafe.Sizeof(a[0]) == 1 {
			count = differentBytesAVX2(room[:n], first, second)
		} else {
			count = differentWordsAVX2(room[:n], first, second)
		}
	}
	for i := n; i < len(a); i++ {
		room[count] = int32(i)
		count += Bit(a[i] != b[i])
	}
	return room[:count]
}
