package components

import (
	"slices"
	"testing"
)

func TestLabelJoinsArmsButNotCorners(t *testing.T) {
	got, count := Label([]byte(""+
		"a.a.b"+
		"a.ab."+
		"aaabb"), 5, '.')
	want := []int32{0, -1, 0, -1, 1, 0, -1, 0, 2, -1, 0, 0, 0, 2, 2}
	if count != 3 || !slices.Equal(got, want) {
		t.Errorf("got %d components %v, want 3 %v", count, got, want)
	}
}
