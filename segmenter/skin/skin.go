// Package skin finds skin-like pixels by log-opponent colour and texture
// amplitude: the "stuff processing" of section 4 of Malik et al., "Finding
// Objects in Image Databases by Grouping", 1996.
package skin

import (
	"math"

	"github.com/blobworld/blobworld/internal/kernel"
	"github.com/blobworld/blobworld/internal/kernel/sweep"
	"github.com/blobworld/blobworld/segmenter/photo"
	"github.com/blobworld/blobworld/segmenter/plane"
)

// Color is log-opponent: with L(v) = ln(v + 16) of 8-bit values, it is L(G),
// L(R) - L(G), and (L(R) + L(G))/2 - L(B). Shading moves only the first.
type Color struct{ Intensity, Red, Yellow float32 }

// darkOffset keeps the noise in dark pixels from looking like strong colour.
const darkOffset = 16

var logarithm = func() (table [256]float32) {
	for value := range table {
		table[value] = float32(math.Log(float64(value + darkOffset)))
	}
	return table
}()

// ColorOf converts from sRGB.
func ColorOf(rgb [3]uint8) Color {
	r, g, b := logarithm[rgb[0]], logarithm[rgb[1]], logarithm[rgb[2]]
	return Color{Intensity: g, Red: r - g, Yellow: (r+g)*0.5 - b}
}

// Field is what the filter measures at every pixel.
type Field struct {
	Intensity, Red, Yellow plane.Plane
	// Amplitude is the local mean of |I - smoothed I|. Skin has little.
	Amplitude plane.Plane
	Opaque    []bool
}

// Measure converts a photo and measures its texture.
func Measure(p *photo.Photo) *Field {
	f := &Field{Intensity: plane.New(p.W, p.H), Red: plane.New(p.W, p.H), Yellow: plane.New(p.W, p.H), Opaque: p.Opaque}
	intensity, red, yellow := f.Intensity.Pix[:len(p.RGB)], f.Red.Pix[:len(p.RGB)], f.Yellow.Pix[:len(p.RGB)]
	for i, rgb := range p.RGB {
		c := ColorOf(rgb)
		intensity[i], red[i], yellow[i] = c.Intensity, c.Red, c.Yellow
	}
	detail := f.Intensity.Blur(3)
	f.Amplitude = plane.New(p.W, p.H)
	kernel.Subtract(f.Amplitude.Pix, detail.Pix, intensity)
	kernel.Subtract(detail.Pix, intensity, detail.Pix)
	kernel.Max(detail.Pix, detail.Pix, f.Amplitude.Pix)
	detail.BlurInto(f.Amplitude.Pix, 7)
	return f
}

// SmoothHue blurs Red and Yellow, whose finest detail is mostly JPEG's noise.
func (f *Field) SmoothHue() {
	spare := f.Red.Pix
	f.Red = f.Red.Blur(5)
	f.Yellow = f.Yellow.BlurInto(spare, 5)
}

// At returns the colour of a pixel.
func (f *Field) At(pixel int) Color {
	return Color{f.Intensity.Pix[pixel], f.Red.Pix[pixel], f.Yellow.Pix[pixel]}
}

// Mask is 255 where the built-in model takes a pixel for skin, and 0 elsewhere.
func (f *Field) Mask() []uint8 { return builtIn.Mask(f) }

// Possible returns the opaque pixels whose colour skin of any tone, lit or in shade,
// could have. It is far wider than the learned model, whose photos have few people
// at either end of the range of tones, and it leaves the rest to shape.
func (f *Field) Possible() sweep.Bits {
	var room sweep.Bits
	above := func(p plane.Plane, limit float32) sweep.Bits {
		room = sweep.Above(room, p.Pix, limit)
		return room
	}
	warmer := func(limit float32) sweep.Bits { return sweep.Exceeds(nil, f.Yellow.Pix, f.Red.Pix, -0.5, limit) }
	possible := warmer(0)
	possible.Drop(warmer(1.25))
	possible.Keep(above(f.Red, -0.02))
	possible.Drop(above(f.Red, 0.7))
	possible.Keep(above(f.Yellow, -0.02))
	possible.Keep(above(f.Intensity, 3.2))
	for pixel, opaque := range f.Opaque {
		if !opaque {
			possible.Remove(pixel)
		}
	}
	return possible
}

// Warmth is L(R) - L(B). It is 0 for grey, and about 0.07 for the palest skin.
func (c Color) Warmth() float32 { return c.Yellow + c.Red*0.5 }
