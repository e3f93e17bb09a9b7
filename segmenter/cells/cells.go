// Package cells cuts a photo into a few hundred small regions that follow its
// edges. They start as pieces of the support maps' connected components.
package cells

import (
	"github.com/blobworld/blobworld/segmenter/components"
	"github.com/blobworld/blobworld/segmenter/mixture"
	"github.com/blobworld/blobworld/segmenter/plane"
)

// Partition labels each opaque pixel with its cell, from 0, and each
// transparent one with components.None. A cell is 4-connected.
type Partition struct {
	W, H   int
	Labels []int32
	Count  int
}

// Cut partitions the opaque pixels, given three colour planes and the support map.
func Cut(colors [3]plane.Plane, support []uint8) *Partition {
	p := basins(steepness(colors), support)
	p.coarsen(colors)
	return p
}

// steepness is the squared colour gradient, lightly smoothed.
func steepness(colors [3]plane.Plane) plane.Plane {
	difference, smooth := []float32{-1, 0, 1}, plane.Binomial(3)
	total := plane.New(colors[0].W, colors[0].H)
	for _, channel := range colors {
		dx, dy := channel.Filter(difference, smooth).Pix, channel.Filter(smooth, difference).Pix
		for i := range total.Pix {
			total.Pix[i] += dx[i]*dx[i] + dy[i]*dy[i]
		}
	}
	return total
}

// basins is a watershed by steepest descent, in which water never leaves a support map.
func basins(height plane.Plane, support []uint8) *Partition {
	w, levels := height.W, height.Pix
	sets := components.NewSets(len(levels))
	for y := range height.H {
		for x := range w {
			i := y*w + x
			// Ties flow up and left, so that a flat area is one basin.
			lowest, level := i, levels[i]
			if j := i - 1; x > 0 && levels[j] <= level && support[j] == support[i] {
				lowest, level = j, levels[j]
			}
			if j := i - w; y > 0 && levels[j] <= level && support[j] == support[i] {
				lowest, level = j, levels[j]
			}
			if j := i + 1; x < w-1 && levels[j] < level && support[j] == support[i] {
				lowest, level = j, levels[j]
			}
			if j := i + w; j < len(levels) && levels[j] < level && support[j] == support[i] {
				lowest = j
			}
			sets[i] = int32(lowest)
		}
	}
	p := &Partition{W: w, H: height.H, Labels: make([]int32, len(levels))}
	for i, next := range sets {
		if support[i] == mixture.NoSupport {
			p.Labels[i] = components.None
		} else if int(next) == i {
			p.Labels[i] = int32(p.Count)
			p.Count++
		}
	}
	for i := range sets {
		p.Labels[i] = p.Labels[sets.Find(int32(i))]
	}
	return p
}
