package windows

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/moments"
	"github.com/blobworld/blobworld/segmenter/outline"
	"github.com/blobworld/blobworld/segmenter/photo"
)

const (
	maxRegions = 8
	// leastBreadth is the variance across a region, in windows, under which it is only a line.
	leastBreadth = 1.0
)

// edges sums up how the edges in a region run.
type edges struct {
	histogram [bins]float32
	// parallel sums how parallel the edges in each window are, times its share of contrast.
	parallel float32
	contrast float32
}

func (r *Result) describe(p *photo.Photo, labels []int32, count int, own, fine histograms) {
	sums := moments.OfLabels(labels, r.W, count)
	var kept []int
	for label := range sums {
		if sums[label].N >= leastWindows {
			if _, minor := sums[label].Ellipse().Eigenvalues(); minor >= leastBreadth {
				kept = append(kept, label)
			}
		}
	}
	slices.SortStableFunc(kept, func(a, b int) int { return cmp.Compare(sums[b].N, sums[a].N) })
	kept = kept[:min(len(kept), maxRegions)]

	number, all := make([]uint8, count), make([]edges, len(kept))
	for index, label := range kept {
		number[label] = uint8(index + 1)
	}
	r.Region = make([]uint8, len(labels))
	for i, label := range labels {
		if label >= 0 && number[label] > 0 {
			r.Region[i] = number[label]
			all[number[label]-1].add(own.at(i), fine.at(i), 1/float32(sums[label].N))
		}
	}
	// Traced at twice the size, an outline strays by no more than half a window.
	const zoom = 2
	w, h := (p.W*zoom+Side-1)/Side, (p.H*zoom+Side-1)/Side
	enlarged := make([]uint8, w*h)
	for y := range h {
		for x := range w {
			enlarged[y*w+x] = r.Region[y/zoom*r.W+x/zoom]
		}
	}
	for index, label := range kept {
		var member [256]bool
		member[index+1] = true
		s := &sums[label]
		border := outline.Trace(enlarged, w, &member, image.Rect(zoom*s.Left, zoom*s.Top, min(zoom*s.Right, w), min(zoom*s.Bottom, h)))
		r.Regions = append(r.Regions, blob.TexturedRegion{
			Class:    all[index].class(),
			Area:     float32(math.Round(1000*float64(s.N)/float64(len(labels))) / 1000),
			Contrast: float32(math.Round(255 * float64(all[index].contrast))),
			Box:      border.Box(),
		})
		r.Borders = append(r.Borders, blob.PackRings(border))
	}
}

// add gives each window an equal say, so that one strong edge does not decide the class.
func (e *edges) add(own, pooled *[bins]float32, share float32) {
	sum := dc(own)
	for bin, value := range own {
		e.histogram[bin] += value / (sum + leastGradient)
	}
	e.parallel += share * sum * harmonic(pooled, 2)
	e.contrast += share * sum
}

func (e *edges) class() blob.TextureClass {
	one, several := harmonic(&e.histogram, 2), max(harmonic(&e.histogram, 4), harmonic(&e.histogram, 6))
	parallel := e.parallel / e.contrast
	switch {
	case one > 0.42 && one > 0.9*several && one > 0.7*parallel:
		return blob.SinglyOriented
	case several > 0.22 || parallel > 0.45:
		return blob.MultiplyOriented
	default:
		return blob.Stochastic
	}
}
