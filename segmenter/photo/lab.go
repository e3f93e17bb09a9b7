package photo

import (
	"math"
	"sync"

	"github.com/blobworld/blobworld/segmenter/plane"
)

const rootSteps = 1 << 13

type labTables struct {
	linear [256]float32
	root   [2 * rootSteps]float32 // twice as long as needed, so that a mask checks the bounds
}

var labLookup = sync.OnceValue(func() *labTables {
	t := new(labTables)
	for i := range t.linear {
		v := float64(i) / 255
		if t.linear[i] = float32(rootSteps * v / 12.92); v > 0.04045 {
			t.linear[i] = float32(rootSteps * math.Pow((v+0.055)/1.055, 2.4))
		}
	}
	for i := range t.root {
		v := float64(i) / rootSteps
		if t.root[i] = float32(v*841/108 + 4.0/29); v > 216.0/24389 {
			t.root[i] = float32(math.Cbrt(v))
		}
	}
	return t
})

// Lab returns CIE 1976 L*, a* and b* under D65, each divided by 100.
func (p *Photo) Lab() [3]plane.Plane {
	lab, t := [3]plane.Plane{plane.New(p.W, p.H), plane.New(p.W, p.H), plane.New(p.W, p.H)}, labLookup()
	root := func(v float32) float32 { return t.root[int(v+0.5)&(2*rootSteps-1)] }
	ls, as, bs := lab[0].Pix[:len(p.RGB)], lab[1].Pix[:len(p.RGB)], lab[2].Pix[:len(p.RGB)]
	for i := range p.RGB {
		rgb := &p.RGB[i]
		r, g, b := t.linear[rgb[0]], t.linear[rgb[1]], t.linear[rgb[2]]
		x, y, z := root(0.43395*r+0.37621*g+0.18984*b), root(0.21267*r+0.71515*g+0.07218*b), root(0.01776*r+0.10947*g+0.87277*b)
		ls[i], as[i], bs[i] = 1.16*y-0.16, 5*(x-y), 2*(y-z)
	}
	return lab
}
