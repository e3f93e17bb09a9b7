package describe

import (
	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/internal/network"
	"github.com/blobworld/blobworld/segmenter/plane"
	"github.com/blobworld/blobworld/segmenter/regions"
)

// The texture filters are the commonest patterns in whitened patches of
// lightness (Coates and Ng, "Learning Feature Representations with K-means", 2012).
const (
	PatchSide   = 8
	FilterCount = 64
	// FilterLevels of the pyramid are filtered.
	FilterLevels = 2

	// patchNoise is added to a patch's variance, so that flat ones stay flat.
	patchNoise = 0.001
	// Responses below filterThreshold do not count.
	filterThreshold = 0.5
)

// Patch copies out the square around x, y and returns the factor that gives it unit contrast.
func Patch(patch *[PatchSide * PatchSide]float32, light plane.Plane, x, y int) (gain float32) {
	x, y = x-PatchSide/2, y-PatchSide/2
	for j := range PatchSide {
		row, dst := light.Row(y+j), (*[PatchSide]float32)(patch[j*PatchSide:])
		if x >= 0 && x+PatchSide <= light.W {
			*dst = [PatchSide]float32(row[x:])
			continue
		}
		for i := range dst {
			dst[i] = row[min(max(x+i, 0), light.W-1)]
		}
	}
	var sum float32
	for i := 0; i < len(patch); i += 4 {
		sum += (patch[i] + patch[i+1]) + (patch[i+2] + patch[i+3])
	}
	mean := sum / float32(len(patch))
	return 1 / kernel.Sqrt(kernel.Dot(patch[:], patch[:])/float32(len(patch))-mean*mean+patchNoise)
}

// countFilters sums each filter's responses above and below zero, on a grid.
// The filters sum to zero, so a patch's mean needs no removing.
func (h Histograms) countFilters(p *regions.Pixels, layout []uint8, filters *network.Layer) {
	const step = 4 // pixels of the photo
	var patch [PatchSide * PatchSide]float32
	var responses [FilterCount]float32
	for level := range FilterLevels {
		for y := min(step/2, p.Photo.H-1); y < p.Photo.H; y += step {
			for x := min(step/2, p.Photo.W-1); x < p.Photo.W; x += step {
				gain := Patch(&patch, p.Lab[0][level], x>>level, y>>level)
				kernel.Combine(responses[:], filters.Weights, FilterCount, patch[:])
				bins := (*[2 * FilterCount]float32)(h.Cell(layout[y*p.Photo.W+x])[filterAt+level*2*FilterCount:])
				for k, response := range responses {
					excess := kernel.Abs(response)*gain - filterThreshold
					bins[k+FilterCount*negative(response)] += (excess + kernel.Abs(excess)) * (step * step / 2 * filterWeight)
				}
			}
		}
	}
}

// filterWeight brings the sums near the scale of a histogram's counts.
const filterWeight = 0.25
