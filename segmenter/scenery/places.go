package scenery

import (
	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/moments"
)

// place sums up the pixels of a cell or a blob.
type place struct {
	sums moments.Sums
	// lab and contrast are summed over every fourth pixel, of which there are sampled.
	lab               [3]float32
	contrast, sampled float32
	// The lengths of its border: along the top, the bottom and the sides of the photo, and with other places.
	top, bottom, sides, inner float32
}

func (p *place) add(other *place) {
	p.sums.Merge(&other.sums)
	for axis, sum := range other.lab {
		p.lab[axis] += sum
	}
	p.contrast, p.sampled = p.contrast+other.contrast, p.sampled+other.sampled
	p.top, p.bottom, p.sides, p.inner = p.top+other.top, p.bottom+other.bottom, p.sides+other.sides, p.inner+other.inner
}

// cellRange is a blob: count cells from the one at index first.
type cellRange struct {
	place
	first, count int
}

type cell struct {
	place
	blob *cellRange
	// The length of its border with each cell that is above, below and beside it.
	above, below, beside []float32
}

// geometry is how the cells of a photo lie.
type geometry struct {
	cells         []cell
	whole         place
	width, height float32
	// horizon is the level of the horizon, and sure the confidence in it.
	horizon, sure float32
	blobs         float32
}

func survey(s *Scene) *geometry {
	p, count := s.Pixels.Photo, s.Division.Cells+1
	g := &geometry{width: float32(p.W), height: float32(p.H), horizon: 0.5}
	if s.Horizon != nil {
		g.horizon, g.sure = s.Horizon.Level, s.Horizon.Confidence
	}
	cells, borders := make([]cell, count), make([]float32, 3*count*count)
	for i := range cells {
		own := borders[3*i*count:]
		cells[i].above, cells[i].below, cells[i].beside = own[:count], own[count:2*count], own[2*count:3*count]
	}
	for y := range p.H {
		scanRow(s, cells, y)
	}
	g.cells = cells[1:] // 0 is the transparent pixels
	for i := range g.cells {
		c := &g.cells[i]
		c.above, c.below, c.beside = c.above[1:], c.below[1:], c.beside[1:]
		for j := range g.cells {
			c.inner += c.above[j] + c.below[j] + c.beside[j]
		}
		g.whole.add(&c.place)
	}
	for _, shape := range s.Division.Shapes {
		if shape.Kind == blob.KindBlob {
			g.addBlob(&cellRange{first: int(shape.Cells[0]) - 1, count: len(shape.Cells)})
		}
	}
	return g
}

func scanRow(s *Scene, cells []cell, y int) {
	w, h, lab := s.Pixels.Photo.W, s.Pixels.Photo.H, &s.Pixels.Lab
	row, before := s.Division.Layout[y*w:][:w], s.Division.Layout[max(y-1, 0)*w:][:w]
	l, a, b, contrast := lab[0][0].Row(y), lab[1][0].Row(y), lab[2][0].Row(y), s.Pixels.Texture.Cone[2].Row(y)
	cells[row[0]].sides++
	cells[row[w-1]].sides++
	for from, to := 0, 0; to < w; from = to {
		id, c := row[from], &cells[row[from]]
		for ; to < w && row[to] == id; to++ {
			if before[to] != id {
				c.above[before[to]]++
				cells[before[to]].below[id]++
			}
		}
		if to < w {
			c.beside[row[to]]++
			cells[row[to]].beside[id]++
		}
		c.sums.AddRun(from, to, y)
		for x := from + min(y%4, to-from-1); x < to; x += 4 {
			c.lab[0], c.lab[1], c.lab[2] = c.lab[0]+l[x], c.lab[1]+a[x], c.lab[2]+b[x]
			c.contrast, c.sampled = c.contrast+kernel.Log2(contrast[x]+1e-6), c.sampled+1
		}
		if y == 0 {
			c.top += float32(to - from)
		}
		if y == h-1 {
			c.bottom += float32(to - from)
		}
	}
}

func (g *geometry) addBlob(b *cellRange) {
	g.blobs++
	for i := b.first; i < b.first+b.count; i++ {
		c := &g.cells[i]
		c.blob = b
		b.add(&c.place)
		for j := b.first; j < b.first+b.count; j++ {
			b.inner -= c.above[j] + c.below[j] + c.beside[j]
		}
	}
}

const placeFeatures = 21

// appendPlace adds nothing that changes when the photo is mirrored.
func (g *geometry) appendPlace(features []float32, p *place) []float32 {
	s, e := &p.sums, p.sums.Ellipse()
	area, y, spread := float32(s.N), float32(e.Y)/g.height, float32(e.XX+e.YY)
	wide, tall := float32(s.Right-s.Left), float32(s.Bottom-s.Top)
	return append(features,
		kernel.Sqrt(area/(g.width*g.height)), kernel.Abs(float32(e.X)/g.width-0.5), y,
		float32(s.Top)/g.height, float32(s.Bottom)/g.height, wide/g.width, tall/g.height, area/(wide*tall),
		float32(e.XX-e.YY)/spread, kernel.Abs(float32(e.XY))/spread,
		kernel.Sqrt(p.top/g.width), kernel.Sqrt(p.bottom/g.width), kernel.Sqrt(p.sides/g.height), p.inner/kernel.Sqrt(area),
		(y-g.horizon)*g.sure,
		p.lab[0]/p.sampled, p.lab[1]/p.sampled, p.lab[2]/p.sampled, p.contrast/p.sampled,
		p.lab[0]/p.sampled-g.whole.lab[0]/g.whole.sampled, p.contrast/p.sampled-g.whole.contrast/g.whole.sampled)
}

const photoFeatures = 7

func (g *geometry) appendPhoto(features []float32) []float32 {
	w := &g.whole
	return append(features, g.horizon, g.sure, g.blobs, w.lab[0]/w.sampled, w.lab[1]/w.sampled, w.lab[2]/w.sampled, w.contrast/w.sampled)
}
