package blob_test

import (
	"reflect"
	"slices"
	"testing"

	"github.com/blobworld/blobworld/blob"
)

func TestMarksSurvivePacking(t *testing.T) {
	line := blob.Mark{Color: blob.MarkColors - 1, Size: blob.Large, Orientation: blob.Rising, From: blob.Point{0, 1}, To: blob.Point{0.2, 0.6}}
	dot := blob.Mark{Color: 2, Size: blob.Medium, From: blob.Point{0.4, 0.8}, To: blob.Point{0.4, 0.8}}
	var dots blob.Dots
	var lines blob.Lines
	dots.Add(dot)
	lines.Add(line)
	if got := slices.AppendSeq(slices.Collect(dots.All()), lines.All()); !slices.Equal(got, []blob.Mark{dot, line}) {
		t.Errorf("got %+v", got)
	}
}

func TestRingsSurvivePackingAndCutOnesAreDropped(t *testing.T) {
	outline := blob.Outline{{{0, 0}, {1, 0.2}, {0.4, 1}}, {{0.2, 0.2}, {0.4, 0.2}, {0.4, 0.4}}}
	packed := blob.PackRings(outline)
	if got := packed.Outline(); !reflect.DeepEqual(got, outline) {
		t.Errorf("got %v", got)
	}
	if got := packed[:len(packed)-1].Outline(); !reflect.DeepEqual(got, outline[:1]) {
		t.Errorf("cut short, got %v", got)
	}
}
