package blob

import (
	"cmp"
	"iter"
	"maps"
	"slices"
)

// MarkCount is the number of dots or lines of one kind.
type MarkCount struct {
	Color       string `json:"color" doc:"One of the 13 colour names."`
	Size        string `json:"size" enum:"small,medium,large"`
	Orientation string `json:"orientation,omitempty" enum:"horizontal,falling,vertical,rising" doc:"Of lines only."`
	Count       int    `json:"count"`
}

// Counts lists the kinds of dot, commonest first.
func (d Dots) Counts() []MarkCount { return countMarks(d.All(), false) }

// Counts lists the kinds of line, commonest first.
func (l Lines) Counts() []MarkCount { return countMarks(l.All(), true) }

func countMarks(marks iter.Seq[Mark], oriented bool) []MarkCount {
	byKind := map[uint8]*MarkCount{}
	for mark := range marks {
		count := byKind[mark.LineKind()]
		if count == nil {
			count = &MarkCount{Color: ColorNames()[mark.Color], Size: mark.Size.String()}
			if byKind[mark.LineKind()] = count; oriented {
				count.Orientation = mark.Orientation.String()
			}
		}
		count.Count++
	}
	counts := make([]MarkCount, 0, len(byKind))
	for _, kind := range slices.Sorted(maps.Keys(byKind)) {
		counts = append(counts, *byKind[kind])
	}
	slices.SortStableFunc(counts, func(a, b MarkCount) int { return cmp.Compare(b.Count, a.Count) })
	return counts
}
