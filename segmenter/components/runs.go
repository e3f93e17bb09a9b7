package components

import "github.com/blobworld/blobworld/internal/kernel"

// RunEnds returns the place after each run of equal values in a row that is not
// empty, in room, which must be as long as the row.
func RunEnds[V ~uint8 | ~int32](room []int32, row []V) []int32 {
	ends := append(kernel.Differences(room, row[1:], row), int32(len(row)-1))
	for i := range ends {
		ends[i]++
	}
	return ends
}
