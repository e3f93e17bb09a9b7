package merge

import (
	"math/bits"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/cells"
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
	borderSums = (firstMapped + mappedCues + 7) &^ 7 // whole vectors
)

// crackSpacing is how many of a border's cracks each measured one stands for.
// It is odd, since a slanting border's cracks lie each way in turn.
const crackSpacing = 3

// border is where two regions touch.
type border struct {
	between [2]int32
	sums    [borderSums]float32
	// logit is the model's last verdict.
	logit float32
}

// findBorders counts every crack between two cells, and measures a sample of them.
func (g *graph) findBorders(p *Pixels, partition *cells.Partition) {
	type entry struct {
		pair           cells.Pair
		border, length int32
	}
	type crack struct{ border, x int32 }
	// A planar graph has under three edges a node, so this hash table stays mostly empty.
	tableBits := bits.Len(uint(6 * partition.Count))
	table, sample := make([]entry, 1<<tableBits), make([]crack, partition.W)
	meter := crackMeter{p, newCueMaps(p)}
	partition.Cracks(func(y, step int, columns []int32) {
		here, there, count := partition.Labels[y*partition.W:], partition.Labels[y*partition.W+step:], 0
		for _, x := range columns {
			pair := cells.NewPair(here[x], there[x])
			if !pair.Opaque() {
				continue
			}
			slot := int(pair.Hash(tableBits))
			for ; table[slot].pair != pair; slot = (slot + 1) & (len(table) - 1) {
				if table[slot].length == 0 {
					table[slot] = entry{pair: pair, border: g.newBorder(pair.Cells())}
					break
				}
			}
			e := &table[slot]
			sample[count] = crack{e.border, x}
			count += kernel.Bit(uint32(e.length)%crackSpacing == 0)
			e.length++
		}
		for _, c := range sample[:count] {
			meter.add(&g.borders[c.border].sums, int(c.x), y, step)
		}
	})
	for _, e := range table {
		if e.length > 0 {
			sums := g.borders[e.border].sums[:]
			kernel.Affine(sums, sums, float32(e.length)/sums[length], 0)
			sums[length] = float32(e.length)
		}
	}
}

func (g *graph) newBorder(a, b int32) int32 {
	index := int32(len(g.borders))
	g.borders = append(g.borders, border{between: [2]int32{a, b}})
	g.regions[a].links = append(g.regions[a].links, link{b, index})
	g.regions[b].links = append(g.regions[b].links, link{a, index})
	return index
}

type crackMeter struct {
	*Pixels
	cues *cueMaps
}

// add measures the crack between the pixel x, y and the one step further on.
func (m crackMeter) add(sums *[borderSums]float32, x, y, step int) {
	l, a, b, cone := &m.Lab[0][0], m.Lab[1][0].Pix, m.Lab[2][0].Pix, &m.Texture.Cone
	i := y*l.W + x
	j := i + step
	dl, da, db := l.Pix[i]-l.Pix[j], a[i]-a[j], b[i]-b[j]
	chroma, perContrast := da*da+db*db, 1/(cone[2].Pix[i]+contrastFloor)
	distance, cos, sin := root(dl*dl+chroma), cone[0].Pix[i], cone[1].Pix[i]
	sums[length]++
	sums[lightStep] += kernel.Abs(dl)
	sums[colorStep] += root(chroma)
	sums[rootStep] += root(distance)
	sums[relativeStep] += distance * root(perContrast)
	sums[anisotropy] += root(cos*cos+sin*sin) * perContrast
	sums[supportChange] += float32(kernel.Bit(m.Support[i] != m.Support[j]))
	sums[level] += float32(kernel.Bit(step != 1))
	fx, fy := float32(x), float32(y)
	sums[sumX] += fx
	sums[sumY] += fy
	sums[sumXX] += fx * fx
	sums[sumXY] += fx * fy
	sums[sumYY] += fy * fy
	m.cues.add((*[mappedCues]float32)(sums[firstMapped:]), x, y)
}
