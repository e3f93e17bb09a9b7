package merge

import (
	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/cells"
	"github.com/blobworld/blobworld/segmenter/components"
	"github.com/blobworld/blobworld/segmenter/moments"
)

// pixelSpacing is how many pixels of a row each measured one stands for.
const pixelSpacing = 3

// measureCells makes a region of each cell. Its shape is exact, and its colours
// and textures come from a sample that meets every row and column.
func (g *graph) measureCells(p *Pixels, partition *cells.Partition) {
	const roomForLinks = 12
	g.regions = make([]region, partition.Count)
	w, labels, links := partition.W, partition.Labels, make([]link, roomForLinks*partition.Count)
	for y := range partition.H {
		for x := y % pixelSpacing; x < w; x += pixelSpacing {
			if label := labels[y*w+x]; label != components.None {
				g.regions[label].addPixel(p, x, y)
			}
		}
	}
	for cell, shape := range moments.OfLabels(labels, w, partition.Count) {
		r := &g.regions[cell]
		r.moments, r.judgedArea, r.joinLogit = shape, shape.N, sureLogit
		r.links = links[roomForLinks*cell:][:0:roomForLinks]
		for x := shape.Left; r.sums[samples] == 0; x++ { // the sample missed it
			if int(labels[shape.Top*w+x]) == cell {
				r.addPixel(p, x, shape.Top)
			}
		}
		each := float32(shape.N) / r.sums[samples]
		kernel.Affine(r.sums[:samples], r.sums[:], each, 0)
		kernel.Affine(r.bins[:], r.bins[:], each, 0)
	}
	for y := range partition.H {
		step := max(w-1, 1)
		if y == 0 || y == partition.H-1 {
			step = 1
		}
		for x := 0; x < w; x += step {
			if label := labels[y*w+x]; label != components.None {
				g.regions[label].sums[frameLength]++
			}
		}
	}
}

func (r *region) addPixel(p *Pixels, x, y int) {
	light := &p.Lab[0][0]
	i := y*light.W + x
	l, a, b := light.Pix[i], p.Lab[1][0].Pix[i], p.Lab[2][0].Pix[i]
	right, below := light.Pix[i+kernel.Bit(x+1 < light.W)], light.Pix[i+light.W*kernel.Bit(y+1 < light.H)]
	contrast, grain := kernel.Log2(p.Texture.Cone[2].Pix[i]*(1/contrastFloor)+1), kernel.Abs(l-right)+kernel.Abs(l-below)
	r.sums[sumL] += l
	r.sums[sumA] += a
	r.sums[sumB] += b
	r.sums[sumLL] += l * l
	r.sums[sumChroma2] += a*a + b*b
	r.sums[sumContrast] += contrast
	r.sums[samples]++
	r.bins[supportBins+p.Support[i]&15]++
	r.bins[lightBins+int(l*15.9)&15]++
	r.bins[chromaBins+9*chromaBin(a)+chromaBin(b)]++
	r.bins[textureBins+8*int(p.Texture.Channel[i])+min(int(contrast*0.65), 7)]++
	r.bins[grainBins+min(int(2*kernel.Log2(grain*200+1)), 15)]++
}

// chromaBin is from 0 to 8, and finest around grey, where most pixels are.
func chromaBin(value float32) int { return int(4.5 + 4.49*value/(kernel.Abs(value)+0.17)) }
