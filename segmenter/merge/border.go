package merge

import (
	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/cells"
	"github.com/blobworld/blobworld/segmenter/components"
)

// The sums that a border keeps over its cracks, the unit edges between pixels.
const (
	length = iota
	lightStep
	colorStep
	rootStep
	relativeStep
	supportChange
	anisotropy
	level // cracks that lie horizontally
	sumX
	sumY
	sumXX
	sumXY
	sumYY
	firstMapped
	borderSums = firstMapped + mappedCues
)

// border is where two regions touch.
type border struct {
	between [2]int32
	sums    [borderSums]float32
	// logit is the model's last verdict.
	logit float32
}

// findBorders walks every crack between two cells.
func (g *graph) findBorders(p *Pixels, partition *cells.Partition) {
	maps, w := cueMaps(p), partition.W
	l, a, b, cone := p.Lab[0][0].Pix, p.Lab[1][0].Pix, p.Lab[2][0].Pix, p.Texture.Cone
	add := func(x, y, i, j int) {
		sums := &g.borderOf(partition.Labels[i], partition.Labels[j]).sums
		dl, da, db := l[i]-l[j], a[i]-a[j], b[i]-b[j]
		chroma, contrast := da*da+db*db, cone[2].Pix[i]+contrastFloor
		step := kernel.Sqrt(dl*dl + chroma)
		sums[length]++
		sums[lightStep] += kernel.Abs(dl)
		sums[colorStep] += kernel.Sqrt(chroma)
		sums[rootStep] += kernel.Sqrt(step)
		sums[relativeStep] += step / kernel.Sqrt(contrast)
		sums[anisotropy] += kernel.Sqrt(cone[0].Pix[i]*cone[0].Pix[i]+cone[1].Pix[i]*cone[1].Pix[i]) / contrast
		if p.Support[i] != p.Support[j] {
			sums[supportChange]++
		}
		if j != i+1 {
			sums[level]++
		}
		fx, fy := float32(x), float32(y)
		sums[sumX] += fx
		sums[sumY] += fy
		sums[sumXX] += fx * fx
		sums[sumXY] += fx * fy
		sums[sumYY] += fy * fy
		for k := range maps {
			m := &maps[k]
			half := 1 << m.level >> 1
			sums[firstMapped+k] += m.Pix[min((y+half)>>m.level, m.H-1)*m.W+min((x+half)>>m.level, m.W-1)]
		}
	}
	for y := range partition.H {
		row, below := partition.Labels[y*w:][:w], partition.Labels[min(y+1, partition.H-1)*w:][:w]
		for x, label := range row {
			if label == components.None {
				continue
			}
			if x+1 < w && row[x+1] != label && row[x+1] != components.None {
				add(x, y, y*w+x, y*w+x+1)
			}
			if below[x] != label && below[x] != components.None {
				add(x, y, y*w+x, y*w+x+w)
			}
		}
	}
}

func (g *graph) borderOf(a, b int32) *border {
	for _, l := range g.regions[a].links {
		if l.to == b {
			return &g.borders[l.border]
		}
	}
	index := int32(len(g.borders))
	g.borders = append(g.borders, border{between: [2]int32{a, b}})
	g.regions[a].links = append(g.regions[a].links, link{b, index})
	g.regions[b].links = append(g.regions[b].links, link{a, index})
	return &g.borders[index]
}
