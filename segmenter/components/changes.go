package components

import "github.com/blobworld/blobworld/internal/kernel"

// Changes returns the places at which a and b differ, in room, which must be as
// long as a. Given a row and the same row one pixel on, they are the ends of its
// runs; given the next row, the cracks between the two. It has no branch to
// mispredict, so looping over its result is quicker than testing each pixel.
func Changes[V ~uint8 | ~int32](room []int32, a, b []V) []int32 {
	count := 0
	b = b[:len(a)]
	for i, value := range a {
		room[count] = int32(i)
		count += kernel.Bit(value != b[i])
	}
	return room[:count]
}

// RunEnds returns the place after each run of equal values in a row that is not
// empty, in room, which must be as long as the row.
func RunEnds[V ~uint8 | ~int32](room []int32, row []V) []int32 {
	ends := append(Changes(room, row[1:], row), int32(len(row)-1))
	for i := range ends {
		ends[i]++
	}
	return ends
}
