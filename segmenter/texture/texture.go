// Package texture implements section 3.2 of Carson et al., "Region-Based Image
// Querying", 1997: the windowed second-moment matrix, its cone and its channels.
package texture

import (
	"math"

	"github.com/blobworld/blobworld/segmenter/plane"
)

// window is the side of the binomial window, a Gaussian of variance 2.
const window = 9

// Channel classes a pixel by the eigenvalues of its second-moment matrix.
type Channel uint8

// The 1D channels are named for the way their stripes run, across the gradient.
const (
	Smooth Channel = iota
	TwoD
	Vertical
	Rising // from bottom left to top right
	Horizontal
	Falling
	Channels = iota
)

func (c Channel) String() string {
	return [Channels]string{"non-textured", "2D", "vertical", "rising", "horizontal", "falling"}[c]
}

// OneD reports whether the channel is one of the four singly oriented ones.
func (c Channel) OneD() bool { return c >= Vertical }

const (
	// smoothContrast is the b of a gradient of 6 grey levels a pixel, just above JPEG noise.
	smoothContrast = (6.0 / 255) * (6.0 / 255)
	// oneDAnisotropy asks λ1 to be at least five times λ2.
	oneDAnisotropy = 0.8
)

// Field is the texture of every pixel.
type Field struct {
	// Cone is (ab cos 2φ, ab sin 2φ, b), with anisotropy a = 1 - λ2/λ1, contrast
	// b = λ1 + λ2, and φ the gradient's direction from the x axis towards y.
	Cone    [3]plane.Plane
	Channel []Channel
}

// Measure computes M = G * (∇I)(∇I)ᵀ at every pixel of an intensity picture.
func Measure(intensity plane.Plane) *Field {
	xx, xy, yy := gradientProducts(intensity)
	xx, xy, yy = xx.Blur(window), xy.Blur(window), yy.Blur(window)
	f := &Field{Cone: [3]plane.Plane{xx, xy, yy}, Channel: make([]Channel, len(xx.Pix))}
	for i := range f.Channel {
		// (cos, sin) is (λ1 - λ2)(cos 2φ, sin 2φ), which saves the trigonometry.
		cos, sin, b := xx.Pix[i]-yy.Pix[i], 2*xy.Pix[i], xx.Pix[i]+yy.Pix[i]
		gap := float32(math.Sqrt(float64(cos*cos + sin*sin)))
		scale := 2 * b / (b + gap + 1e-20) // b / λ1
		xx.Pix[i], xy.Pix[i], yy.Pix[i] = scale*cos, scale*sin, b
		f.Channel[i] = classify(cos, sin, b, gap)
	}
	return f
}

// gradientProducts takes first differences over each 2 x 2 block, so that both
// are centred on one point. Centred half a pixel apart, they would make one
// diagonal look less oriented than the other.
func gradientProducts(p plane.Plane) (xx, xy, yy plane.Plane) {
	dx := p.Filter([]float32{0, -1, 1}, []float32{0, 0.5, 0.5})
	dy := p.Filter([]float32{0, 0.5, 0.5}, []float32{0, -1, 1})
	xy = dx.Times(dy)
	for i := range dx.Pix {
		dx.Pix[i] *= dx.Pix[i]
		dy.Pix[i] *= dy.Pix[i]
	}
	return dx, xy, dy
}

func classify(cos, sin, b, gap float32) Channel {
	switch {
	case b < smoothContrast:
		return Smooth
	case 2*gap < oneDAnisotropy*(b+gap):
		return TwoD
	case cos*cos >= sin*sin && cos > 0:
		return Vertical
	case cos*cos >= sin*sin:
		return Horizontal
	case sin > 0:
		return Rising
	default:
		return Falling
	}
}
