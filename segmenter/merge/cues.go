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

// slope is the magnitude of the gradient of several planes together.
func slope(planes ...plane.Plane) plane.Plane {
	out := plane.SquaredSlope([]float32{-0.5, 0, 0.5}, []float32{1}, planes...)
	kernel.Roots(out.Pix, out.Pix, 1)
	return out
}

// The cues of each level of the pyramid above the first.
const (
	lightCue = iota
	colorCue
	contrastCue
	levelCues

	busyCue    = (Levels - 1) * levelCues
	mappedCues = busyCue + 1
)

// cueMaps measure colour and texture change at several scales. Stripes cancel
// at the coarse ones while an animal's outline does not, so the model can pick
// the scale at which a texture is smooth.
type cueMaps struct {
	levels [Levels - 1][levelCues]plane.Plane
	// busy is the finest change of light, averaged to the coarsest level.
	busy plane.Plane
}

func newCueMaps(p *Pixels) *cueMaps {
	contrast := p.Texture.Cone[2].Reduce()
	for i, value := range contrast.Pix {
		contrast.Pix[i] = 0.1 * kernel.Log2(value+contrastFloor)
	}
	c := new(cueMaps)
	for i, energy := range contrast.Pyramid(len(c.levels)) {
		c.levels[i] = [levelCues]plane.Plane{slope(p.Lab[0][i+1]), slope(p.Lab[1][i+1], p.Lab[2][i+1]), slope(energy)}
	}
	c.busy = c.levels[0][lightCue].Pyramid(len(c.levels))[len(c.levels)-1]
	return c
}

// add adds the cues nearest to a pixel.
func (c *cueMaps) add(sums *[mappedCues]float32, x, y int) {
	at := 0
	for i := range c.levels {
		maps := &c.levels[i]
		at = min((y>>i+1)>>1, maps[0].H-1)*maps[0].W + min((x>>i+1)>>1, maps[0].W-1)
		sums[i*levelCues+lightCue] += maps[lightCue].Pix[at]
		sums[i*levelCues+colorCue] += maps[colorCue].Pix[at]
		sums[i*levelCues+contrastCue] += maps[contrastCue].Pix[at]
	}
	sums[busyCue] += c.busy.Pix[at]
}
