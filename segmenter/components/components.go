// Package components finds connected components.
package components

// None labels a pixel that is in no component.
const None = -1

// Label numbers the 4-connected areas of equal value in a picture w wide, from
// 0 in reading order. Pixels equal to skip get None.
func Label[V comparable](values []V, w int, skip V) (labels []int32, count int) {
	labels = make([]int32, len(values))
	var runs Sets
	for start := 0; start < len(values); start += w {
		run := int32(None)
		for i := start; i < start+w; i++ {
			value := values[i]
			if value == skip {
				labels[i] = None
				continue
			}
			continues := i > start && values[i-1] == value
			if !continues {
				run = runs.Add()
			}
			labels[i] = run
			if start > 0 && values[i-w] == value && (!continues || values[i-w-1] != value) {
				runs.Union(run, labels[i-w])
			}
		}
	}
	numbers, count := runs.Number()
	Relabel(labels, numbers)
	return labels, count
}

// Relabel replaces each label but None by to[label].
func Relabel(labels, to []int32) {
	for i, label := range labels {
		if label != None {
			labels[i] = to[label]
		}
	}
}
