package blob_test

import (
	"testing"

	"github.com/blobworld/blobworld/blob"
)

func TestSurveyKeepsCountsOfDots(t *testing.T) {
	var traces blob.Traces
	for count := 1; count <= 300; count++ {
		for size := range blob.MarkSize(blob.MarkSizes) {
			traces.Dots.Add(blob.Mark{Color: blob.MarkColors - 1, Size: size})
		}
		survey := blob.NewSurvey(&blob.Description{}, &traces, nil)
		small, medium, large := survey.Dots(blob.MarkColors - 1)
		others, _, _ := survey.Dots(0)
		if want := min(count, 80); small != min(count, 255) || medium != large || 100*max(large-want, want-large) > 17*want || others != 0 {
			t.Fatalf("%d of each size came back as %d, %d and %d", count, small, medium, large)
		}
	}
}

func TestSurveyKeepsTheCommonestKindsOfLine(t *testing.T) {
	var traces blob.Traces
	var all, common [256]bool
	for color := range uint8(blob.MarkColors) {
		for orientation := range blob.Orientation(blob.Orientations) {
			line := blob.Mark{Color: color, Size: blob.Large, Orientation: orientation}
			traces.Lines.Add(line)
			all[line.LineKind()] = true
		}
	}
	last := blob.Mark{Color: blob.MarkColors - 1, Size: blob.Large, Orientation: blob.Rising}
	traces.Lines.Add(last)
	common[last.LineKind()] = true
	if survey := blob.NewSurvey(&blob.Description{}, &traces, nil); survey.Lines(&common) != 2 || survey.Lines(&all) != 15 {
		t.Errorf("%d of the commonest kind, %d in all", survey.Lines(&common), survey.Lines(&all))
	}
}
