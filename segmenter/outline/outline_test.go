package outline

import (
	"image"
	"reflect"
	"testing"

	"github.com/blobworld/blobworld/blob"
)

func TestFrameHasAnOuterRingAndAHole(t *testing.T) {
	labels := make([]uint8, 100)
	for i := range labels {
		if p := image.Pt(i%10, i/10); p.In(image.Rect(1, 0, 9, 10)) && !p.In(image.Rect(3, 2, 7, 8)) {
			labels[i] = 1
		}
	}
	got := Trace(labels, 10, &[256]bool{1: true}, image.Rect(1, 0, 9, 10))
	want := blob.Outline{{{0.9, 0}, {0.9, 1}, {0.1, 1}, {0.1, 0}}, {{0.7, 0.8}, {0.7, 0.2}, {0.3, 0.2}, {0.3, 0.8}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestStaircaseBecomesAFewCorners(t *testing.T) {
	labels := make([]uint8, 40*40)
	for i := range labels {
		if i%40 <= i/40 {
			labels[i] = 1
		}
	}
	if got := Trace(labels, 40, &[256]bool{1: true}, image.Rect(0, 0, 40, 40)); len(got) != 1 || len(got[0]) > 5 {
		t.Errorf("a triangle became %v", got)
	}
}
