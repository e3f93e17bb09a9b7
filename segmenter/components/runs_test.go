package components

import (
	"slices"
	"testing"
)

func TestRunEnds(t *testing.T) {
	for row, want := range map[string][]int32{"a": {1}, "aaa": {3}, "abbca": {1, 3, 4, 5}} {
		if got := RunEnds(make([]int32, len(row)), []uint8(row)); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", row, got, want)
		}
	}
}
