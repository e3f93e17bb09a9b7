package merge

import (
	"slices"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/cells"
	"github.com/blobworld/blobworld/segmenter/components"
	"github.com/blobworld/blobworld/segmenter/moments"
)

// Where each histogram starts among a region's bins.
const (
	supportBins = 0
	lightBins   = supportBins + 16
	chromaBins  = lightBins + 16
	textureBins = chromaBins + 96
	grainBins   = textureBins + 48
	binCount    = grainBins + 16
)

// The sums that a region keeps over its pixels and its borders.
const (
	sumL = iota
	sumA
	sumB
	sumLL
	sumChroma2
	sumContrast
	frameLength // pixels on the edge of the photo
	outerLength
	outerStep
	outerCoarse
	innerLength
	innerStep
	innerCoarse
	regionSums
)

// link leads from a region over a border to a neighbour.
type link struct{ to, border int32 }

type region struct {
	node    int32
	links   []link
	moments moments.Sums
	sums    [regionSums]float32
	// joinLogit is the verdict on the weakest join inside it.
	joinLogit float32
	// judgedArea is its area when all of its borders were last judged.
	judgedArea int64

	bins, roots [binCount]float32
	traits      [traitCount]float32
}

func (g *graph) measureCells(p *Pixels, partition *cells.Partition) {
	const roomForLinks = 12
	g.regions = make([]region, partition.Count)
	links := make([]link, roomForLinks*partition.Count)
	for cell, sums := range moments.OfLabels(partition.Labels, partition.W, partition.Count) {
		r := &g.regions[cell]
		r.moments, r.judgedArea, r.joinLogit = sums, sums.N, sureLogit
		r.links = links[roomForLinks*cell:][:0:roomForLinks]
	}
	w, contrasts := partition.W, p.Texture.Cone[2]
	for y := range partition.H {
		ls, as, bs, below, cs := p.Lab[0][0].Row(y), p.Lab[1][0].Row(y), p.Lab[2][0].Row(y), p.Lab[0][0].Row(y+1), contrasts.Row(y)
		for x, label := range partition.Labels[y*w:][:w] {
			if label == components.None {
				continue
			}
			r, l, a, b := &g.regions[label], ls[x], as[x], bs[x]
			contrast := kernel.Log2(cs[x]*(1/contrastFloor) + 1)
			grain := kernel.Abs(l-ls[min(x+1, w-1)]) + kernel.Abs(l-below[x])
			r.sums[sumL] += l
			r.sums[sumA] += a
			r.sums[sumB] += b
			r.sums[sumLL] += l * l
			r.sums[sumChroma2] += a*a + b*b
			r.sums[sumContrast] += contrast
			r.bins[supportBins+p.Support[y*w+x]&15]++
			r.bins[lightBins+int(l*15.9)&15]++
			r.bins[chromaBins+9*chromaBin(a)+chromaBin(b)]++
			r.bins[textureBins+8*int(p.Texture.Channel[y*w+x])+min(int(contrast*0.65), 7)]++
			r.bins[grainBins+min(int(2*kernel.Log2(grain*200+1)), 15)]++
			if x == 0 || y == 0 || x == w-1 || y == partition.H-1 {
				r.sums[frameLength]++
			}
		}
	}
}

// chromaBin is from 0 to 8, and finest around grey, where most pixels are.
func chromaBin(value float32) int { return int(4.5 + 4.49*value/(kernel.Abs(value)+0.17)) }

func (r *region) absorb(other *region, shared *border) {
	r.moments.Merge(&other.moments)
	for i, value := range other.sums {
		r.sums[i] += value
	}
	kernel.Add(r.bins[:], other.bins[:])
	r.addBorder(outerLength, shared, -2)
	r.addBorder(innerLength, shared, 1)
	r.joinLogit = min(r.joinLogit, other.joinLogit, shared.logit)
}

// addBorder counts a border, times over, into the outer or the inner sums.
func (r *region) addBorder(first int, b *border, times float32) {
	r.sums[first] += times * b.sums[length]
	r.sums[first+1] += times * b.sums[rootStep]
	r.sums[first+2] += times * (b.sums[firstMapped+2] + 2*b.sums[firstMapped+3])
}

func (r *region) find(neighbour int32) int {
	return slices.IndexFunc(r.links, func(l link) bool { return l.to == neighbour })
}

func (r *region) unlink(neighbour int32) {
	last := len(r.links) - 1
	r.links[r.find(neighbour)] = r.links[last]
	r.links = r.links[:last]
}
