package describe

import "github.com/blobworld/blobworld/internal/kernel"

// Roots gives the histograms of some cells together, as the square roots of
// shares, between which Euclidean distance is Hellinger's.
func (h Histograms) Roots(roots *[Bins]float32, cells []byte) {
	var member [256]float32
	for _, cell := range cells {
		member[cell] = 1
	}
	h.weighedRoots(roots, &member, int(cells[0]), int(cells[len(cells)-1]))
}

func (h Histograms) weighedRoots(roots *[Bins]float32, weights *[256]float32, first, last int) {
	kernel.Combine(roots[:], h[first*Bins:], Bins, weights[first:last+1])
	area := float32(1) // a speck may have had no pixel sampled
	for _, count := range roots[lightAt:][:lightBins] {
		area += count
	}
	kernel.Roots(roots[:], roots[:], 1/area)
}

// SceneRoots gives the roots of the whole photo plus half those of its middle,
// where people put the subject.
func (h Histograms) SceneRoots(roots *[Bins]float32, layout []uint8, width int) {
	const radius, step = 0.3, 2
	var all, middle [256]float32
	height := len(layout) / width
	for y := 0; y < height; y += step {
		dy := (float32(y)+0.5)/float32(height) - 0.5
		for x := 0; x < width; x += step {
			dx, cell := (float32(x)+0.5)/float32(width)-0.5, layout[y*width+x]
			if all[cell]++; dx*dx+dy*dy < radius*radius {
				middle[cell]++
			}
		}
	}
	for cell, count := range all {
		middle[cell] /= max(count, 1)
	}
	var central [Bins]float32
	h.weighedRoots(&central, &middle, 1, len(h)/Bins-1)
	kernel.Affine(central[:], central[:], 0.5, 0)
	h.Roots(roots, h.EveryCell())
	kernel.Add(roots[:], central[:])
}

// EveryCell lists the cells that are not transparent.
func (h Histograms) EveryCell() []byte {
	cells := make([]byte, len(h)/Bins-1)
	for i := range cells {
		cells[i] = byte(i + 1)
	}
	return cells
}
