package describe

import (
	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/regions"
)

// Histograms holds Bins counts for each cell of a layout, cell 0 included.
type Histograms []float32

// Cell returns the counts of one cell.
func (h Histograms) Cell(cell uint8) *[Bins]float32 { return (*[Bins]float32)(h[int(cell)*Bins:]) }

// Count fills the histograms of the cells numbered 0 to last in layout.
func Count(p *regions.Pixels, layout []uint8, last int) Histograms {
	h := make(Histograms, (last+1)*Bins)
	h.countColors(p, layout)
	h.countMoments(p, layout)
	for scale := range scales {
		h.countTexture(p, layout, scale)
	}
	return h
}

const chromaSteps = 9

// chromaStep is finest around grey, where most pixels are.
func chromaStep(value float32) int { return int(4.5 + 4.49*value/(kernel.Abs(value)+0.2)) }

// countColors reads the black squares of a chessboard, so that no cell two pixels wide or high is missed.
func (h Histograms) countColors(p *regions.Pixels, layout []uint8) {
	l, a, b := p.Lab[0][0].Pix, p.Lab[1][0].Pix, p.Lab[2][0].Pix
	for y := range p.Photo.H {
		for i := y*p.Photo.W + y&1; i < (y+1)*p.Photo.W; i += 2 {
			bins := h.Cell(layout[i])
			bins[labAt+(int(l[i]*3.99)*chromaSteps+chromaStep(a[i]))*chromaSteps+chromaStep(b[i])] += 2
			bins[hueAt+p.Colors.Grid[i]/10] += 2
			bins[lightAt+int(l[i]*(lightBins-0.1))] += 2
		}
	}
}

// countMoments reads every other pixel each way, since the window is far wider than that.
func (h Histograms) countMoments(p *regions.Pixels, layout []uint8) {
	w, cone := p.Photo.W, p.Texture.Cone
	for y := 0; y < p.Photo.H; y += 2 {
		for i := y * w; i < (y+1)*w; i += 2 {
			cos, sin, contrast := cone[0].Pix[i], cone[1].Pix[i], cone[2].Pix[i]
			radius := kernel.Sqrt(cos*cos+sin*sin) + 1e-12
			anisotropy := radius / (contrast + 1e-6)
			bin := min(int(0.5*kernel.Log2(contrast*5e4+1)), 5)*4 + min(int(4*anisotropy*anisotropy*anisotropy), 3)
			h.Cell(layout[i])[momentAt+4*bin+min(int(2+2*cos/radius), 3)] += 4
		}
	}
}
