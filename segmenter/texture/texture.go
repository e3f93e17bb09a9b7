// Package texture implements section 3.2 of Carson et al., "Region-Based Image
// Querying", 1997: the windowed second-moment matrix, its cone and its channels.
package texture

import (
	"github.com/blobworld/blobworld/internal/kernel"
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
	w := intensity.W
	f := &Field{Cone: secondMoments(intensity), Channel: make([]Channel, len(intensity.Pix))}
	cos, gap, scale, spare := make([]float32, w), make([]float32, w), make([]float32, w), make([]float32, w)
	for y := range intensity.H {
		xx, xy, yy := f.Cone[0].Row(y), f.Cone[1].Row(y), f.Cone[2].Row(y)
		// (cos, sin) is (λ1 - λ2)(cos 2φ, sin 2φ), which saves the trigonometry.
		sin, b := xy, yy
		kernel.Subtract(cos, xx, yy)
		kernel.Sum(sin, xy, xy)
		kernel.Sum(b, xx, yy)
		kernel.Multiply(gap, cos, cos)
		kernel.AddProduct(gap, sin, sin)
		kernel.Roots(gap, gap, 1)
		classify(f.Channel[y*w:][:w], cos, sin, b, gap, scale, spare)

		kernel.Sum(scale, b, gap)
		kernel.Affine(scale, scale, 0.5, 0.5e-20)
		kernel.Divide(scale, b, scale) // b / λ1
		kernel.Multiply(xx, scale, cos)
		kernel.Multiply(xy, scale, sin)
	}
	return f
}

// secondMoments returns the xx, xy and yy of M. It takes first differences over
// each 2 x 2 block, so that both are centred on one point. Centred half a pixel
// apart, they would make one diagonal look less oriented than the other.
func secondMoments(p plane.Plane) (m [3]plane.Plane) {
	difference, mean := []float32{0, -1, 1}, []float32{0, 0.5, 0.5}
	dx, dy := p.Filter(difference, mean), p.Filter(mean, difference)
	xy := dx.Times(dy)
	kernel.Multiply(dx.Pix, dx.Pix, dx.Pix)
	kernel.Multiply(dy.Pix, dy.Pix, dy.Pix)
	spare := make([]float32, len(p.Pix))
	for i, product := range [3]plane.Plane{dx, xy, dy} {
		m[i], spare = product.BlurInto(spare, window), product.Pix
	}
	return m
}

// classify lets the channels bid for each pixel, since branches would be
// mispredicted. A positive bid of Smooth outweighs all others, and one of TwoD
// those of the directions. bids and best are scratch rows.
func classify(channels []Channel, cos, sin, b, gap, bids, best []float32) {
	const twoDWeight, smoothWeight = 1e14, 1e30
	bid := func(channel Channel, values []float32, scale, offset float32) {
		kernel.Affine(bids, values, scale, offset)
		kernel.MaxTagged(best, bids, uint32(channel))
	}
	clear(best)
	bid(Smooth, b, -smoothWeight, smoothWeight*smoothContrast)
	bid(Vertical, cos, 1, 0)
	bid(Horizontal, cos, -1, 0)
	bid(Rising, sin, 1, 0)
	bid(Falling, sin, -1, 0)
	kernel.Affine(bids, b, oneDAnisotropy/(2-oneDAnisotropy), 0) // the gap at that anisotropy
	kernel.Subtract(bids, bids, gap)
	bid(TwoD, bids, twoDWeight, 0)
	for i, value := range best[:len(channels)] {
		channels[i] = Channel(kernel.Tag(value))
	}
}
