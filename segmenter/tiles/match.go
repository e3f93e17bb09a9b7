package tiles

import (
	"math"
	"sync"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/internal/kernel/sweep"
	"github.com/blobworld/blobworld/segmenter/plane"
)

type vector struct{ x, y float32 }

func (a vector) plus(b vector) vector     { return vector{a.x + b.x, a.y + b.y} }
func (a vector) minus(b vector) vector    { return vector{a.x - b.x, a.y - b.y} }
func (a vector) times(k float32) vector   { return vector{k * a.x, k * a.y} }
func (a vector) dot(b vector) float32     { return a.x*b.x + a.y*b.y }
func (a vector) cross(b vector) float32   { return a.x*b.y - a.y*b.x }
func (a vector) length() float32          { return float32(math.Sqrt(float64(a.dot(a)))) }
func (a vector) within(w, h float32) bool { return a.x >= 0 && a.y >= 0 && a.x <= w-1 && a.y <= h-1 }

// frame is the affine map that takes the unit square, centred on 0, to one tile.
// The map between two tiles is one's frame after the inverse of the other's.
type frame struct{ centre, u, v vector }

func (f frame) at(s, t float32) vector { return f.centre.plus(f.u.times(s)).plus(f.v.times(t)) }

func (f frame) moved(s, t float32) frame { return frame{f.at(s, t), f.u, f.v} }

func (f frame) area() float32 { return float32(math.Abs(float64(f.u.cross(f.v)))) }

// samples is the side of a tile once its frame is undone.
const samples = 10

// tile is the luma in a frame, with zero mean and slope, and unit length.
type tile [samples * samples]float32

// padded is a tile's length in whole vectors.
const padded = (samples*samples + 7) &^ 7

// tileTerms has three rows, with 1, s and t of each sample in the unit square, and a fourth to work in.
var tileTerms = sync.OnceValue(func() *[4 * padded]float32 {
	offset := func(index int) float32 { return (float32(index)+0.5)*(1.0/samples) - 0.5 }
	var terms [4 * padded]float32
	for i := range samples * samples {
		terms[i], terms[padded+i], terms[2*padded+i] = 1, offset(i%samples), offset(i/samples)
	}
	return &terms
})

// read fills the tile and returns its contrast, as a standard deviation. It takes
// out the best-fitting slope, or any two places under uneven light would match.
func (t *tile) read(luma plane.Plane, f frame) float32 {
	const offsetSquares = (samples*samples - 1) / 12.0 // summed over the tile
	var xs, ys [padded]float32
	terms := *tileTerms()
	kernel.Combine(xs[:], terms[:], padded, []float32{f.centre.x, f.u.x, f.v.x})
	kernel.Combine(ys[:], terms[:], padded, []float32{f.centre.y, f.u.y, f.v.y})
	sweep.Resample(terms[3*padded:], xs[:], ys[:], luma.Pix, luma.W)
	values := terms[3*padded:][:len(t)]
	sum, alongS, alongT := kernel.Dot(values, terms[:]), kernel.Dot(values, terms[padded:]), kernel.Dot(values, terms[2*padded:])
	mean, slopeS, slopeT := sum/float32(len(t)), alongS/offsetSquares, alongT/offsetSquares
	norm := kernel.Sqrt(max(kernel.Dot(values, values)-sum*mean-alongS*slopeS-alongT*slopeT, 1e-4))
	kernel.Combine(t[:], terms[:], padded, []float32{-mean / norm, -slopeS / norm, -slopeT / norm, 1 / norm})
	return norm / samples
}

func (t *tile) correlation(other *tile) float32 { return kernel.Dot(t[:], other[:]) }

// template is a tile ready to be sought elsewhere.
type template struct {
	tile
	contrast float32
	// ds and dt are its gradients in the unit square; ss, st and tt sum their products.
	ds, dt     tile
	ss, st, tt float32
}

func (m *template) prepare() {
	m.ss, m.st, m.tt = 0, 0, 0
	for row := 1; row < samples-1; row++ {
		for i := row*samples + 1; i < (row+1)*samples-1; i++ {
			ds, dt := (m.tile[i+1]-m.tile[i-1])*samples/2, (m.tile[i+samples]-m.tile[i-samples])*samples/2
			m.ds[i], m.dt[i] = ds, dt
			m.ss, m.st, m.tt = m.ss+ds*ds, m.st+ds*dt, m.tt+dt*dt
		}
	}
}

// halfway is a tile's best correlation with the places between it and its
// neighbours. Stripes and edges match there as well; a true element does not.
// It reads the photo at full size, as a reduction turns fine stripes into a moiré.
func (l *level) halfway(f frame) (best float32) {
	f = frame{f.centre.times(l.scale), f.u.times(l.scale), f.v.times(l.scale)}
	inward := vector{float32(l.full.W) / 2, float32(l.full.H) / 2}.minus(f.centre)
	var own, between tile
	own.read(l.full, f)
	for _, step := range [...]vector{{0.5, 0}, {0, 0.5}, {0.5, 0.5}, {0.5, -0.5}} {
		if f.at(step.x, step.y).minus(f.centre).dot(inward) < 0 {
			step = step.times(-1) // beyond the photo nothing would match
		}
		between.read(l.full, f.moved(step.x, step.y))
		best = max(best, own.correlation(&between))
	}
	return best
}

// seek slides a frame to where the picture in it best fits the template, by
// inverse compositional Gauss-Newton steps (Baker and Matthews, 2004). It reads
// that picture into found, and returns the frame and the correlation.
func (m *template) seek(luma plane.Plane, f frame, found *template) (frame, float32) {
	const steps, farthest = 3, 0.2
	determinant := m.ss*m.tt - m.st*m.st + 1e-6
	ownS, ownT := m.ds.correlation(&m.tile), m.dt.correlation(&m.tile)
	var movedS, movedT float32
	for step := 0; ; step++ {
		found.contrast = found.read(luma, f)
		likeness := m.correlation(&found.tile)
		if likeness < 0.2 || found.contrast < 0.4*m.contrast || m.contrast < 0.4*found.contrast {
			return f, 0
		}
		es, et := m.ds.correlation(&found.tile)-likeness*ownS, m.dt.correlation(&found.tile)-likeness*ownT
		s, t := (m.st*et-m.tt*es)/determinant, (m.st*es-m.ss*et)/determinant
		if step == steps || s*s+t*t < 0.012*0.012 {
			return f, likeness
		}
		if movedS, movedT = movedS+s, movedT+t; movedS*movedS+movedT*movedT > farthest*farthest {
			return f, 0
		}
		f = f.moved(s, t)
	}
}
