package merge

import (
	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/segmenter/plane"
	"github.com/blobworld/blobworld/segmenter/texture"
)

// Pixels is what merging reads of a photo.
type Pixels struct {
	// Lab holds a pyramid of Levels planes for each of L*, a* and b*.
	Lab     [3][]plane.Plane
	Texture *texture.Field
	Support []uint8
}

// Levels is how deep the pyramids must be.
const Levels = 4

// contrastFloor is the texture contrast of one grey level a pixel.
const contrastFloor = 1.5e-5

// cueMap is evidence of a boundary, at a level of the pyramid.
type cueMap struct {
	plane.Plane
	level int
}

// slope is the magnitude of the gradient of several planes together.
func slope(level int, planes ...plane.Plane) cueMap {
	out := plane.New(planes[0].W, planes[0].H)
	for _, p := range planes {
		dx, dy := p.Gradient()
		for i := range out.Pix {
			out.Pix[i] += dx.Pix[i]*dx.Pix[i] + dy.Pix[i]*dy.Pix[i]
		}
	}
	kernel.Roots(out.Pix, out.Pix, 1)
	return cueMap{out, level}
}

const mappedCues = 10

// cueMaps measure colour and texture change at several scales. Stripes cancel
// at the coarse ones while an animal's outline does not, so the model can pick
// the scale at which a texture is smooth.
func cueMaps(p *Pixels) [mappedCues]cueMap {
	l, a, b := p.Lab[0], p.Lab[1], p.Lab[2]
	contrast := p.Texture.Cone[2].Reduce()
	for i, value := range contrast.Pix {
		contrast.Pix[i] = 0.1 * kernel.Log2(value+contrastFloor)
	}
	energy, fine := contrast.Pyramid(3), slope(1, l[1])
	return [mappedCues]cueMap{
		fine, slope(1, a[1], b[1]), slope(2, l[2]), slope(2, a[2], b[2]), slope(3, l[3]), slope(3, a[3], b[3]),
		slope(1, energy[0]), slope(2, energy[1]), slope(3, energy[2]),
		{fine.Reduce().Reduce(), 3}, // how busy the surroundings are
	}
}
