// Package color implements section 3.1 of Carson et al., "Region-Based Image
// Querying", 1997: the colour cone and the 13 named colour channels.
package color

import (
	"math"
	"sync"
)

// HSV is hue, saturation and value, each from 0 to 1.
type HSV struct{ H, S, V float32 }

// ToHSV converts gamma-coded sRGB. Greys get hue 0.
func ToHSV(rgb [3]uint8) HSV {
	r, g, b := int32(rgb[0]), int32(rgb[1]), int32(rgb[2])
	high := max(r, g, b)
	chroma := high - min(r, g, b)
	return HSV{H: hue(r, g, b, high, chroma), S: float32(chroma) / float32(max(high, 1)), V: float32(high) * (1.0 / 255)}
}

func hue(r, g, b, high, chroma int32) float32 {
	turn := r - g + 4*chroma // in sixths of the circle, times chroma
	if high == g {
		turn = b - r + 2*chroma
	}
	if high == r {
		turn = g - b
	}
	return float32(turn+turn>>31&(6*chroma)) / float32(max(6*chroma, 1))
}

// circleSteps is finer than 8-bit colours can tell hues apart.
const circleSteps = 6 * 256

func circleStep(hue float32) int { return int(hue*circleSteps + 0.5) }

// lookups hold what depends on the hue alone, and what on the rest.
type lookups struct {
	hues [circleSteps + 1]struct {
		cos, sin float32
		grid     GridPoint
	}
	// tones is the grid point at hue 0, by the highest and the lowest of red, green and blue.
	tones [256][256]uint8
}

var lookup = sync.OnceValue(func() *lookups {
	l := new(lookups)
	for i := range l.hues {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / circleSteps)
		l.hues[i].cos, l.hues[i].sin, l.hues[i].grid = float32(cos), float32(sin), HSV{H: float32(i) / circleSteps}.GridPoint()
	}
	for high := range l.tones {
		for low := range high + 1 {
			l.tones[high][low] = uint8(ToHSV([3]uint8{uint8(high), uint8(low), uint8(low)}).GridPoint())
		}
	}
	return l
})

// Cone returns (sv cos 2πh, sv sin 2πh, v), where distance ignores the hue of
// greys and the saturation of blacks.
func (c HSV) Cone() [3]float32 {
	point, radius := &lookup().hues[circleStep(c.H)], c.S*c.V
	return [3]float32{radius * point.cos, radius * point.sin, c.V}
}
