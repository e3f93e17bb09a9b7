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
	turn := r - g + 4*chroma // in sixths of the circle, times chroma
	if high == g {
		turn = b - r + 2*chroma
	}
	if high == r {
		turn = g - b
	}
	turn += turn >> 31 & (6 * chroma)
	return HSV{
		H: float32(turn) / float32(max(6*chroma, 1)),
		S: float32(chroma) / float32(max(high, 1)),
		V: float32(high) * (1.0 / 255),
	}
}

// circleSteps is finer than 8-bit colours can tell hues apart.
const circleSteps = 6 * 256

type circle [circleSteps + 1][2]float32

var unitCircle = sync.OnceValue(func() *circle {
	points := new(circle)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / circleSteps)
		points[i] = [2]float32{float32(cos), float32(sin)}
	}
	return points
})

// Cone returns (sv cos 2πh, sv sin 2πh, v), where distance ignores the hue of
// greys and the saturation of blacks.
func (c HSV) Cone() [3]float32 { return unitCircle().cone(c) }

func (points *circle) cone(c HSV) [3]float32 {
	point, radius := &points[int(c.H*circleSteps+0.5)], c.S*c.V
	return [3]float32{radius * point[0], radius * point[1], c.V}
}
